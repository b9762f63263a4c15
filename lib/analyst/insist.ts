import type { Message, Model, Reply, ToolCall } from "../agent/index.js";
import { nearest, type Table } from "../table/index.js";

/**
 * The same model, made to write a query where it would stray. A listed tool attracts a small model's calls, and after one
 * mistake it gives up. To the embedded model, "required" means the first tool, which is `query_data`.
 */
export function insisting(model: Model, table: Table): Model {
  return {
    ...model,
    async complete(request, signal) {
      if (request.toolChoice !== "auto") return model.complete(request, signal);
      const query = (): Promise<Reply> => model.complete({ ...request, toolChoice: "required" }, signal);
      if (hasFirstMistake(request.messages)) return query();

      const reply = await model.complete(request, signal);
      const [call] = reply.message.tool_calls ?? [];
      const isOpening = request.messages.at(-1)?.role === "user";
      return call && isOpening && isDetour(call, table) ? inPlaceOf(reply, await query()) : reply;
    },
  };
}

/** The opening call failed, and not for want of a column, which may be a true reason to decline. */
function hasFirstMistake(messages: Message[]): boolean {
  const [question, , result] = messages.slice(-3);
  const isMistake = result?.role === "tool" && /^Error(?!.*No column)/.test(String(result.content));
  return question?.role === "user" && isMistake;
}

/** Arithmetic before any figure is known, or a check on columns that are plainly there. */
function isDetour({ function: { name, arguments: json } }: ToolCall, table: Table): boolean {
  if (name === "calculator") return true;
  if (name !== "check_columns") return false;
  const known = table.columns.map((column) => column.name);
  const names = [...json.matchAll(/(?<=[[,]\s*)"([^"]+)"/g)].map(([, given = ""]) => given);
  return names.every((given) => nearest(given, known));
}

/** The reply that was set aside still cost its tokens and time. */
function inPlaceOf(first: Reply, second: Reply): Reply {
  const usage = {
    inputTokens: first.usage.inputTokens + second.usage.inputTokens,
    outputTokens: first.usage.outputTokens + second.usage.outputTokens,
  };
  return { ...second, usage, ms: first.ms + second.ms, repairs: ["detour", ...(second.repairs ?? [])] };
}
