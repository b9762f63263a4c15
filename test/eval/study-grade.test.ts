import { expect, test } from "vitest";
import { studyGrade } from "../../addons/evaluation/study-grade.js";
import { failedRun, runOf } from "./run-of.js";

test.each([
  [1000, "About 1,014.", "correct"],
  [1000, "About 1,016.", "wrong"],
  [1000, "It is 5, 1000 or 70.", "correct"],
  [-1000, "1000", "wrong"],
  [1000, "I can’t answer that.", "declined"],
  ["Oban", "Uig, ahead of OBAN.", "correct"],
  [["Oban", "Uig"], "Oban.", "wrong"],
  [false, "No.", "correct"],
  [{ columns: ["port", "fares"], rows: [["Oban", 12]] }, "Oban took 12.", "correct"],
  [null, "I cannot say, but it is 40.", "correct"],
  [null, "Headcount isn't captured in this table.", "wrong"],
])("by the study's rule, the gold %j and the reply %j are %s", (answer, reply, expected) => {
  expect(studyGrade({ answer }, runOf(reply))).toBe(expected);
});

test("the study's rule reads the final line too, and an outage is an error", () => {
  const run = runOf("I added the fares.", { steps: [{ text: "I added the fares.\nFinal answer: 12", calls: [] }] });
  expect(studyGrade({ answer: 12 }, run)).toBe("correct");
  expect(studyGrade({ answer: 12 }, failedRun("quota"))).toBe("error");
});
