import { expect, test } from "vitest";
import { withoutMarkers, withoutSolutions } from "../../scripts/notebooks/solutions.js";

const CELL = `function first() {
  // BEGIN SOLUTION
  return 1;
  // END SOLUTION
}
// BEGIN SOLUTION
// STARTER: const second = [
// STARTER:   "$&",
// STARTER: ];
const second = [2];
// END SOLUTION`;

test("each solution gives way to its starter, or to a blank", () => {
  expect(withoutSolutions(CELL)).toBe(`function first() {
  // Your code here.
  throw new Error("Not written yet.");
}
const second = [
  "$&",
];`);
});

test("the finished form keeps the solutions and loses the markers", () => {
  expect(withoutMarkers(CELL)).toBe("function first() {\n  return 1;\n}\nconst second = [2];");
});

test.each([
  "// BEGIN SOLUTION\nsecret();",
  "secret();\n// END SOLUTION",
  "// BEGIN SOLUTION\nsecret();\n// BEGIN SOLUTION\nmore();\n// END SOLUTION",
  "//Begin solution\nsecret();\n//End solution",
  "// STARTER: guess();\nsecret();",
])("markers that would give a solution away are refused: %j", (source) => {
  expect(() => withoutSolutions(source)).toThrow("not part of a whole solution block");
});
