// The trained model's published answers to its validation questions, which were asked with no threshold.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { PUBLISHED } from "../../dist/addons/course/settings.js";
import type { Grade } from "../../dist/index.js";

export interface Validated {
  kind: string;
  question: string;
  answerable: boolean;
  grade: Grade;
  declined: boolean;
  confidence: number;
}

export function validationAnswers(): Validated[] {
  const text = readFileSync(join(PUBLISHED, "trained", "validation.csv"), "utf8");
  const { data } = Papa.parse<Validated>(text, { header: true, dynamicTyping: true, skipEmptyLines: true });
  return data.filter(({ kind }) => kind !== "tools");
}
