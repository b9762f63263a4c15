import type { Run, Usage } from "../agent/types.js";

export type Item = number | string | boolean;

/** A bare answer, with no sentence around it. */
export type Value = Item | Item[] | null;

export interface Question {
  id: string;
  /** The path of the table, ready to open. */
  table: string;
  category: string;
  question: string;
  /** The gold. Null means that the agent must decline. */
  answer: Value;
  /** Whether the gold counts a row that repeats an earlier one. */
  duplicates?: "kept" | "dropped";
  /** Names from the table that an answer could give in place of the gold. */
  rivals?: string[];
  /** Set on a public benchmark's question, which is graded by that benchmark's own rule. */
  official?:
    | { format: "databench"; type: string; gold: string }
    | { format: "dabench"; gold: Record<string, string> }
    | { format: "wtq"; gold: string[]; canonical: string[] };
}

/** A run. Benchmarks that grade a bare value also need the value its answer commits to, and whether it declined. */
export type Attempt = Run & { value?: Value | (Item | null)[]; declined?: boolean };

export const GRADES = ["correct", "wrong", "declined", "error"] as const;
export type Grade = (typeof GRADES)[number];

export interface Verdict {
  grade: Grade;
  why: string;
}

/** One question's outcome: a line of the results CSV. */
export interface Row extends Verdict, Usage {
  id: string;
  category: string;
  question: string;
  gold: string;
  answer: string;
  stop: string;
  steps: number;
  /** Each call as `tool(arguments)`, one a line. */
  calls: string;
  /** The model's time alone, which a replay keeps. */
  seconds: number;
  model: string;
  replayed: boolean;
  /** The code that asked the model. */
  revision: string;
}

/** A 95% interval. */
export interface Interval {
  low: number;
  high: number;
}

export interface Score {
  total: number;
  correct: number;
  wrong: number;
  /** Declines of answerable questions. A right decline is `correct`. */
  declined: number;
  errors: number;
  /** `correct / total`, from 0 to 1. */
  accuracy: number;
  interval: Interval;
}

export interface Summary extends Score {
  byCategory: Record<string, Score>;
  usage: Usage;
  seconds: number;
  model: string;
  /** How many of the questions were answered from recordings. */
  replayed: number;
}

/** What is being scored. One folder of results holds one of these. */
export interface About {
  model: string;
  settings: Run["settings"];
  /** The agent's name and options. */
  agent: string;
}

export interface Evaluation {
  /** In the order of the questions. */
  rows: Row[];
  summary: Summary;
  /** Questions that have no row yet. */
  unasked: number;
  /** Set when it ended early: `aborted`, or the kind of the model's failure, such as `quota` or `auth`. */
  stopped?: { kind: string; reason: string; retryAfterMs?: number };
}
