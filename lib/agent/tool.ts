import { z } from "zod";
import type { Tool, ToolSchema } from "./types.js";

/**
 * Defines a tool. Its zod schema describes the arguments to the model, validates them, and types `run`.
 *
 * @example
 * defineTool({ name: "add", description: "Adds.", parameters: z.object({ a: z.number(), b: z.number() }), run: ({ a, b }) => a + b })
 */
export function defineTool<Args, Value>(tool: Tool<Args, Value>): Tool<Args, Value> {
  return tool;
}

/** A tool as it goes on the wire. */
export function toolSchema({ name, description, parameters }: Tool): ToolSchema {
  const { $schema, ...schema } = z.toJSONSchema(parameters, { io: "input" });
  return { type: "function", function: { name, description, parameters: schema } };
}
