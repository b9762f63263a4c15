import { wilson } from "./statistics.js";
import type { Grade, Row, Score, Summary } from "./types.js";

/** Counts the grades, overall and by category, each score with its interval. */
export function summarise(rows: Row[]): Summary {
  const sum = (of: (row: Row) => number): number => rows.reduce((total, row) => total + of(row), 0);
  const categories = [...new Set(rows.map((row) => row.category))];
  return {
    ...score(rows),
    byCategory: Object.fromEntries(categories.map((name) => [name, score(rows.filter((r) => r.category === name))])),
    usage: { inputTokens: sum((row) => row.inputTokens), outputTokens: sum((row) => row.outputTokens) },
    seconds: Math.round(sum((row) => row.seconds * 1000)) / 1000,
    model: [...new Set(rows.map((row) => row.model))].join(", "),
    replayed: rows.filter((row) => row.replayed).length,
  };
}

function score(rows: Row[]): Score {
  const count = (grade: Grade): number => rows.filter((row) => row.grade === grade).length;
  const correct = count("correct");
  return {
    total: rows.length,
    correct,
    wrong: count("wrong"),
    declined: count("declined"),
    errors: count("error"),
    accuracy: rows.length === 0 ? 0 : correct / rows.length,
    interval: wilson(correct, rows.length),
  };
}
