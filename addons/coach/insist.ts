import { nearest, type Table } from "../../engine/table/index.js";
import type { Briefing } from "../../lib/analyst.js";
import { readCall } from "../../lib/dispatch.js";
import { isFinding } from "../../lib/finding.js";
import type { Call, Hooks, Model, Reply, Step } from "../../lib/types.js";

/**
 * Makes the model write a query when it opens with a needless call, or when its first call fails or gets a hint.
 * A small model calls any tool that it sees listed, gives up after one mistake, and reads past a hint.
 * The embedded model takes "required" to mean the first tool, which is `query_data`.
 */
export function insisting(briefing: Briefing): Briefing & Pick<Hooks, "onEvent"> {
  const { table, agent } = briefing;
  const steps: Step[] = [];
  const complete: Model["complete"] = async (request, signal) => {
    if (request.toolChoice !== "auto") return agent.model.complete(request, signal);
    const query = (): Promise<Reply> => agent.model.complete({ ...request, toolChoice: "required" }, signal);
    if (steps.length === 1 && steps[0]?.calls.every(isMistake)) return query();

    const reply = await agent.model.complete(request, signal);
    const [call] = reply.message.tool_calls ?? [];
    const isNeedless = call && steps.length === 0 && isDetour(readCall(call, agent.tools), table);
    return isNeedless ? inPlaceOf(reply, await query()) : reply;
  };
  return {
    ...briefing,
    agent: { ...agent, model: { ...agent.model, complete } },
    onEvent: (event) => event.type === "model_call" && steps.push(event.step),
  };
}

/** An unknown column is left out, as it may be a true reason to decline. */
function isMistake({ error, value }: Call): boolean {
  return error ? error.code !== "unknown_column" : isFinding(value) && value.hints.length > 0;
}

/** Arithmetic before any figure is known, or a check on columns that the table has. */
function isDetour({ tool, args }: Call, table: Table): boolean {
  if (tool !== "check_columns") return tool === "calculator";
  const known = table.columns.map((column) => column.name);
  const { names } = args as { names?: unknown };
  return !Array.isArray(names) || names.every((given) => nearest(String(given), known));
}

/** The reply that was set aside still cost its tokens and time. */
function inPlaceOf(first: Reply, second: Reply): Reply {
  const usage = {
    inputTokens: first.usage.inputTokens + second.usage.inputTokens,
    outputTokens: first.usage.outputTokens + second.usage.outputTokens,
  };
  return { ...second, usage, ms: first.ms + second.ms, repairs: ["detour", ...(second.repairs ?? [])] };
}
