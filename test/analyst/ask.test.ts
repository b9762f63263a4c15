import { describe, expect, test } from "vitest";
import { answerText } from "../../addons/cli/answer-view.js";
import { ask, query, scriptedModel, stage4Analyst } from "../../index.js";
import { shops } from "./fixtures.js";

const table = await shops({ dropDuplicates: true });
const asking = (question, sql, answer = "Done.") =>
  ask(
    stage4Analyst(scriptedModel([{ tool: "query_data", args: { sql } }, answer]), table, { insist: false }),
    question,
  );
const hintFor = async (question, sql) => (await asking(question, sql)).steps[0].calls[0].value.hints[0];

describe("a check gives a hint", () => {
  test.each([
    [
      "What did Harbour and Town sell together?",
      "SELECT SUM(net_sales) FROM data WHERE shop = 'Harbour' AND shop = 'Town'",
      /^No row has both. Use shop IN \('Harbour', 'Town'\)/,
    ],
    ["What is the cost in March?", "SELECT SUM(cost) FROM data", /month = 'March'/],
    ["How many orders did Harbour take?", "SELECT COUNT(*) FROM data WHERE shop = 'Harbour'", /SUM\(orders\)/],
    ["How many shops are in the North?", "SELECT COUNT(*) FROM data WHERE area = 'North'", /COUNT\(DISTINCT shop\)/],
  ])("%s %s", async (question, sql, hint) => {
    expect(await hintFor(question, sql)).toMatch(hint);
  });

  test("which the model may overrule, in sight of the reader", async () => {
    const run = await asking("What is the cost in March?", "SELECT SUM(cost) FROM data", "10500.");
    expect(run).toMatchObject({ stop: "answered", value: 10500 });
    expect(run.notes.join()).toMatch(/overruled.*March/);
    expect(answerText(run)).toMatch(/rows used.*\n +Check: The question is about month = 'March'/);
  });
});

describe("the checks are silent on a right query", () => {
  test.each([
    ["What did Harbour and Town sell?", "SELECT SUM(net_sales) FROM data WHERE shop = 'Harbour' OR shop = 'Town'"],
    [
      "Harbour's cost less Town's?",
      "SELECT (SELECT SUM(cost) FROM data WHERE shop = 'Harbour') - (SELECT SUM(cost) FROM data WHERE shop = 'Town')",
    ],
    [
      "Harbour's cost less Town's?",
      "SELECT SUM(cost) FILTER (WHERE shop = 'Harbour') - SUM(cost) FILTER (WHERE shop = 'Town') FROM data",
    ],
    ["May I see the total cost?", "SELECT SUM(cost) FROM data"],
    ["What was the cost in Q1?", "SELECT SUM(cost) FROM data WHERE month IN ('January', 'February', 'March')"],
    ["What did Harbour cost?", "SELECT shop, SUM(cost) FROM data GROUP BY shop"],
    ["How many times was the cost above 850?", "SELECT COUNT(*) FROM data WHERE cost > 850"],
    ["Show me Harbour.", "SELECT * FROM data"],
    ["How many costs are missing?", "SELECT COUNT(*) FROM data WHERE cost IS NULL"],
    ["How many costs are missing?", "SELECT COUNT(*) - COUNT(cost) FROM data"],
    ["How many cost values are there?", "SELECT COUNT(cost) FROM data"],
    ["How many months has Harbour?", "SELECT COUNT(*) FROM data WHERE shop = 'Harbour'"],
    ["How many months had a cost above 850?", "SELECT COUNT(*) FROM data WHERE cost > 850 AND shop = 'Harbour'"],
    [
      "How many shops cost over 2000 in all?",
      "SELECT COUNT(*) FROM (SELECT shop FROM data GROUP BY shop HAVING SUM(cost) > 2000)",
    ],
  ])("%s %s", async (question, sql) => {
    expect(await hintFor(question, sql)).toBeUndefined();
  });
});

test.each([
  ["What is the average of orders?", "SELECT AVG(orders) / 7 FROM data", "About 3.71.", 26 / 7],
  [
    "Which shop cost most?",
    "SELECT shop, SUM(cost) FROM data GROUP BY 1 ORDER BY 2 DESC",
    "Harbour, with 7,800.",
    "Harbour",
  ],
  ["What did Harbour cost?", "SELECT shop, SUM(cost) FROM data GROUP BY 1", "Harbour cost 7,800.", 7800],
  ["Did Harbour or Town cost more?", "SELECT shop FROM data ORDER BY cost DESC LIMIT 1", "Harbour.", "Harbour"],
  ["Which areas are there?", "SELECT DISTINCT area FROM data", "North and South.", ["North", "South"]],
  ["Is any cost above 9000?", "SELECT MAX(cost) > 9000 FROM data", "No, none is.", false],
  ["What is the rating?", "SELECT 1", "I can't answer that: there is no rating.", null],
])("%s has a value", async (question, sql, answer, value) => {
  expect(await asking(question, sql, answer)).toMatchObject({ value, declined: value === null });
});

describe("an answer's notes", () => {
  test("flag a number that no tool returned, and leave the answer as it is", async () => {
    const run = await asking("What are the net sales?", "SELECT SUM(net_sales) FROM data", "They are 23,040.75.");
    expect(run.answer).toBe("They are 23,040.75.");
    expect(run.notes).toContain("No tool returned 23,040.75: the model wrote it by itself.");
  });

  test("do not split a number at its separator, or mind its rounding", async () => {
    for (const answer of ["They are $23,400.75.", "About 23,401.", "About 23.4k."]) {
      expect(
        (await asking("What are the net sales?", "SELECT SUM(net_sales) FROM data", answer)).notes.join(),
      ).not.toContain("No tool");
    }
  });

  test.each([
    [
      "What is Harbour's profit?",
      "SELECT SUM(net_sales) FROM data WHERE shop = 'Harbour'",
      "The answer uses net_sales, which the question does not name.",
    ],
    [
      "What are the sales?",
      "SELECT SUM(net_sales) FROM data WHERE area = 'North'",
      "The query keeps only rows where area is 'North', which the question does not spell out.",
    ],
    [
      "What were the sales in March?",
      "SELECT SUM(net_sales) FROM data",
      "The question names 'March', but the query does not read month.",
    ],
  ])("warn where the query differs from %s, for a model with no coach too", async (question, sql, warning) => {
    const model = scriptedModel([
      { tool: "query_data", args: { sql } },
      "## Result\n\nHere it is.\n\n**Final answer:** table",
    ]);
    const run = await ask(stage4Analyst(model, table), question);
    expect(run.warnings).toEqual([warning]);
    expect(run.steps[0].calls[0].result).not.toContain("Check:");
    expect(answerText(run)).toContain(`Warning: ${warning}`);
  });

  test("have no warning for a query that says what the question says", async () => {
    const run = await asking(
      "What did Harbour cost to run?",
      "SELECT SUM(cost) FROM data WHERE shop = 'Harbour'",
      "Final answer: 7800",
    );
    expect(run.notes).toEqual([]);
  });
});

describe("a breakdown", () => {
  const BY_AREA = "SELECT area, SUM(orders) FROM data GROUP BY area";

  test.each([
    ["Final answer: table", /^area +SUM/],
    ["Final answer: North had 210 and South had 24", /^area +SUM/],
    [
      "## Orders\n\nThe **North** has most.\n\n**Final answer:** `table`",
      /^## Orders\n\nThe \*\*North\*\* has most\.\n\narea +SUM/,
    ],
  ])("is the query's result, printed with bars, after %j", async (reply, start) => {
    const run = await asking("Orders by area?", BY_AREA, reply);
    expect(run.value.rows).toEqual([
      ["North", 210],
      ["South", 24],
    ]);
    expect(answerText(run)).toMatch(start);
    expect(answerText(run)).toMatch(/North +210 +█{20,}\nSouth +24 +█{2,4}/);
  });

  test.each([
    [
      "What are the orders by area?",
      "SELECT SUM(orders) FROM data WHERE area = 'North'",
      [
        ["North", 210],
        ["South", 24],
      ],
    ],
    [
      "Orders by area from January to March.",
      "SELECT SUM(orders) FROM data WHERE month IN ('January', 'March')",
      [
        ["North", 210],
        ["South", 24],
      ],
    ],
    [
      "Harbour's monthly orders, please.",
      "SELECT SUM(orders) FROM data WHERE shop = 'Harbour'",
      [
        ["January", 40],
        ["February", 50],
        ["March", 60],
      ],
    ],
    [
      "Compare the orders of Harbour and Town.",
      "SELECT SUM(orders) FROM data WHERE shop IN ('Harbour', 'Town')",
      [
        ["Harbour", 150],
        ["Town", 24],
      ],
    ],
    [
      "What percentage of rows has each area?",
      "SELECT area, 100 * COUNT(*) / COUNT(*) FROM data GROUP BY area",
      [
        ["North", 600 / 9],
        ["South", 300 / 9],
      ],
    ],
    [
      "What orders did Harbour and Town take?",
      "SELECT SUM(orders) FROM data WHERE shop = 'Harbour' AND shop = 'Town'",
      [
        ["Harbour", 150],
        ["Town", 24],
      ],
    ],
    [
      "I am planning next year. How many orders does each area take?",
      "SELECT SUM(orders) FROM data WHERE area IN (SELECT area FROM data GROUP BY area)",
      [
        ["North", 210],
        ["South", 24],
      ],
    ],
    [
      "Add up the orders by area, where there were over 45.",
      "SELECT SUM(orders) FROM data WHERE orders > 45;",
      [["North", 110]],
    ],
    [
      "Our two quietest shops for orders, with their totals.",
      "SELECT shop, orders FROM data ORDER BY orders LIMIT 2",
      [
        ["Town", 24],
        ["Old Town", 60],
      ],
    ],
    [
      "Which 2 shops have the most orders, and how many? Go from most to least.",
      "SELECT shop FROM data GROUP BY shop ORDER BY SUM(orders) DESC LIMIT 2",
      [
        ["Harbour", 150],
        ["Old Town", 60],
      ],
    ],
    [
      "The top 2 shops by orders, with their totals.",
      "SELECT shop, SUM(orders) FROM data GROUP BY shop",
      [
        ["Harbour", 150],
        ["Old Town", 60],
      ],
    ],
  ])("that %s lacks is given to a coached model as a whole query", async (question, sql, rows) => {
    const hint = await hintFor(question, sql);
    expect((await query(table, hint.replace("Query again with ", ""))).rows).toEqual(rows);
  });

  test.each([
    ["What are the orders by area?", BY_AREA],
    ["What did Harbour and Town cost together?", "SELECT SUM(cost) FROM data WHERE shop IN ('Harbour', 'Town')"],
    ["What was sold by shop Harbour?", "SELECT SUM(net_sales) FROM data WHERE shop = 'Harbour'"],
    ["What is the cost per order?", "SELECT SUM(cost) / SUM(orders) FROM data"],
    ["Costs are kept for each shop. What do they add up to?", "SELECT SUM(cost) FROM data"],
    ["Name the 2 shops with the highest cost.", "SELECT shop FROM data ORDER BY cost DESC LIMIT 2"],
    ["The 2 highest costs, with their shops.", "SELECT shop, cost FROM data ORDER BY cost DESC LIMIT 2"],
    [
      "What percent of each area's rows are Harbour?",
      "SELECT area, 100 * AVG(shop = 'Harbour') FROM data GROUP BY area",
    ],
    ["Orders by area, leaving out Harbour.", "SELECT SUM(orders) FROM data WHERE shop <> 'Harbour'"],
    ["Does each area have orders?", "SELECT MIN(orders) > 0 FROM data"],
    ["may I see the figure for cost from January to March?", "SELECT SUM(cost) FROM data"],
  ])("is not asked for again after %s %s", async (question, sql) => {
    expect((await hintFor(question, sql)) ?? "").not.toContain("GROUP BY");
  });
});
