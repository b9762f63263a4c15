import { expect, test } from "vitest";
import { ask, scriptedModel, stage4Analyst } from "../../index.js";
import { withSecondQuery } from "../../scripts/coach/second-query.js";
import { withValidSql } from "../../scripts/coach/valid-sql.js";
import { shops } from "./fixtures.js";

const table = await shops();
const querying = (sql) => ({ tool: "query_data", args: { sql } });

test.each([
  ["SELECT MAX(cost) FROM data", "SELECT MAX(cost) FROM data"],
  ["SELECT MAX(outlay) FROM data", "SELECT MIN(cost) FROM data"],
])("with the SQL grammar, a model that writes %s runs %s", async (written, run) => {
  const model = scriptedModel(({ messages, grammar }) => {
    if (grammar?.includes('"net_sales"')) return querying("SELECT MIN(cost) FROM data");
    return messages.at(-1).role === "user" ? querying(written) : "Final answer: table";
  });
  const { steps } = await ask(stage4Analyst(withValidSql(model, table), table), "What is the cost?");
  expect(steps[0].calls[0].value.sql).toBe(run);
});

test.each([
  ["SELECT area, COUNT(*) AS n FROM data GROUP BY 1 ORDER BY 2", []],
  ["SELECT area, SUM(orders) FROM data GROUP BY 1", ["A second query gave another answer."]],
])("the second query %s gives the warnings %j", async (second, warnings) => {
  const solve = (sql) => () => {
    const model = scriptedModel([querying(sql), "## Rows\n\nThe **North** has most.\n\n**Final answer:** table"]);
    return ask(stage4Analyst(model, table), "How many rows has each area?");
  };
  const asked = withSecondQuery(solve("SELECT area, COUNT(*) FROM data GROUP BY 1"), solve(second));
  expect((await asked()).warnings).toEqual(warnings);
});
