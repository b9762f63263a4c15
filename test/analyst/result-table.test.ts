import { expect, test } from "vitest";
import { ask, FULL_COACH, scriptedModel, stage4Analyst } from "../../index.js";
import { shops } from "./fixtures.js";

const table = await shops({ dropDuplicates: true });
const BY_AREA = { tool: "query_data", args: { sql: "SELECT area, SUM(orders) FROM data GROUP BY area" } };
const asking = (question, reply, coach = FULL_COACH) =>
  ask(stage4Analyst(scriptedModel([BY_AREA, reply]), table, coach), question);

test.each([
  ["Final answer: 210, 24", /^\| area/],
  ["Final answer: 210", /^\| area/],
  ["## Orders\n\nThe **North** leads.\n\n**Final answer:** North", /^## Orders\n\nThe \*\*North\*\* leads\./],
])("a coached breakdown is the whole result after %j, and a note says what the model wrote", async (reply, start) => {
  const { value, answer, notes } = await asking("Orders by area?", reply);
  expect(value.rows).toEqual([
    ["North", 210],
    ["South", 24],
  ]);
  expect(answer).toMatch(start);
  expect(notes).toContain(`The answer was copied from the result. The model wrote: ${reply}`);
});

test.each([
  ["What are the most orders per area?", "Final answer: 210", FULL_COACH, 210],
  ["Which area has more orders?", "Final answer: North", FULL_COACH, "North"],
  ["Profit by area?", "Final answer: cannot answer", FULL_COACH, null],
  ["Orders by area?", "Final answer: 210", false, 210],
])("%s keeps the reply %j", async (question, reply, coach, value) => {
  expect((await asking(question, reply, coach)).value).toBe(value);
});

test("a made-up figure is pointed out only while it is still in the answer", async () => {
  expect((await asking("Orders by area?", "Final answer: 4203")).warnings).toEqual([]);
  expect((await asking("Orders by area?", "There were **977** in all.\n\nFinal answer: 4203")).warnings).toEqual([
    "No tool returned 977: the model wrote it by itself.",
  ]);
});

test("a model that answers with the table gets no note", async () => {
  expect((await asking("Orders by area?", "**Final answer:** `table`.")).notes.join()).not.toContain("The model wrote");
});
