import { expect, test } from "vitest";
import { ask, scriptedModel, stage4Analyst } from "../../index.js";
import { shops } from "./fixtures.js";

const table = await shops();
const COUNT = { tool: "query_data", args: { sql: "SELECT COUNT(*) FROM data" } };

/** Opens with this call, writes a query only when it is made to, and otherwise gives up. */
async function toolsCalled(opening, provider = "embedded") {
  const model = scriptedModel(({ messages, tool_choice }) => {
    if (tool_choice === "required") return COUNT;
    return messages.at(-1).role === "user" ? opening : "I can't answer.";
  });
  const run = await ask(stage4Analyst({ ...model, provider }, table), "How many rows?");
  return run.steps.flatMap(({ calls }) => calls.map(({ tool }) => tool));
}

test.each([
  [{ tool: "calculator", args: { expression: "MAX(cost)" } }, ["query_data"]],
  [{ tool: "check_columns", args: { names: ["shop", "Cost"] } }, ["query_data"]],
  [{ tool: "query_data", args: { sql: "SELECT shop FROM data ORDER BY COUNT(*)" } }, ["query_data", "query_data"]],
  [
    { tool: "query_data", args: { sql: "SELECT COUNT(*) FROM data WHERE area = 'North' AND area = 'South'" } },
    ["query_data", "query_data"],
  ],
])("after %j, the embedded model is made to query", async (opening, tools) => {
  expect(await toolsCalled(opening)).toEqual(tools);
});

test.each([
  { tool: "check_columns", args: { names: ["shop", "staff"] } },
  { tool: "query_data", args: { sql: "SELECT SUM(staff) FROM data" } },
])("after %j, it is free to decline", async (opening) => {
  expect(await toolsCalled(opening)).toEqual([opening.tool]);
});

test("a hosted model is left alone", async () => {
  expect(await toolsCalled({ tool: "calculator", args: { expression: "1 + 1" } }, "groq")).toEqual(["calculator"]);
});
