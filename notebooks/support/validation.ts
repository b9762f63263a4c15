// Reads the published answers of `npm run validate`, which asks with no threshold.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { PUBLISHED } from "../../dist/addons/course/settings.js";
import type { Grade } from "../../dist/index.js";

export interface Validated {
  kind: string;
  question: string;
  calls: string;
  answerable: boolean;
  grade: Grade;
  declined: boolean;
  confidence: number;
}

export function savedAnswers(file: string): Validated[] {
  const text = readFileSync(join(PUBLISHED, file), "utf8");
  return Papa.parse<Validated>(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
}

/** The trained model's answers about tables. */
export function validationAnswers(): Validated[] {
  return savedAnswers("trained/validation.csv").filter(({ kind }) => kind !== "tools");
}
