import { InputError, messageOf } from "../engine/errors.js";
import { jsonSchema, type Schema, wireSchema } from "../engine/schema/json-schema.js";
import type { Tool, ToolSchema } from "./types.js";

/**
 * Defines a tool. Its zod schema describes the arguments to the model, validates them, and types `run`.
 *
 * @example
 * defineTool({ name: "add", description: "Adds.", parameters: z.object({ a: z.number(), b: z.number() }), run: ({ a, b }) => a + b })
 */
export function defineTool<Args, Value>(tool: Tool<Args, Value>): Tool<Args, Value> {
  if (!/^[\w-]{1,64}$/.test(tool.name)) throw badTool(tool, "its name must be 1 to 64 letters, digits, _ or -.");
  if (tool.timeoutMs !== undefined && !(tool.timeoutMs > 0)) throw badTool(tool, "timeoutMs must be above 0.");
  if (parametersOf(tool).type !== "object") throw badTool(tool, "its parameters must be a z.object().");
  return tool;
}

/** A tool as it goes on the wire. */
export function toolSchema(tool: Tool): ToolSchema {
  const { name, description } = tool;
  return { type: "function", function: { name, description, parameters: wireSchema(parametersOf(tool)) } };
}

function parametersOf(tool: Tool): Schema {
  try {
    return jsonSchema(tool.parameters);
  } catch (error) {
    throw badTool(tool, `a model can only send JSON. ${messageOf(error)}.`);
  }
}

function badTool({ name }: Tool, problem: string): InputError {
  return new InputError("bad_tool", `Tool "${name}": ${problem}`);
}
