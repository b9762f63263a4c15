import type { Model } from "../../lib/types.js";
import { ModelError } from "../../lib/types.js";
import { type ChatRequest, IN_PROCESS_URL, inProcess } from "./in-process.js";
import { createModel } from "./model.js";

/** Arguments given as a string are sent as they are, so a script can send broken JSON. */
export interface ScriptedCall {
  tool: string;
  args?: unknown;
}

/** Text, one call, or several calls in one turn. */
export type ScriptedReply = string | ScriptedCall | ScriptedCall[];

export type Script = ScriptedReply[] | ((request: ChatRequest) => ScriptedReply | Promise<ScriptedReply>);

/**
 * A model that says what it is told to, for tests and labelled demonstrations.
 *
 * @example
 * scriptedModel([{ tool: "add", args: { a: 1, b: 2 } }, "It is 3."])
 */
export function scriptedModel(script: Script): Model {
  let turns = 0;
  const fetch = inProcess(async (request, _signal, onContent) => {
    const turn = turns++;
    const reply = Array.isArray(script) ? script[turn] : await script(request);
    if (reply === undefined) throw new ModelError("script_ended", `The script has no reply number ${turn + 1}.`);
    const usage = { inputTokens: roughTokens(request.messages), outputTokens: roughTokens(reply) };
    if (typeof reply === "string") {
      if (onContent) for (const { index } of reply.matchAll(/\s+/g)) onContent(reply.slice(0, index));
      return { message: { role: "assistant", content: reply }, usage };
    }
    const tool_calls = [reply].flat().map(({ tool, args = {} }, index) => ({
      id: `call_${turn + 1}_${index + 1}`,
      type: "function" as const,
      function: { name: tool, arguments: typeof args === "string" ? args : JSON.stringify(args) },
    }));
    return { message: { role: "assistant", content: null, tool_calls }, usage };
  });
  return createModel({
    name: "scripted",
    provider: "scripted",
    id: "scripted",
    settings: {},
    baseURL: IN_PROCESS_URL,
    fetch,
  });
}

function roughTokens(value: unknown): number {
  return Math.ceil(JSON.stringify(value).length / 4);
}
