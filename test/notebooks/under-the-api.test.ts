import { expect, test } from "vitest";
import { judge } from "../../notebooks/labs/check.js";
import { cacheLab } from "../../notebooks/labs/under-the-api.js";
import { testLab } from "../labs/lab-cells.js";

testLab("notebooks/extras/under_the_api.ipynb", "buildPrompt");

const sorted = (tools) => [...tools].sort();
const outcome = (lines) => judge(cacheLab, (parts) => lines(parts).join("\n"));

test.each([
  ["tools first, sorted in place", (p) => [...p.tools.sort().reverse(), p.instructions, p.table, p.time, p.question]],
  ["headings", (p) => [p.instructions, `Tools: ${sorted(p.tools)}`, "# Table", p.table, `${p.time} Q: ${p.question}`]],
])("the cache lab accepts %s", async (_, lines) => {
  expect(await outcome(lines)).toEqual({ before: 0, after: 6, total: 6, faults: [] });
});

test.each([
  ["unsorted tools", (p) => [p.instructions, ...p.tools, p.table, p.question, p.time], "read again: query_data"],
  ["the table first", (p) => [p.table, p.instructions, ...sorted(p.tools), p.question, p.time], "another table"],
  ["an early time", (p) => [p.instructions, ...sorted(p.tools), p.time, p.table, p.question], "again: CREATE TABLE"],
  ["no time", (p) => [p.instructions, ...sorted(p.tools), p.table, p.question], "missing or repeated: It is"],
  ["a repeat", (p) => [p.instructions, ...sorted(p.tools), p.table, p.question, p.time, p.table], "repeated: CREATE"],
])("the cache lab rejects %s", async (_, lines, reason) => {
  expect((await outcome(lines)).faults.join("\n")).toContain(reason);
});
