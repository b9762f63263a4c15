import { expect, test } from "vitest";
import { approve, ask, grade, pendingActions, runAgent, scriptedModel, stage4Analyst } from "../../index.js";
import * as bare from "../../lib/ask.js";
import { evaluate } from "../../lib/evaluate.js";
import { temporaryFolder, toolOf } from "../agent/helpers.js";
import { shops } from "./fixtures.js";

const table = await shops({ dropDuplicates: true });
const QUESTION = "What did Harbour cost?";
const QUERY = { tool: "query_data", args: { sql: "SELECT SUM(cost) FROM data WHERE shop = 'Harbour'" } };
const LONG = "## Cost\n\nHarbour cost **7,800**.\n\n**Final answer:** 7800";

/** An analyst whose model makes one call and then answers, and the requests that it gets. */
function watched(call = QUERY) {
  const requests = [];
  const model = scriptedModel((request) => {
    requests.push(request);
    return request.messages.at(-1).role === "tool" ? LONG : call;
  });
  return { analyst: stage4Analyst(model, table), requests };
}

test("lib/ asks, grades and scores with no add-on", async () => {
  const questions = [7800, 1].map((answer) => ({ id: `${answer}`, category: "sum", question: QUESTION, answer }));
  const { rows, summary } = await evaluate({ questions, solve: (q) => bare.ask(watched().analyst, q.question) });
  expect(rows.map(({ grade }) => grade)).toEqual(["correct", "wrong"]);
  expect(summary).toMatchObject({ correct: 1, total: 2 });
});

test("an analyst is an agent: `runAgent` sends what `ask` sends", async () => {
  const [asked, run] = [watched(), watched()];
  await ask(asked.analyst, QUESTION);
  expect(await runAgent(run.analyst, QUESTION)).toMatchObject({ question: QUESTION, answer: LONG });
  expect(run.requests).toEqual(asked.requests);
});

test("an analyst's action can be approved, and its run goes on with the same prompt", async () => {
  const options = { store: temporaryFolder() };
  const { analyst, requests } = watched({ tool: "pay", args: {} });
  const payer = { ...analyst, tools: [toolOf("pay", () => "Paid.", { needsApproval: true })] };
  expect((await ask(payer, QUESTION, options)).stop).toBe("needs_approval");
  const [action] = await pendingActions(options);
  expect((await approve(payer, action.id, options)).stop).toBe("answered");
  expect(requests[1].messages.slice(0, -2)).toEqual(requests[0].messages);
});

test("the answer is saved, and is graded without its reply", async () => {
  let saved = "";
  await ask(watched().analyst, QUESTION, { save: (run) => (saved = JSON.stringify(run)) });
  const answer = { ...JSON.parse(saved), answer: "", steps: [], messages: [] };
  expect(answer).toMatchObject({ value: 7800, written: "7800", prose: "## Cost\n\nHarbour cost **7,800**." });
  expect(grade({ question: QUESTION, answer: 7800 }, answer).grade).toBe("correct");
});
