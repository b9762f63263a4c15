// The agent that the notebooks build, against the library's, on cases that the recordings do not reach.

import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import {
  ask,
  grade,
  loadQuestions,
  loadTable,
  ModelError,
  type ScriptedReply,
  scriptedModel,
  stage3Analyst,
} from "../../dist/index.js";
import { analyst, runAgent } from "../../notebooks/02_native_tools.js";
import { gradeReply, score, stage3 } from "../../notebooks/03_evaluation.js";
import { firstDifference, watch } from "../../notebooks/support/compare.js";
import { serve } from "../../notebooks/support/server.js";

const table = await loadTable("data/branch_sales.csv");
const sql = (text: string) => ({ tool: "query_data", args: { sql: text } });
const grouped = (args: object) => ({ tool: "group_aggregate", args });
const [good, bad] = [sql("SELECT AVG(cost) FROM data"), sql("SELECT profit FROM data")];

async function difference(script: ScriptedReply[], question = "How much?", on = table): Promise<string | undefined> {
  const [yours, library] = [watch(scriptedModel([...script, "Done."])), watch(scriptedModel([...script, "Done."]))];
  await runAgent(analyst(yours, on), question);
  await ask({ ...stage3Analyst(library, on), limits: { maxSteps: 4 } }, question);
  expect(yours.requests).toHaveLength(script.length + 1);
  return firstDifference(yours, library);
}

describe("the notebooks' agent", () => {
  it.each<[string, ScriptedReply[]]>([
    ["long and empty results", [sql("SELECT branch, cost FROM data"), sql("SELECT cost FROM data WHERE cost < 0")]],
    ["groups", [grouped({ operation: "median", column: "cost", by: "tier", where: "month = 'May'" })]],
    ["one figure", [grouped({ operation: "count", column: "*" }), grouped({ operation: "avg", column: "cost" })]],
    ["no rows", [grouped({ operation: "sum", column: "cost", where: "tier = 'x'" })]],
    ["an unknown column", [grouped({ operation: "sum", column: "profit" })]],
    ["the other tools", [{ tool: "inspect_data" }, { tool: "check_columns", args: { names: ["sales", "staff"] } }]],
    ["two calls at once", [[good, { tool: "calculator", args: { expression: "1 / 3" } }]]],
    ["mistakes", [{ tool: "run_sql" }, bad]],
    ["a repeated call", [good, good, good]],
    ["a repeated failure", [bad, bad, bad]],
    ["the step limit", [good, bad, sql("SELECT 1"), good]],
  ])("sends the library's requests for %s", async (_, script) => expect(await difference(script)).toBeUndefined());

  it.each([
    ["dev", false],
    ["firewood_24", false],
    ["dirty_30", true],
  ])("opens each question of %s as the library does", async (set, asIs) => {
    for (const { question, table: path } of await loadQuestions(`data/${set}.jsonl`)) {
      expect(await difference([], question, await loadTable(path, { asIs })), question).toBeUndefined();
    }
  });

  it("is told apart from an agent with another prompt", async () => {
    const [yours, library] = [watch(scriptedModel(["A"])), watch(scriptedModel(["A"]))];
    await runAgent(analyst(yours, table), "How much?");
    await ask({ ...stage3Analyst(library, table), instructions: "Be brief." }, "How much?");
    expect(firstDifference(yours, library)).toContain("The requests differ.");
  });

  it("stops an evaluation for a failure that every question would meet", async () => {
    const model = scriptedModel(() => Promise.reject(new ModelError("unknown_model", "No such model.")));
    await expect(score(stage3(model), await loadQuestions("data/dev.jsonl"))).rejects.toThrow("No such model.");
  });
});

it.each([
  ["£143.86", 143.86],
  ['"West"', "West"],
  ["Table", "North"],
  ["-$5.50", -5.5],
])("the notebooks' grader accepts the final line %s", (written, gold) => {
  expect(gradeReply(`## Result\n\n**Final answer: ${written}**`, gold, "North")).toBe("correct");
});

it("the library's grader agrees with the label of each long reply", () => {
  for (const line of readFileSync("data/long_replies.jsonl", "utf8").trim().split("\n")) {
    const { id, question, gold, reply, grade: label } = JSON.parse(line);
    expect(grade({ question, answer: gold }, { answer: reply, stop: "answered" }).grade, id).toBe(label);
  }
});

it("the notebook's server answers only a well-formed request with its key", async () => {
  const { baseUrl, apiKey } = await serve(scriptedModel(() => "Hello."));
  const post = (key: string, body: string, path = "/chat/completions") =>
    fetch(baseUrl + path, { method: "POST", headers: { authorization: `Bearer ${key}` }, body });
  const request = JSON.stringify({ model: "scripted", messages: [{ role: "user", content: "Hi" }] });

  expect(await (await post(apiKey, request)).json()).toMatchObject({ choices: [{ message: { content: "Hello." } }] });
  expect((await post("wrong", request)).status).toBe(401);
  expect((await post(apiKey, "{")).status).toBe(400);
  expect((await post(apiKey, request, "/models")).status).toBe(404);
});
