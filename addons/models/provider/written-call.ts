import { fieldsOf, isObject, parseJson } from "./json.js";

/** A call before it has an id. */
export interface WrittenCall {
  name: string;
  arguments: unknown;
}

const MISTRAL_CALL = "[TOOL_CALLS]";
/** A Python list of calls, as Llama and LFM models write it. */
const PYTHON_CALL = /^\[([\w.-]+)\(((?:\w+\s*=.*)?)\)\]$/s;
const PYTHON_PART = /"(?:[^"\\]|\\.)*"|'((?:[^'\\]|\\.)*)'|(\w+)\s*=|True|False|None/gs;
const PYTHON_WORDS: Record<string, string> = { True: "true", False: "false", None: "null" };

/** gpt-oss can leave its channel marker or its namespace on a name. */
export function cleanName(name: string): string {
  return (name.split("<|")[0] ?? "").trim().replace(/^functions\./, "");
}

/** The calls in a text that is nothing but calls. A text with anything else in it has none: it may be a quotation. */
export function writtenCalls(text: string): WrittenCall[] {
  const whole = text.trim();
  if (whole.startsWith(MISTRAL_CALL)) return allOrNone(whole.split(MISTRAL_CALL).slice(1).flatMap(fromMistral));
  if (PYTHON_CALL.test(whole)) return allOrNone([fromPython(whole)]);
  const blocks = whole.startsWith("<tool_call>") ? whole.split(/(?<=<\/tool_call>)\s*(?=<tool_call>)/) : [whole];
  const calls = blocks.map((block) => {
    const inner = (block.match(/^<tool_call>(.*)<\/tool_call>$/s) ?? block.match(/^```(?:json)?(.*)```$/s))?.[1];
    return fromJson((inner ?? block).trim()) ?? fromMarkup((inner ?? block).trim());
  });
  return allOrNone(calls);
}

function allOrNone(calls: (WrittenCall | undefined)[]): WrittenCall[] {
  return calls.every((call) => call !== undefined) ? calls : [];
}

/** Whether a text holds an attempt at a call, and so is no answer. */
export function mentionsCall(text: string): boolean {
  const marker = /<tool_call>|<function=|\[TOOL_CALLS\]|\{\s*"name"\s*:\s*"[^"]+"\s*,\s*"arguments"\s*:/;
  return marker.test(text) || PYTHON_CALL.test(text.trim());
}

function fromJson(text: string): WrittenCall | undefined {
  const { name, arguments: args, parameters } = fieldsOf(parseJson(text));
  if (typeof name !== "string" || (args === undefined && parameters === undefined)) return undefined;
  return { name: cleanName(name), arguments: args ?? parameters };
}

/** `name[ARGS]{…}`, or from older models a JSON list of calls. */
function fromMistral(text: string): (WrittenCall | undefined)[] {
  const list = parseJson(text);
  if (Array.isArray(list)) return list.map((call) => fromJson(JSON.stringify(call)));
  const [, name = "", json = ""] = text.match(/^\s*([\w.-]+)(?:\[CALL_ID\]\w+)?\[ARGS\](.*)$/s) ?? [];
  const args = parseJson(json);
  return [isObject(args) ? { name, arguments: args } : undefined];
}

/** `[name(key="value")]`. The arguments are rewritten as JSON, never evaluated. */
function fromPython(text: string): WrittenCall | undefined {
  const [, name = "", written = ""] = text.match(PYTHON_CALL) ?? [];
  const json = written.replace(PYTHON_PART, (part, quoted?: string, key?: string) => {
    if (key) return `"${key}":`;
    if (quoted === undefined) return PYTHON_WORDS[part] ?? part;
    return `"${quoted.replace(/\\.|"/gs, (sign) => (sign === "\\'" ? "'" : sign === '"' ? '\\"' : sign))}"`;
  });
  const args = parseJson(`{${json}}`);
  return isObject(args) ? { name, arguments: args } : undefined;
}

/** `<function=name>{…}</function>` with its brackets in any of the usual places, or with `<parameter=key>` tags. */
function fromMarkup(text: string): WrittenCall | undefined {
  const [, name, rest = ""] = text.match(/^<function=([\w.-]+)>?(.*?)(?:<\/function>|>)$/s) ?? [];
  if (name === undefined) return undefined;
  const tags = /<parameter=([\w-]+)>\n?(.*?)\n?<\/parameter>/gs;
  const args =
    rest.replace(tags, "").trim() === ""
      ? Object.fromEntries([...rest.matchAll(tags)].map(([, key, value]) => [key, value]))
      : parseJson(rest.replace(/>$/, ""));
  return isObject(args) ? { name: cleanName(name), arguments: args } : undefined;
}
