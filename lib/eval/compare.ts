import { InputError } from "../errors.js";
import { mcnemar, type Pairs, pairedInterval } from "./statistics.js";
import { summarise } from "./summarise.js";
import type { Interval, Row, Summary } from "./types.js";

export interface Comparison {
  a: Summary;
  b: Summary;
  /** The questions compared: those with no `error` on either side, since an outage says nothing about an agent. */
  paired: number;
  leftOut: number;
  pairs: Pairs;
  /** B's share of right answers minus A's, over the paired questions. */
  difference: number;
  interval: Interval;
  pValue: number;
}

/** Compares two runs of the same questions, question by question. */
export function compare(rowsA: Row[], rowsB: Row[]): Comparison {
  const graded = pairUp(rowsA, rowsB).filter((pair) => pair.every((row) => row.grade !== "error"));
  if (graded.length === 0) throw new InputError("nothing_to_compare", "No question has a grade in both runs.");

  const count = (rightA: boolean, rightB: boolean): number =>
    graded.filter(([a, b]) => (a.grade === "correct") === rightA && (b.grade === "correct") === rightB).length;
  const pairs = {
    both: count(true, true),
    onlyA: count(true, false),
    onlyB: count(false, true),
    neither: count(false, false),
  };
  return {
    a: summarise(rowsA),
    b: summarise(rowsB),
    paired: graded.length,
    leftOut: rowsA.length - graded.length,
    pairs,
    difference: (pairs.onlyB - pairs.onlyA) / graded.length,
    interval: pairedInterval(pairs),
    pValue: mcnemar(pairs),
  };
}

function pairUp(rowsA: Row[], rowsB: Row[]): [Row, Row][] {
  const refuse = (why: string): InputError =>
    new InputError("different_questions", `The two runs are not of the same questions: ${why}.`);
  if (rowsA.length !== rowsB.length) throw refuse(`one has ${rowsA.length} and the other ${rowsB.length}`);

  const unpaired = new Map(rowsB.map((row) => [row.id, row]));
  return rowsA.map((a) => {
    const b = unpaired.get(a.id);
    if (!b) throw refuse(`only the first has "${a.id}"`);
    // A file of scores alone has no wording to check.
    const worded = a.question !== "" && b.question !== "";
    if (worded && a.question !== b.question) throw refuse(`"${a.id}" is worded differently`);
    if (worded && a.gold !== b.gold) throw refuse(`"${a.id}" has different golds`);
    unpaired.delete(a.id);
    return [a, b];
  });
}
