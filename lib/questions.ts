// What is asked, what counts as right, and the grades.
import type { AnswerValue, ResultTable } from "./answer.js";
import type { Run } from "./types.js";

export type Item = number | string | boolean;

/** The right answer to a question, with no sentence around it. A table's row order counts only if it is `ordered`. */
export type Gold = Item | Item[] | (ResultTable & { ordered?: boolean }) | null;

export interface Question {
  id: string;
  /** The path of the table, ready to open. It is empty when the question has no table. */
  table: string;
  category: string;
  question: string;
  /** The gold. Null means that the agent must decline. */
  answer: Gold;
  /** Whether the gold counts a row that repeats an earlier one. */
  duplicates?: "kept" | "dropped";
  /** Anything else that your own agent or grader needs. */
  metadata?: Record<string, unknown>;
  /** Names from the table that an answer could give in place of the gold. */
  rivals?: string[];
  /** Set on a public benchmark's question, which is graded by that benchmark's own rule. */
  official?:
    | { format: "databench"; type: string; gold: string }
    | { format: "dabench"; gold: Record<string, string> }
    | { format: "wtq"; gold: string[]; canonical: string[] };
}

/** A run, with what it concluded if the agent says so. `inferred` is true when the reply had no final line. */
export type Attempt = Run & { value?: AnswerValue; declined?: boolean; inferred?: boolean };

export const GRADES = ["correct", "wrong", "declined", "error"] as const;
export type Grade = (typeof GRADES)[number];

export interface Verdict {
  grade: Grade;
  why: string;
}
