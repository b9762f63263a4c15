import { z } from "zod";
import type { Question } from "../../lib/grade.js";
import { Line } from "./line.js";

const DataBench = Line.extend({
  answer: z.string(),
  type: z.enum(["boolean", "category", "number", "list[category]", "list[number]"]),
}).transform(
  ({ type, ...line }): Question => ({
    ...line,
    category: type,
    official: { format: "databench", type, gold: line.answer },
  }),
);

const DaBench = Line.extend({
  constraints: z.string(),
  format: z.string(),
  answer: z.record(z.string(), z.string()).refine((gold) => Object.keys(gold).length > 0, "expected at least one name"),
  level: z.string().default("uncategorised"),
}).transform(
  ({ id, table, question, constraints, format, answer, level }): Question => ({
    id,
    table,
    category: level,
    question: `${question}\nConstraints: ${constraints}\nAnswer in this format: ${format}`,
    answer: Object.entries(answer)
      .map(([name, value]) => `@${name}[${value}]`)
      .join(" "),
    official: { format: "dabench", gold: answer },
  }),
);

const WikiTableQuestions = Line.extend({
  answer: z.array(z.string()).min(1),
  answer_canon: z.array(z.string()),
  type: z.string(),
})
  .refine((line) => line.answer_canon.length === line.answer.length, {
    path: ["answer_canon"],
    error: "expected one value for each of the answer's",
  })
  .transform(
    ({ answer_canon, type, ...line }): Question => ({
      ...line,
      category: type,
      official: { format: "wtq", gold: line.answer, canonical: answer_canon },
    }),
  );

/** How a line of each public benchmark becomes a question. */
export const BENCHMARKS = { databench: DataBench, dabench: DaBench, wtq: WikiTableQuestions };

export type Benchmark = keyof typeof BENCHMARKS;
