// Each graded row, joined to its run and sorted into a kind of failure.

import { callsOf } from "../../lib/run.js";
import type { Row } from "../../lib/scores.js";
import { trialKey } from "../evaluation/folder.js";
import type { Saved } from "./saved.js";

export interface Trial {
  row: Row;
  run?: Saved["runs"][number];
  /** Absent when the answer is correct. */
  failure?: string;
}

export function trialsOf({ rows, runs, identity }: Saved): Trial[] {
  const runOf = new Map(runs.map((run) => [trialKey(run), run]));
  const known = { usesTools: rows.some((row) => row.calls !== ""), ownGrader: identity?.ownGrader === true };
  return rows.map((row) => {
    const run = runOf.get(trialKey(row));
    return { row, run, failure: row.grade === "correct" ? undefined : failureOf(row, run, known) };
  });
}

/** The first that applies. It reads kinds and counts, never the wording of a reason. */
function failureOf(row: Row, run: Trial["run"], known: { usesTools: boolean; ownGrader: boolean }): string {
  const { grade, stop, gold, calls } = row;
  const cause = run?.failure?.kind ?? stop;
  if (grade === "error") return stop === "answered" ? "The grader failed" : `Cut short${cause && `: ${cause}`}`;
  if (stop !== "answered" && stop !== "") return `Stopped: ${cause}`;
  if (grade === "declined") return run?.unsure ? "Declined: not confident" : "Declined, but answerable";
  if (gold === "null" && !known.ownGrader) return "Should have declined";
  const lastError = run && callsOf(run).at(-1)?.error;
  if (lastError) return `Wrong after ${lastError.kind}`;
  if (known.usesTools && calls === "") return "Wrong, with no tool call";
  return run?.value === null ? "No clear answer" : "Wrong answer";
}

/** Groups keep the order in which they first appear. */
export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return groups;
}
