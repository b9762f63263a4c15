import { expect, test } from "vitest";
import { scriptedModel, solver, stage4Analyst } from "../../index.js";

const counting = scriptedModel(({ messages }) =>
  messages.at(-1).role === "tool" ? "Done." : { tool: "query_data", args: { sql: "SELECT COUNT(*) FROM data" } },
);

// The dirty table has 95 rows, one of them a duplicate.
test.each([
  ["dropped", {}, 94],
  ["kept", {}, 95],
  [undefined, {}, 95],
  [undefined, { dropDuplicates: true }, 94],
  ["dropped", { asIs: true }, 95],
])("a gold with duplicates %s, read with %j, is asked of %d rows", async (duplicates, reading, rows) => {
  const solve = solver((table) => stage4Analyst(counting, table), reading);
  const run = await solve({ table: "data/branch_sales_dirty.csv", question: "How many rows?", duplicates });
  expect(run.steps[0].calls[0].value.rows).toEqual([[rows]]);
});

test("a table that cannot be read is named with its question", async () => {
  const solve = solver((table) => stage4Analyst(counting, table));
  await expect(solve({ id: "q7", table: "data/absent.csv", question: "How many?" })).rejects.toThrow(/q7, absent\.csv/);
});
