import { onTestFinished } from "vitest";
import { z } from "zod";
import { createModel, type Endpoint } from "../../addons/models/model.js";
import { runAgent } from "../../addons/production/run-agent.js";
import { defineTool, toolSchema } from "../../lib/tool.js";
import type { ModelRequest } from "../../lib/types.js";
import { type Answers, call, startServer } from "./server.js";

export const add = defineTool({
  name: "add",
  description: "Adds.",
  parameters: z.object({ a: z.number(), b: z.number() }),
  run: ({ a, b }) => a + b,
});

export const ADD = '{"a":1,"b":2}';
export const SYSTEM = { role: "system", content: "You add." } as const;
export const TASK = { role: "user", content: "What is 1 + 2?" } as const;
export const REQUEST: ModelRequest = { messages: [SYSTEM, TASK], tools: [toolSchema(add)], toolChoice: "auto" };

/** A past call and its result. */
export function step(id: string, result: string, fields = {}) {
  return [
    { role: "assistant", content: null, tool_calls: [call("add", ADD, id)], ...fields },
    { role: "tool", tool_call_id: id, content: result },
  ];
}

export async function serve(answers: Answers) {
  const server = await startServer(answers);
  onTestFinished(server.close);
  return server;
}

/** A model behind a new server, with a way to ask it for one turn and for a whole run. */
export async function setUp(answers: Answers, endpoint: Partial<Endpoint> = {}) {
  const { url, seen } = await serve(answers);
  const model = createModel({ name: "m", provider: "test", id: "m", settings: {}, baseURL: url, ...endpoint });
  return {
    model,
    seen,
    ask: (request = {}, signal?: AbortSignal) => model.complete({ ...REQUEST, ...request }, signal),
    run: (limits = {}) => runAgent({ model, instructions: SYSTEM.content, tools: [add], limits }, TASK.content),
  };
}
