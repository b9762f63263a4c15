import type { Message, Reply, ToolCall, ToolSchema } from "../../../lib/types.js";
import type { ChatRequest } from "../in-process.js";
import { beforeUnfinished } from "../provider/shown-text.js";

/*
 * A provider turns `tools` into prompt text, and the model's text back into `tool_calls`. This file does both for a
 * model that was never trained to call tools. Every reply is `label: rest`, and the label is a tool's name or `Answer`.
 */

export interface PromptTurn {
  role: "system" | "user" | "assistant";
  text: string;
}

export interface Prompt {
  turns: PromptTurn[];
  /** Words put in the model's mouth: its reply carries on from them. */
  prefill: string;
}

interface WireSchema {
  type?: string | string[];
  enum?: unknown[];
  anyOf?: WireSchema[];
  items?: WireSchema;
  properties?: Record<string, WireSchema>;
  additionalProperties?: WireSchema | boolean;
  required?: string[];
}

const ANSWER = "Answer:";

export function renderPrompt(request: ChatRequest): Prompt {
  const tools = toolsOf(request);
  const turns = request.messages.map((message) => renderMessage(message, tools));
  if (tools.length === 0) return { turns: merge(turns), prefill: "" };

  const guide = [
    `Reply with one line: a tool call, or "${ANSWER} " and your answer. Tools:`,
    ...tools.map(
      ({ function: tool }) => `${tool.name}: ${signature(tool.parameters as WireSchema)} - ${tool.description}`,
    ),
  ].join("\n");
  turns.splice(turns[0]?.role === "system" ? 1 : 0, 0, { role: "system", text: guide });
  return { turns: merge(turns), prefill: prefill(request, tools) };
}

export function parseReply(text: string, request: ChatRequest): Reply["message"] {
  const tools = toolsOf(request);
  if (tools.length === 0) return { role: "assistant", content: text.trim() };

  // Left alone, the model may go on to invent the result as well.
  const [reply = ""] = text.trim().split(/\n+(?:Result|Answer|Question):/);
  const [, name = "", argument = ""] = reply.match(/^([\w-]+)(?::|$)(.*)$/s) ?? [];
  const tool = tools.find((candidate) => candidate.function.name === name);
  const looksLikeCall = tool !== undefined || /^[a-z]+(_[a-z]+)+:/.test(reply);
  if (!looksLikeCall) return { role: "assistant", content: reply.replace(ANSWER, "").trim() };

  const call: ToolCall = {
    id: `call_${request.messages.length}`,
    type: "function",
    function: { name, arguments: parseArguments(argument.trim(), tool) },
  };
  return { role: "assistant", content: null, tool_calls: [call] };
}

/** The part of an unfinished reply that is sure to be in its answer, however the model goes on. */
export function answerSoFar(text: string, request: ChatRequest): string {
  const markers = [ANSWER, "\nResult:", "\nQuestion:", "<think>", "</think>", ...[request.stop ?? []].flat()];
  const sure = beforeUnfinished(wholeCharacters(text), markers);
  const mayBeLabel = toolsOf(request).length > 0 && /^\s*[\w-]*\s*$/.test(sure);
  return mayBeLabel ? "" : (parseReply(sure, request).content ?? "");
}

/** A character that takes several tokens reads as U+FFFD until its last token comes. */
export function wholeCharacters(text: string): string {
  return text.replace(/\uFFFD+$/, "");
}

export function toolsOf(request: ChatRequest): ToolSchema[] {
  return request.tools?.filter((tool) => tool.type === "function") ?? [];
}

function prefill({ tool_choice: choice }: ChatRequest, tools: ToolSchema[]): string {
  if (choice === "none") return ANSWER;
  if (typeof choice === "object" && choice.type === "function") return `${choice.function.name}:`;
  // Only words put in its mouth can make it call a tool, so "required" has to pick one.
  return choice === "required" ? `${tools[0]?.function.name}:` : "";
}

function renderMessage(message: Message, tools: ToolSchema[]): PromptTurn {
  const { content } = message;
  const text = Array.isArray(content)
    ? content.map((part) => ("text" in part ? part.text : "")).join("\n")
    : (content ?? "");
  if (message.role === "system" || message.role === "developer") return { role: "system", text };
  if (message.role === "user") return { role: "user", text };
  if (message.role !== "assistant")
    return { role: "user", text: /^(Error|Result:)/m.test(text) ? text : `Result: ${text}` };
  const calls = message.tool_calls?.filter((call) => call.type === "function") ?? [];
  if (calls.length > 0) return { role: "assistant", text: calls.map((call) => renderCall(call, tools)).join("\n") };
  return { role: "assistant", text: tools.length > 0 ? `${ANSWER} ${text}` : text };
}

function renderCall({ function: call }: ToolCall, tools: ToolSchema[]): string {
  const sole = soleParameter(tools.find((tool) => tool.function.name === call.name)?.function.parameters);
  return `${call.name}: ${(sole && bareArgument(call.arguments, sole.name)) ?? call.arguments}`;
}

function bareArgument(json: string, name: string): string | undefined {
  try {
    const { [name]: value, ...others } = JSON.parse(json);
    return value === undefined || Object.keys(others).length > 0 ? undefined : [value].flat().join(", ");
  } catch {
    return undefined;
  }
}

/** A tool that needs just one text, or one list of texts, takes it bare: less for the model to write, and to get wrong. */
function soleParameter({
  required = [],
  properties = {},
}: WireSchema = {}): { name: string; isList: boolean } | undefined {
  const [name] = required;
  if (name === undefined || required.length > 1) return undefined;
  const { type, items } = properties[name] ?? {};
  return type === "string" || items?.type === "string" ? { name, isList: type === "array" } : undefined;
}

function parseArguments(text: string, tool: ToolSchema | undefined): string {
  const sole = soleParameter(tool?.function.parameters);
  if (!sole || text === "" || text.startsWith("{")) return text || "{}";
  const items = (): string[] => text.split(",").map((item) => item.replace(/^[\s["']+|[\s\]"']+$/g, ""));
  return JSON.stringify({ [sole.name]: sole.isList ? items() : text });
}

function signature(schema: WireSchema = {}): string {
  const sole = soleParameter(schema);
  return sole ? `<${sole.name}>` : typeText(schema);
}

/** A schema as one might write the type, in a fraction of the tokens of JSON Schema. */
function typeText(schema: WireSchema): string {
  const { type, enum: choices, anyOf, items, properties = {}, additionalProperties: others, required = [] } = schema;
  if (choices)
    return choices
      .filter((choice) => choice !== null)
      .map((choice) => JSON.stringify(choice))
      .join("|");
  if (anyOf) return anyOf.map(typeText).filter(Boolean).join("|");
  if (items) return `[${typeText(items)}]`;
  const types = [type ?? "any"].flat().filter((name) => name !== "null");
  if (!types.includes("object")) return types.join("|");
  const fields = Object.entries(properties).map(
    ([name, field]) => `"${name}"${required.includes(name) ? "" : "?"}: ${typeText(field)}`,
  );
  if (typeof others === "object") fields.push(`"<key>": ${typeText(others)}`);
  return `{${fields.join(", ")}}`;
}

/** Chat templates expect the speakers to alternate. */
function merge(turns: PromptTurn[]): PromptTurn[] {
  const merged: PromptTurn[] = [];
  for (const { role, text } of turns) {
    const last = merged.at(-1);
    if (last?.role === role) last.text += `\n\n${text}`;
    else merged.push({ role, text });
  }
  return merged;
}
