import { describe, expect, test } from "vitest";
import { answerText } from "../../addons/cli/answer-view.js";
import { ask, grade, scriptedModel, stage4Analyst } from "../../index.js";
import { shops } from "./fixtures.js";

const table = await shops({ dropDuplicates: true });
const asking = (question, sql, answer = "Done.") =>
  ask(stage4Analyst(scriptedModel([{ tool: "query_data", args: { sql } }, answer]), table), question);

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

  test("have no warning for a right query whose words are not the question's", async () => {
    const run = await asking(
      "What were the expenses at the port?",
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
});

describe("a model that reports its confidence", () => {
  const SQL = "SELECT SUM(cost) FROM data WHERE shop = 'Harbour'";
  const LONG = "## Cost\n\nHarbour cost **7,800**.\n\n**Final answer:** 7800";

  function reporting(confidences, reply, changes = {}) {
    const scripted = scriptedModel([{ tool: "query_data", args: { sql: SQL } }, reply]);
    const complete = async (request) => ({ ...(await scripted.complete(request)), confidence: confidences.shift() });
    const model = { ...scripted, complete, minConfidence: 0.5 };
    return ask({ ...stage4Analyst(model, table), ...changes }, "What did Harbour cost?");
  }

  test.each(["Final answer: 7800", LONG])(
    "declines below its threshold, with the query and no figure: %j",
    async (reply) => {
      const run = await reporting([0.8, 0.5], reply);
      expect(run).toMatchObject({ declined: true, unsure: true, value: null, confidence: 0.4 });
      expect(answerText(run)).toContain(SQL);
      expect(answerText(run)).not.toMatch(/7,?800/);
      expect(grade({ question: "", answer: 7800 }, run).grade).toBe("declined");
      expect(grade({ question: "", answer: null }, run).grade).toBe("correct");
    },
  );

  test("answers at its threshold, or when the user lowers it", async () => {
    expect(await reporting([1, 0.5], LONG)).toMatchObject({ value: 7800, unsure: false });
    expect(await reporting([0.1, 0.1], LONG, { minConfidence: 0 })).toMatchObject({ value: 7800, unsure: false });
  });

  test("keeps its own decline", async () => {
    const run = await reporting([0.1, 0.1], "Final answer: cannot answer");
    expect(run).toMatchObject({ declined: true, unsure: false, answer: "I can't answer that from this table." });
  });

  test("is the only kind that a threshold applies to", async () => {
    expect(await reporting([], LONG, { minConfidence: 0.9 })).toMatchObject({ value: 7800, confidence: undefined });
  });
});
