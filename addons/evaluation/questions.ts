import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../engine/errors.js";
import type { Question } from "../../lib/grade.js";
import { BENCHMARKS, type Benchmark } from "../benchmarks/formats.js";
import { Line } from "../benchmarks/line.js";
import { readText } from "./read-text.js";

/** A gold typed as "1,234.50" is a number, and is graded as one. "007" is a name. */
function numberOrName(text: string): number | string {
  return /^-?(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/.test(text) ? Number(text.replaceAll(",", "")) : text;
}

const Item = z.union([z.number(), z.string().trim().min(1).transform(numberOrName), z.boolean()]);

const TableGold = z
  .strictObject({
    columns: z.array(z.string()).min(1),
    rows: z.array(z.array(Item.nullable())).min(1),
    ordered: z.boolean().optional(),
  })
  .refine(
    ({ columns, rows }) => rows.every((row) => row.length === columns.length),
    "each row needs one cell for each column",
  );

const GOLD_FORMS = 'expected a number, text, true, false, a list, null or {"columns": [...], "rows": [[...]]}';

const OwnLine = Line.extend({
  table: Line.shape.table.default(""),
  metadata: z.record(z.string(), z.unknown(), "expected an object").optional(),
  category: z.string().trim().default("uncategorised"),
  answer: z.union([Item, z.array(Item).min(1), z.null(), TableGold], GOLD_FORMS),
  duplicates: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["kept", "dropped"]))
    .optional(),
});

export async function loadQuestions(path: string, { format }: { format?: Benchmark } = {}): Promise<Question[]> {
  if (format !== undefined && !Object.hasOwn(BENCHMARKS, format)) {
    throw new InputError("bad_option", `Unknown format "${format}". Use ${Object.keys(BENCHMARKS).join(", ")}.`);
  }
  const file = existsSync(path) && statSync(path).isDirectory() ? join(path, "questions.jsonl") : path;
  const questions: Question[] = [];
  const lineOfId = new Map<string, number>();

  for (const [index, line] of (await readText(file)).split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    const refuse = (why: string): never => {
      throw new InputError("bad_questions", `${file}, line ${index + 1}: ${why}.`);
    };
    const question = parseLine(line, format, refuse);
    if (lineOfId.has(question.id)) refuse(`the id "${question.id}" is already on line ${lineOfId.get(question.id)}`);
    lineOfId.set(question.id, index + 1);
    const table = question.table && findTable(dirname(file), question.table);
    questions.push({ ...question, table: table ?? refuse(`no table "${question.table}" beside it or in tables/`) });
  }
  if (questions.length === 0) throw new InputError("bad_questions", `${file} has no questions.`);
  return questions;
}

function parseLine(line: string, format: Benchmark | undefined, refuse: (why: string) => never): Question {
  let fields: Record<string, unknown>;
  try {
    fields = z.looseObject({}).parse(JSON.parse(line));
  } catch {
    return refuse("it is not a JSON object. Write each question as one object on one line");
  }
  // Our grader would read a benchmark's "True" or "[1, 2]" as a name, and give a score that means nothing.
  if (!format && "type" in fields && !("category" in fields)) {
    refuse(
      `it has a "type" and no "category", as a benchmark does. Give its format: ${Object.keys(BENCHMARKS).join(", ")}`,
    );
  }
  const parsed = (format ? BENCHMARKS[format] : OwnLine).safeParse(fields);
  if (parsed.success) return parsed.data;
  const field = String(parsed.error.issues[0]?.path[0]);
  return refuse(field in fields ? `"${field}": ${parsed.error.issues[0]?.message}` : `"${field}" is missing`);
}

function findTable(folder: string, name: string): string | undefined {
  const places = [resolve(folder, name), resolve(folder, "tables", name)];
  return places.find((place) => existsSync(place) && statSync(place).isFile());
}
