// How many tokens and minutes a live run will take, worked out before any request is sent.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { RESULTS_FILE } from "../../addons/evaluation/results-csv.js";
import { counted } from "../../engine/text.js";
import { loadTable, type Model, readResults, toolSchema } from "../../index.js";
import { prepare } from "../../lib/run.js";
import type { StudySet } from "./sets.js";

/** Groq's documented limits for either gpt-oss model on the free plan, in December 2026. */
const GROQ_FREE_TOKENS = { minute: 8000, day: 200_000 };
/** A question takes at least a query and an answer. The study's agent made up to five calls. */
const REQUESTS = [2, 5];
/** A guess at what each request adds to the conversation: some reasoning, then a call and its result, or the answer. */
const TOKENS_A_TURN = 200;
const CHARACTERS_A_TOKEN = 4;
/** A guess, for a hosted model that does not make us wait. */
const SECONDS_A_REQUEST = 2;

export async function estimateText(sets: StudySet[], model: Model, folder: string): Promise<string> {
  const work = await Promise.all(sets.map(async (set) => ({ set, left: await questionsLeft(set, folder) })));
  const left = sum(work.map((each) => each.left));
  if (left === 0) return "Every question already has a saved answer, so no tokens will be spent.";
  const intro = `${counted(left, "question")} to ask. Expect about`;

  if (model.provider === "embedded") {
    const asPublished = (cost: (set: StudySet) => number): number =>
      sum(work.map(({ set, left }) => (left * cost(set)) / set.published.total));
    const tokens = asPublished(({ published: { usage } }) => usage.inputTokens + usage.outputTokens);
    const minutes = asPublished(({ published }) => published.seconds / 60);
    return `${intro} ${rough([tokens])} tokens and ${rough([minutes])} minutes, as our published run took on two cores.`;
  }

  const prompts = sum(await Promise.all(work.map(async ({ set, left }) => left * (await promptTokens(set, model)))));
  // Each request sends the prompt and all the earlier turns again.
  const tokens = REQUESTS.map((count) => count * prompts + (left * TOKENS_A_TURN * count * (count + 1)) / 2);
  const minutes = REQUESTS.map((count) => (left * count * SECONDS_A_REQUEST) / 60);
  return [
    `${intro} ${rough(tokens)} tokens, at ${REQUESTS.join(" to ")} requests a question.`,
    `With no rate limit and ${SECONDS_A_REQUEST} seconds a request, that is ${rough(minutes)} minutes.`,
    ...onGroqFreePlan(tokens),
  ].join("\n");
}

function onGroqFreePlan(tokens: number[]): string[] {
  const { minute, day } = GROQ_FREE_TOKENS;
  const days = tokens.map((count) => Math.ceil(count / day));
  const inADay = Math.max(...days) === 1;
  return [
    `Groq's free plan allows ${rough([minute])} tokens a minute, so there it is ${rough(tokens.map((count) => count / minute))} minutes.`,
    `It also allows only ${rough([day])} tokens a day, ${inADay ? "which is enough" : `so it may need ${rough(days)} days' allowance`}.`,
    ...(inADay ? [] : ["At a daily limit the run stops, and --resume goes on with it later."]),
  ];
}

async function questionsLeft({ file, questions }: StudySet, folder: string): Promise<number> {
  const results = join(folder, file, RESULTS_FILE);
  const rows = existsSync(results) ? await readResults(results) : [];
  return questions.filter(({ id }) => !rows.some((row) => row.id === id && row.grade !== "error")).length;
}

/** The size of the first request for the set's first question. All of a set's questions are on one table. */
async function promptTokens({ questions: [first], analyst }: StudySet, model: Model): Promise<number> {
  if (!first) return 0;
  const { agent, run } = prepare(analyst(model, await loadTable(first.table)), first.question);
  const request = [agent.instructions, agent.examples, agent.tools.map(toolSchema), run.messages[0]?.content];
  return JSON.stringify(request).length / CHARACTERS_A_TOKEN;
}

/** A figure or a range, to two significant digits. */
function rough(figures: number[]): string {
  const texts = figures.map((figure) => Math.ceil(figure).toLocaleString("en", { maximumSignificantDigits: 2 }));
  return [...new Set(texts)].join(" to ");
}

function sum(figures: number[]): number {
  return figures.reduce((total, figure) => total + figure, 0);
}
