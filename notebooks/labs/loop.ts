// Stage 2's third lab: scripted models, run through the reader's loop.
import type { Message, ModelRequest, Reply, ToolSchema } from "../../dist/index.js";
import { scriptedModel } from "../../dist/index.js";
import type { Agent, Run } from "../support/types.js";
import type { Case, Lab } from "./check.js";
import { expecting, notWritten } from "./expect.js";

export type Loop = (agent: Agent, question: string, maxSteps?: number) => Promise<Run>;

const SCHEMAS: ToolSchema[] = [{ type: "function", function: { name: "look" } }];

function says(content: string | null, ...tools: string[]): Reply["message"] {
  const calls = tools.map((name) => ({
    id: `id_${name}`,
    type: "function" as const,
    function: { name, arguments: "" },
  }));
  return { role: "assistant", content, ...(calls.length > 0 && { tool_calls: calls }) };
}

function lineOf(message: Message): string {
  if (message.role === "tool") return `tool ${message.tool_call_id}: ${message.content}`;
  const ids = message.role === "assistant" ? (message.tool_calls ?? []).map(({ id }) => id) : [];
  return [`${message.role}:`, ...(message.content ? [message.content] : []), ...ids].join(" ");
}

/** The result of each call says how many earlier calls `dispatch` was given. */
async function play(loop: Loop, script: Reply["message"][], maxSteps: number): Promise<[Run, ModelRequest[]]> {
  const requests: ModelRequest[] = [];
  const complete = async (request: ModelRequest): Promise<Reply> => {
    const message = script[requests.push({ ...request, messages: [...request.messages] }) - 1];
    if (!message) throw new Error("The loop asked the model again when it should have stopped.");
    return { message, usage: { inputTokens: 0, outputTokens: 0 }, ms: 0 };
  };
  const agent: Agent = {
    model: { ...scriptedModel([]), complete },
    prompt: (question) => [{ role: "user", content: question }],
    schemas: SCHEMAS,
    async dispatch({ function: { name } }, earlier) {
      const error = { again: "repeat_call", broken: "tool_failed" }[name];
      return { tool: name, args: "", text: `${name} after ${earlier.length}`, error };
    },
  };
  return [await loop(agent, "Why?", maxSteps), requests];
}

/** `calls` has the tools of each step. */
function ends(name: string, script: Reply["message"][], stop: string, calls: string[][], maxSteps = 4): Case<Loop> {
  const answer = script.at(-1)?.content ?? "";
  return expecting(name, { question: "Why?", answer, stop, calls }, async (loop) => {
    const [{ question, answer, stop, steps }] = await play(loop, script, maxSteps);
    return { question, answer, stop, calls: steps.map(({ calls }) => calls.map(({ tool }) => tool)) };
  });
}

function sends(name: string, script: Reply["message"][], lines: string[]): Case<Loop> {
  return expecting(name, lines, async (loop) => (await play(loop, script, 4))[1].at(-1)?.messages.map(lineOf));
}

const [look, again, done] = [says(null, "look"), says(null, "again"), says("Done.")];

export const loopLab: Lab<Loop> = {
  measure: "Scripted runs that go as they should",
  starter: notWritten,
  cases: [
    ends("An answer at once (step 2)", [done], "answered", [[]]),
    ends("A reply with nothing in it (step 2)", [says(null)], "answered", [[]]),
    ends("An answer with an empty list of calls (step 2)", [{ ...done, tool_calls: [] }], "answered", [[]]),
    ends("A call, then an answer (step 3)", [look, done], "answered", [["look"], []]),
    ends("Text beside a call is no answer (step 3)", [says("Let me see.", "look"), done], "answered", [["look"], []]),
    sends(
      "The messages after a failed call (step 3)",
      [says("Let me see.", "broken"), done],
      ["user: Why?", "assistant: Let me see. id_broken", "tool id_broken: broken after 0"],
    ),
    sends(
      "Two calls in one reply, each dispatched with the calls before it (step 3)",
      [look, says(null, "left", "right"), done],
      [
        "user: Why?",
        "assistant: id_look",
        "tool id_look: look after 0",
        "assistant: id_left id_right",
        "tool id_left: left after 1",
        "tool id_right: right after 2",
      ],
    ),
    ends("A limit of two steps (step 4)", [look, look, done], "max_steps", [["look"], ["look"], []], 2),
    ends("An answer in the last step allowed (step 4)", [look, done], "answered", [["look"], []], 2),
    ends("Two repeats in a row (step 4)", [again, again, done], "repeating", [["again"], ["again"], []], 9),
    expecting(
      "The tools and the choice in each request (steps 1 and 4)",
      ["auto", "auto", "none"].map((toolChoice) => ({ tools: SCHEMAS, toolChoice })),
      async (loop) =>
        (await play(loop, [look, look, done], 2))[1].map(({ tools, toolChoice }) => ({ tools, toolChoice })),
    ),
  ],
};
