export interface TableGold {
  columns: [label: string, figure: string];
  rows: [label: string, figure: number][];
  /** Whether the order of the rows is part of the answer. */
  ordered?: true;
}

type Gold = number | string | boolean | string[] | TableGold | null;

export interface Draft {
  category: string;
  question: string;
  /** Null when the table cannot answer it. */
  answer: Gold;
  /** Whether the gold leaves repeated rows out. By default it keeps them. */
  duplicates?: "dropped" | "kept";
}

export function category(name: string, questions: [question: string, answer: Gold][]): Draft[] {
  return questions.map(([question, answer]) => ({ category: name, question, answer }));
}

export function duplicatesDropped(drafts: Draft[]): Draft[] {
  return drafts.map((draft): Draft => ({ ...draft, duplicates: "dropped" }));
}

/** Twelve digits drop the noise of floating-point sums and keep more than any answer shows. */
function withoutNoise(_key: string, value: unknown): unknown {
  return typeof value === "number" ? Number(value.toPrecision(12)) : value;
}

export function toJsonLines(prefix: string, table: string, drafts: Draft[]): string {
  const lines = drafts.map(({ category, question, answer, duplicates = "kept" }, index) => ({
    id: `${prefix}-${String(index + 1).padStart(2, "0")}`,
    table,
    category,
    question,
    answer,
    duplicates,
  }));
  return lines.map((line) => `${JSON.stringify(line, withoutNoise)}\n`).join("");
}
