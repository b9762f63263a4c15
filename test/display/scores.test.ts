import { expect, test } from "vitest";
import { pairedGrades } from "../../addons/display/index.js";
import { compare } from "../../lib/evaluate.js";

const rows = (gold, grades) => grades.map((grade, index) => ({ id: `q${index}`, question: "Total?", gold, grade }));

test("runs on a clean table and its dirty twin are paired, though their golds differ", () => {
  const clean = rows("10", ["correct", "correct", "correct", "correct", "wrong", "correct"]);
  const dirty = rows("12", ["wrong", "declined", "wrong", "wrong", "correct", "correct"]);

  expect(() => compare(clean, dirty)).toThrow(/gold/);
  // One fixed of five changed: twice (1 + 5) / 32.
  expect(pairedGrades(clean, dirty)).toMatchObject({ fixed: 1, broken: 4, points: "-50", p: "0.375" });
});
