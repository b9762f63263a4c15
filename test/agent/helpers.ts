import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { z } from "zod";
import { type Script, scriptedModel } from "../../addons/models/scripted.js";
import { defineTool } from "../../lib/tool.js";
import type { Agent, Message, Tool } from "../../lib/types.js";

export const add = defineTool({
  name: "add",
  description: "Adds.",
  parameters: z.object({ a: z.number(), b: z.number() }),
  run: ({ a, b }) => a + b,
});

export const sum = (a: number, b: number) => ({ tool: "add", args: { a, b } });

export const never = () => new Promise<never>(() => {});

/** A tool that takes any arguments. */
export function toolOf(name: string, run: Tool["run"], extra: Partial<Tool> = {}): Tool {
  return defineTool({ name, description: `The ${name} tool.`, parameters: z.looseObject({}), run, ...extra });
}

export function agentOf(script: Script, extra: Partial<Agent> = {}): Agent {
  return { model: scriptedModel(script), instructions: "Be brief.", tools: [add], ...extra };
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "plainloop-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** What providers demand: each call is followed by exactly one result, in order, and no result stands alone. */
export function expectPaired(messages: Message[]) {
  let awaited: string[] = [];
  for (const message of messages) {
    if (message.role === "tool") {
      expect(message.tool_call_id).toBe(awaited.shift());
      continue;
    }
    expect(awaited).toEqual([]);
    awaited = message.role === "assistant" ? (message.tool_calls ?? []).map(({ id }) => id) : [];
  }
  expect(awaited).toEqual([]);
}
