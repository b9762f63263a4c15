import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../engine/errors.js";
import type { Evaluation } from "../../lib/evaluate.js";
import { GRADES } from "../../lib/grade.js";
import type { Row } from "../../lib/scores.js";
import { csvText, papa } from "../storage/csv.js";
import { readText } from "./read-text.js";

export const RESULTS_FILE = "results.csv";

/** The columns, in order. A file of scores alone lacks most of them. */
function rowSchema(): z.ZodObject<{ [Column in keyof Required<Row>]: z.ZodType<Row[Column]> }> {
  const text = z.string().default("");
  const amount = z.coerce.number().default(0);
  const orBlank = <Value>(cell: z.ZodType<Value>): z.ZodType<Value | undefined> =>
    z.preprocess((text) => text || undefined, cell.optional()).optional();
  return z.object({
    id: z.string(),
    category: text,
    question: text,
    gold: text,
    answer: text,
    grade: z.enum(GRADES),
    why: text,
    stop: text,
    steps: amount,
    calls: text,
    inputTokens: amount,
    outputTokens: amount,
    seconds: amount,
    model: text,
    replayed: z.stringbool().default(false),
    revision: text,
    warned: orBlank(z.stringbool()),
    studyGrade: orBlank(z.enum(GRADES)),
    repeat: orBlank(z.coerce.number()),
    questionsHash: orBlank(z.string()),
  });
}

function toCsv(rows: Row[], columns: (keyof Row)[]): string {
  return csvText(
    columns,
    rows.map((row) => columns.map((column) => row[column] ?? null)),
  );
}

/** One line a question, with all that is needed to read a failure. */
export function resultsCsv({ rows }: { rows: Row[] }): string {
  return toCsv(rows, rowSchema().keyof().exclude(["questionsHash"]).options);
}

/** Grades, costs and where they came from, with no question or answer: fit to publish when those are not yours to share. */
export function scoresCsv({ rows, questionsHash }: Pick<Evaluation, "rows" | "questionsHash">): string {
  const stamped = rows.map((row) => ({ ...row, questionsHash: row.questionsHash ?? questionsHash }));
  const source = ["model", "replayed", "revision", "questionsHash"] as const;
  return toCsv(stamped, ["id", "grade", "inputTokens", "outputTokens", "seconds", "warned", "repeat", ...source]);
}

/** Reads either CSV back, given its path or the folder of an evaluation. */
export async function readResults(path: string): Promise<Row[]> {
  const file = existsSync(path) && statSync(path).isDirectory() ? join(path, RESULTS_FILE) : path;
  const refuse = (why: string): InputError => new InputError("bad_file", `${file} is not a results file: ${why}.`);
  const { data, errors } = papa().parse(await readText(file), {
    header: true,
    delimiter: ",",
    skipEmptyLines: "greedy",
    transform: (cell) => cell.replace(/^'/, ""),
  });
  const rows = z.array(rowSchema()).safeParse(data);
  if (!rows.success) {
    const [index, column] = rows.error.issues[0]?.path ?? [];
    throw refuse(`row ${Number(index) + 1} has no valid "${String(column)}"`);
  }
  if (errors[0]) throw refuse(errors[0].message);
  return rows.data;
}
