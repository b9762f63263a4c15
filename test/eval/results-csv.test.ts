import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compare } from "../../addons/evaluation/compare.js";
import { readResults, scoresCsv } from "../../addons/evaluation/index.js";
import { resultsCsv } from "../../addons/evaluation/results-csv.js";
import { folderWith } from "./files.js";
import { rowOf } from "./run-of.js";

const readBack = (csv) => readResults(join(folderWith({ "r.csv": csv }), "r.csv"));

test.each(["=1+1", "+1", "-1+A1", "@SUM(A1)", "\t=1", " =1", "=1\n+2"])("the cell %j stays text", (answer) => {
  expect(resultsCsv({ rows: [rowOf({ answer })] })).toContain(`'${answer}`);
});

test("a negative number stays a number", () => {
  expect(resultsCsv({ rows: [rowOf({ gold: "-4218.65" })] })).toContain(",-4218.65,");
});

test("any text reads back as it was", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."=+-@'\", \t\r\n;a1é") });
  const rows = fc.sample(text, { seed: 1, numRuns: 500 }).map((cell) => rowOf({ answer: cell, revision: cell }));
  expect(await readBack(resultsCsv({ rows }))).toEqual(rows);
});

test("the scores alone hold no question or answer, and can still be compared", async () => {
  const rows = [rowOf({ id: "a", warned: true })];
  expect(scoresCsv({ rows, questionsHash: "f00d" })).toBe(
    "id,grade,inputTokens,outputTokens,seconds,warned,repeat,model,replayed,revision,questionsHash\n" +
      "a,correct,100,10,1.5,true,,test,false,abc1234,f00d\n",
  );
  expect(await readBack(scoresCsv({ rows, questionsHash: "f00d" }))).toMatchObject([
    { warned: true, questionsHash: "f00d" },
  ]);
  expect(compare(await readBack(scoresCsv({ rows })), rows).pairs.both).toBe(1);
});

test.each([
  ["branch,sales\nAnnex,5\n", 'row 1 has no valid "id"'],
  ["id,grade\na,correct\nb,great\n", 'row 2 has no valid "grade"'],
  ["id,grade,seconds\na,correct,soon\n", 'row 1 has no valid "seconds"'],
  ["id,grade,answer\na,correct,1,200\n", "Too many fields"],
])("%j is not a results file", async (csv, message) => {
  await expect(readBack(csv)).rejects.toThrow(message);
});
