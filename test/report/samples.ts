import { join } from "node:path";
import { z } from "zod";
import { defineTool, evaluate, runAgent, scriptedModel } from "../../index.js";
import { temporaryFolder } from "../agent/helpers.js";

export const MARKUP = `</pre></script><img src=x onerror="document.title='ran'">`;

const QUESTIONS = [
  { id: "sum", category: "sums", question: "What is 2 + 3?", answer: 5 },
  { id: "a/b #1 é", category: "sums", question: "What is 4 + 4?", answer: 8 },
  { id: MARKUP, category: MARKUP, question: MARKUP, answer: MARKUP },
  { id: "moon", category: "facts", question: "Who owns the moon?", answer: null },
];

const look = defineTool({
  name: "look",
  description: "Looks.",
  parameters: z.object({}),
  run: () => `ledger ${MARKUP}`,
});

/** Scores an agent with no table. `replies` has one for each question, and an Error is thrown. */
export async function scored(replies, options = {}) {
  const out = join(temporaryFolder(), "scores");
  function solve({ id, question }) {
    const reply = replies[QUESTIONS.findIndex((each) => each.id === id)];
    if (reply instanceof Error) throw reply;
    const model = scriptedModel([{ tool: "look" }, `## Working\n\nI **checked**.\n\nFinal answer: ${reply}`]);
    const agent = { model, instructions: `Be brief. ${MARKUP}`, tools: [look], price: { input: 1000, output: 1000 } };
    return runAgent(agent, question, { context: { token: "only-for-tools" } });
  }
  const about = { model: "scripted", settings: { note: MARKUP }, agent: MARKUP };
  return { out, evaluation: await evaluate({ questions: QUESTIONS, solve, about, out, ...options }) };
}
