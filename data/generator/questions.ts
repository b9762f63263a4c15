type Gold = number | string | boolean | string[] | null;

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

export function toJsonLines(prefix: string, table: string, drafts: Draft[]): string {
  const lines = drafts.map(({ category, question, answer, duplicates = "kept" }, index) => ({
    id: `${prefix}-${String(index + 1).padStart(2, "0")}`,
    table,
    category,
    question,
    // Twelve digits drop the noise of floating-point sums and keep more than any answer shows.
    answer: typeof answer === "number" ? Number(answer.toPrecision(12)) : answer,
    duplicates,
  }));
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}
