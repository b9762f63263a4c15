// Turns runs into the tokens of training steps, through the same protocol and chat template as a live request.

import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { LlamaModel } from "node-llama-cpp";
import { renderPrompt } from "../addons/models/embedded/protocol.js";
import { chatTemplate } from "../addons/models/embedded/template.js";
import type { ChatRequest } from "../addons/models/in-process.js";
import { stage3Analyst, stage4Analyst } from "../lib/analyst.js";
import type { Message } from "../lib/types.js";
import { readSections } from "./examples.js";
import { faultOf, type Played, playSection, playToolSet, readToolSet } from "./runs.js";

/** One reply to learn. `weights` says how much each of its tokens counts in the loss. */
export interface Turn {
  prompt: number[];
  reply: number[];
  weights: number[];
}

/** The turns of one optimiser step. Their first `fixed` tokens are the instructions and tools, which many steps share. */
export interface TrainingStep {
  name: string;
  fixed: number;
  turns: Turn[];
}

/** A reply's first token chooses between a tool and an answer. A token marked with ^ chooses whether to decline. */
const WEIGHTS = { first: 2, marked: 4 };

/** Writing the final line is soon learnt, so a run's ending is kept only so often that it costs this many tokens on average. */
const ENDING_TOKENS = 16;

/** The share of sections that get only the five tools of stages 2 and 3, where those are enough. */
const FIVE_TOOLS = 0.15;

/** The examples of a tool set have no sections, so they are trained on this many at a time. */
const RUNS_A_STEP = 8;

/** Some results are reworded, so that the model does not depend on today's messages. */
const REWORDINGS: [RegExp, string][] = [
  [/No column (\S+)\./, "The table has no column named $1."],
  [/no rows matched/, "the conditions select nothing"],
  [/Did you mean (.*)\?/, "The nearest is $1."],
  [/ Columns: /, " Its columns are "],
];

export async function stepsOf(path: string, model: LlamaModel): Promise<TrainingStep[]> {
  const tokensOf = await chatTemplate(model);
  const turnsOf = (played: Played): Turn[] => turns(played, model, (request) => tokensOf(renderPrompt(request)));
  const steps: TrainingStep[] = [];
  if (path.endsWith(".json")) {
    const runs = await playToolSet(readToolSet(path));
    for (let at = 0; at < runs.length; at += RUNS_A_STEP)
      steps.push({ name: basename(path), fixed: 0, turns: runs.slice(at, at + RUNS_A_STEP).flatMap(turnsOf) });
    return steps;
  }

  for (const section of await readSections(path)) {
    const needsNine = section.examples.some(({ calls }) => calls.some((call) => /^\w+:/.test(call)));
    const analyst = !needsNine && chance(section.name) < FIVE_TOOLS ? stage3Analyst : stage4Analyst;
    const all = (await playSection(section, analyst)).filter((played) => !faultOf(played)).flatMap(turnsOf);
    steps.push({ name: section.name, fixed: all[0]?.prompt.indexOf(endOfTurn(model)) ?? 0, turns: all });
  }
  return steps;
}

function turns(
  { example, run, requests }: Played,
  model: LlamaModel,
  tokensOf: (request: ChatRequest) => number[],
): Turn[] {
  const replies = run.messages.filter(({ role }) => role === "assistant").slice(-requests.length);
  const all = requests.map((request, at): Turn => {
    const messages = request.messages.map((message) => reworded(message, example.question));
    const text = renderPrompt({ ...request, messages: replies.slice(at, at + 1) }).turns.at(-1)?.text ?? "";
    const reply = model.tokenize(text);
    const [, afterMark] = example.calls[at]?.split("^") ?? [];
    const mark = afterMark === undefined ? -1 : text.lastIndexOf(afterMark.split("{}")[0] ?? "");
    const marked =
      mark < 0 ? -1 : reply.findIndex((_, last) => model.detokenize(reply.slice(0, last + 1)).length > mark);
    const weights = [...reply, 0].map((_, index) => (index === marked ? WEIGHTS.marked : index ? 1 : WEIGHTS.first));
    return { prompt: tokensOf({ ...request, messages }), reply: [...reply, endOfTurn(model)], weights };
  });
  const [before = 0, whole = 0] = all.slice(-2).map(({ prompt, reply }) => prompt.length + reply.length);
  const isGiven = example.answer !== undefined && example.answer !== "cannot answer";
  const keepsEnding = isGiven || chance(`ending of ${example.question}`) < ENDING_TOKENS / (whole - before);
  return (keepsEnding ? all : all.slice(0, -1)).filter((_, at) => !example.calls[at]?.startsWith("!"));
}

function reworded(message: Message, question: string): Message {
  if (message.role !== "tool") return message;
  const chosen = REWORDINGS.filter(([from]) => chance(`${from} ${question}`) < 0.3);
  return { ...message, content: chosen.reduce((text, [from, to]) => text.replace(from, to), String(message.content)) };
}

function endOfTurn(model: LlamaModel): number {
  return model.tokens.eos ?? -1;
}

/** A number from 0 to 1 that is always the same for the same text. */
function chance(text: string): number {
  return createHash("sha256").update(text).digest().readUInt32BE() / 2 ** 32;
}
