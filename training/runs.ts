// Turns an example into a whole run: a scripted model makes its calls through the real loop and the real tools.

import { readFileSync } from "node:fs";
import { parseReply } from "../addons/models/embedded/protocol.js";
import type { ChatRequest } from "../addons/models/in-process.js";
import { type ScriptedReply, scriptedModel } from "../addons/models/scripted.js";
import type { stage4Analyst } from "../lib/analyst.js";
import { runLoop } from "../lib/loop.js";
import { cellText, isQueryResult } from "../lib/result.js";
import { callsOf, prepare } from "../lib/run.js";
import { defineTool, type ToolDefinition } from "../lib/tool.js";
import type { Agent, Call, Message, Run, WorkedExample } from "../lib/types.js";
import type { Example, Section } from "./examples.js";

/** An example's run, with the request that each of its replies answered. */
export interface Played {
  example: Example;
  run: Run;
  requests: ChatRequest[];
}

type NextReply = (run: Run, request: ChatRequest) => ScriptedReply;

export async function playSection({ table, examples }: Section, analystFor: typeof stage4Analyst): Promise<Played[]> {
  const played: Played[] = [];
  for (const example of examples) {
    const history = example.kind === "follow-up" ? (played.at(-1)?.run.messages ?? []) : [];
    const agent = analystFor(scriptedModel([]), table);
    played.push({
      example,
      ...(await play(agent, example.question, history, (run, request) => nextReply(example, run, request))),
    });
  }
  return played;
}

async function play(
  given: Agent,
  question: string,
  history: Message[],
  next: NextReply,
): Promise<Omit<Played, "example">> {
  const { agent, run } = prepare(given, question, history);
  const requests: ChatRequest[] = [];
  const model = scriptedModel((request) => {
    requests.push(request);
    return next(run, request);
  });
  return { run: await runLoop({ ...agent, model }, run), requests };
}

function nextReply({ calls, answer }: Example, run: Run, request: ChatRequest): ScriptedReply {
  const found = callsOf(run).at(-1)?.value;
  const cells = isQueryResult(found) ? found.rows.flat() : [];
  const [first = null] = cells;
  const written = calls[run.steps.length]
    ?.replace(/^!\s*|\^/g, "")
    .replaceAll("{}", cellText(first).replaceAll("'", "''"));
  if (written === undefined) {
    const only = typeof first === "boolean" ? (first ? "yes" : "no") : cellText(first);
    return `Final answer: ${answer ?? (cells.length === 1 ? only : "table")}`;
  }
  const [call] = parseReply(/^\w+:/.test(written) ? written : `query_data: ${written}`, request).tool_calls ?? [];
  return { tool: call?.function.name ?? written, args: call?.function.arguments };
}

/** What is wrong with an example, if its calls do not do what its kind says. */
export function faultOf({ example: { calls, answer }, run }: Played): string | undefined {
  const made = callsOf(run);
  const last = made.at(-1);
  if (!last || run.stop !== "answered") return "It needs at least one call, and no call twice.";
  const hasFigures = isQueryResult(last.value);
  if (answer === "cannot answer") {
    return hasFigures && !findsNothing(last) && !hasNote(last) ? `A decline got: ${textOf(last)}` : undefined;
  }
  const isMistake = (at: number): boolean => calls[at]?.startsWith("!") ?? false;
  const wrong = made.find((call, at) => (isMistake(at) ? !call.error && !hasNote(call) : findsNothing(call)));
  if (wrong) return `${JSON.stringify(wrong.args)} got: ${textOf(wrong)}`;
  return answer === undefined && !hasFigures ? `It needs an answer after: ${textOf(last)}` : undefined;
}

function findsNothing({ error, value }: Call): boolean {
  return error !== undefined || (isQueryResult(value) && value.rows.flat().every((cell) => cell === null));
}

function hasNote({ value }: Call): boolean {
  return isQueryResult(value) && value.notes.length > 0;
}

function textOf({ error, result }: Call): string {
  return (error?.message ?? result ?? "").replaceAll("\n", " ").slice(0, 200);
}

/** An agent with no table. Its tools exist only as the results that its examples give. */
export interface ToolSet {
  instructions: string;
  tools: Pick<ToolDefinition<unknown, string>, "name" | "description" | "parameters">[];
  examples: Required<WorkedExample>[];
}

export function readToolSet(path: string): ToolSet {
  return JSON.parse(readFileSync(path, "utf8"));
}

export function toolSetAgent(
  { instructions, tools }: ToolSet,
  { calls }: ToolSet["examples"][number],
): Omit<Agent, "model"> {
  const left = [...calls];
  const resultOf = (name: string): string => (left[0]?.tool === name && left.shift()?.result) || "Nothing was found.";
  return { instructions, tools: tools.map((tool) => defineTool({ ...tool, run: () => resultOf(tool.name) })) };
}

export function playToolSet(set: ToolSet): Promise<Played[]> {
  return Promise.all(
    set.examples.map(async (worked) => {
      const { question, calls, answer } = worked;
      const agent = { ...toolSetAgent(set, worked), model: scriptedModel([]) };
      const played = await play(agent, question, [], (run) => calls[run.steps.length] ?? answer);
      return { example: { kind: "tools", question, calls: [], answer }, ...played };
    }),
  );
}
