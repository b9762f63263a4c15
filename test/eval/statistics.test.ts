import { expect, test } from "vitest";
import { comparisonText, summaryText } from "../../addons/cli/eval-view.js";
import { compare } from "../../addons/evaluation/compare.js";
import { summarise, wilson } from "../../lib/scores.js";
import { rowOf } from "./run-of.js";

const rowsOf = (grades) => grades.map((grade, i) => rowOf({ id: `q${i}`, grade }));
const near = (low, high, digits) => ({ low: expect.closeTo(low, digits), high: expect.closeTo(high, digits) });

/** Two runs with these counts of right answers: in both, only in A, only in B, in neither. */
function compareCounts(both, onlyA, onlyB, neither) {
  const run = (grades) => rowsOf([both, onlyA, onlyB, neither].flatMap((count, i) => Array(count).fill(grades[i])));
  return compare(run(["correct", "correct", "wrong", "wrong"]), run(["correct", "declined", "correct", "wrong"]));
}

// From SciPy: binomtest(k, n).proportion_ci(method="wilson").
test.each([
  [0, 3, 0.0, 0.561497],
  [1, 29, 0.0061132, 0.1717552],
  [15, 15, 0.7961167, 1.0],
  [20, 30, 0.4878005, 0.807695],
  [23, 24, 0.7975819, 0.9926065],
])("Wilson's interval for %i of %i", (successes, total, low, high) => {
  expect(wilson(successes, total)).toEqual(near(low, high, 6));
});

// From SciPy: binomtest(onlyA, onlyA + onlyB).pvalue.
test.each([
  [1, 7, 0.0703125],
  [0, 6, 0.03125],
  [16, 6, 0.0524787903],
  [5, 5, 1.0],
  [560, 640, 0.0225366276],
  [0, 0, 1],
])("McNemar's exact p for %i against %i", (onlyA, onlyB, p) => {
  expect(compareCounts(3, onlyA, onlyB, 2).pValue).toBeCloseTo(p, 8);
});

// Worked examples of Newcombe's paired interval (his method 10).
test.each([
  [36, 2, 12, 0, 0.0569, 0.3404],
  [20, 2, 12, 16, 0.0562, 0.3292],
  [18, 2, 12, 18, 0.0562, 0.329],
  [1, 1, 7, 12, 0.0256, 0.5069],
])("the paired interval for %i, %i, %i, %i", (both, onlyA, onlyB, neither, low, high) => {
  const { difference, interval } = compareCounts(both, onlyA, onlyB, neither);
  expect(difference).toBeCloseTo((onlyB - onlyA) / (both + onlyA + onlyB + neither));
  expect(interval).toEqual(near(low, high, 4));
});

test("two perfect runs still leave room for a difference", () => {
  expect(compareCounts(15, 0, 0, 0).interval).toEqual(near(-0.2039, 0.2039, 4));
});

test("rows pair by id, and a pair with an error is left out", () => {
  const comparison = compare(
    rowsOf(["error", "wrong", "correct"]),
    rowsOf(["correct", "correct", "correct"]).reverse(),
  );
  expect(comparison).toMatchObject({ paired: 2, leftOut: 1, difference: 0.5, a: { errors: 1 }, b: { correct: 3 } });
  expect(comparisonText(comparison, "before", "after")).toMatchInlineSnapshot(`
    "   run     correct  wrong  declined  errors  score  95% interval  model
    -  ------  -------  -----  --------  ------  -----  ------------  -----------
    A  before  1/3          1         0       1  33%    6% to 79%     test (live)
    B  after   3/3          0         0       0  100%   44% to 100%   test (live)

    Paired questions: 2. Right in both: 1, only A: 0, only B: 1, neither: 0.
    Left out, for an error in either run: 1.
    B - A: +50.0 points (95% interval -27.3 to +90.5).
    Exact McNemar test: p = 1.000. Chance could explain this."
  `);
});

test.each([
  [[rowOf({ id: "r" })], "no id in common"],
  [[rowOf({ question: "How few?" })], "worded differently"],
  [[rowOf({ gold: "8" })], "different golds"],
  [[rowOf({ grade: "error" })], "No question has a grade in both"],
])("compare refuses: $1", (rowsB, message) => {
  expect(() => compare([rowOf()], rowsB)).toThrow(message);
});

test("compare pairs the questions that two runs share", () => {
  const comparison = compare(rowsOf(["wrong", "correct", "correct"]), [...rowsOf(["correct"]), rowOf({ id: "new" })]);
  expect(comparison).toMatchObject({ paired: 1, leftOut: 0, unshared: 3, difference: 1 });
  expect(comparisonText(comparison)).toContain("only one run has them: 3");
});

test("repeats are not taken for more questions", () => {
  const thrice = (...rounds) => rounds.flatMap((grades, i) => rowsOf(grades).map((row) => ({ ...row, repeat: i + 1 })));
  const a = thrice(["correct", "correct"], ["correct", "wrong"], ["wrong", "wrong"]);
  const b = thrice(["wrong", "wrong"], ["wrong", "wrong"], ["correct", "wrong"]);
  expect(summarise(a)).toMatchObject({ total: 6, correct: 3, interval: wilson(1, 2) });
  expect(compare(a, b)).toMatchObject({ paired: 2, pairs: { onlyA: 1, neither: 1 } });
  expect(compare(a, rowsOf(["wrong", "wrong"])).pairs.onlyA).toBe(2);
});

test("a summary keeps the four grades apart, by category too", () => {
  const rows = [...rowsOf(["correct", "wrong", "declined", "error"]), rowOf({ category: "lookup", replayed: true })];
  expect(summarise(rows)).toMatchObject({ total: 5, correct: 2, accuracy: 0.4, interval: wilson(2, 5), seconds: 7.5 });
  expect(summaryText(summarise(rows))).toMatchInlineSnapshot(`
    "category  correct  wrong  declined  errors  score  95% interval
    --------  -------  -----  --------  ------  -----  ------------
    sum       1/4          1         1       1  25%    5% to 70%
    lookup    1/1          0         0       0  100%   21% to 100%
    all       2/5          1         1       1  40%    12% to 77%

    Model: test (1 of 5 replayed)
    A question took 110 tokens and 1.5 s of the model's time, on average.
    Errors are outages or exceptions, not wrong answers. They lower the score until they are asked again."
  `);
  expect(summaryText(summarise([]))).toBe("No question was answered.");
});
