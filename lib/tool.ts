import { InputError, messageOf } from "../engine/errors.js";
import { wireParameters } from "../engine/schema/json-schema.js";
import { type JsonSchema, zodType } from "../engine/schema/plain-schema.js";
import type { Tool, ToolSchema } from "./types.js";

export interface ToolDefinition<Args, Value> extends Omit<Tool<Args, Value>, "parameters"> {
  parameters: Tool<Args>["parameters"] | JsonSchema;
}

/**
 * Defines a tool. Its schema, in zod or as plain JSON Schema, describes the arguments to the model and validates them.
 *
 * @example
 * defineTool({ name: "add", description: "Adds.", parameters: z.object({ a: z.number(), b: z.number() }), run: ({ a, b }) => a + b })
 */
export function defineTool<Args, Value>(tool: ToolDefinition<Args, Value>): Tool<Args, Value> {
  if (!/^[\w-]{1,64}$/.test(tool.name)) throw badTool(tool, "its name must be 1 to 64 letters, digits, _ or -.");
  if (tool.timeoutMs !== undefined && !(tool.timeoutMs > 0)) throw badTool(tool, "timeoutMs must be above 0.");
  try {
    const parameters = zodType(tool.parameters);
    const defined = (parameters === tool.parameters ? tool : { ...tool, parameters }) as Tool<Args, Value>;
    if (wireParameters(parameters).type === "object") return defined;
  } catch (error) {
    throw badTool(tool, `a model can only send JSON. ${messageOf(error)}.`);
  }
  throw badTool(tool, 'its parameters must be a z.object(), or a JSON Schema with the type "object".');
}

/** A tool as a request lists it. */
export function toolSchema({ name, description, parameters }: Tool): ToolSchema {
  return { type: "function", function: { name, description, parameters: wireParameters(parameters) } };
}

function badTool({ name }: { name: string }, problem: string): InputError {
  return new InputError("bad_tool", `Tool "${name}": ${problem}`);
}
