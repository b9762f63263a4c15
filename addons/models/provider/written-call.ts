import { fieldsOf, isObject, parseJson } from "./json.js";

/** A call before it has an id. */
export interface WrittenCall {
  name: string;
  arguments: unknown;
}

/** gpt-oss can leave its channel marker or its namespace on a name. */
export function cleanName(name: string): string {
  return (name.split("<|")[0] ?? "").trim().replace(/^functions\./, "");
}

/** The calls in a text that is nothing but calls. A text with anything else in it has none: it may be a quotation. */
export function writtenCalls(text: string): WrittenCall[] {
  const whole = text.trim();
  const blocks = whole.startsWith("<tool_call>") ? whole.split(/(?<=<\/tool_call>)\s*(?=<tool_call>)/) : [whole];
  const calls = blocks.map((block) => {
    const inner = (block.match(/^<tool_call>(.*)<\/tool_call>$/s) ?? block.match(/^```(?:json)?(.*)```$/s))?.[1];
    return fromJson((inner ?? block).trim()) ?? fromMarkup((inner ?? block).trim());
  });
  return calls.every((call) => call !== undefined) ? calls : [];
}

/** Whether a text holds an attempt at a call, and so is no answer. */
export function mentionsCall(text: string): boolean {
  return /<tool_call>|<function=|\{\s*"name"\s*:\s*"[^"]+"\s*,\s*"arguments"\s*:/.test(text);
}

function fromJson(text: string): WrittenCall | undefined {
  const { name, arguments: args, parameters } = fieldsOf(parseJson(text));
  if (typeof name !== "string" || (args === undefined && parameters === undefined)) return undefined;
  return { name: cleanName(name), arguments: args ?? parameters };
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
