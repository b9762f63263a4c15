// The format in which a model was trained to call tools, as its chat template shows it.
import type {
  ChatHistoryItem,
  ChatModelFunctionCall,
  ChatModelFunctions,
  ChatWrapper,
  LlamaChatResponse,
  LlamaModel,
} from "node-llama-cpp";
import type { Message, ToolCall } from "../../../lib/types.js";
import type { ChatRequest } from "../in-process.js";
import { callsOf } from "../provider/history.js";
import { parseJson } from "../provider/json.js";
import { contentText } from "../provider/reply.js";
import { writtenCalls } from "../provider/written-call.js";
import { toolsOf } from "./protocol.js";
import type { Runtime } from "./runtime.js";

export type NativeCall = ToolCall["function"];
type Response = Pick<LlamaChatResponse<ChatModelFunctions>, "response" | "functionCalls">;

/** One request, in the terms of node-llama-cpp's `LlamaChat`. */
export interface NativeTurn {
  wrapper: ChatWrapper;
  history: ChatHistoryItem[];
  /** The calls that the runtime watches for. */
  functions?: ChatModelFunctions;
  read(response: Response): { text: string; calls: NativeCall[] };
}

export type CallFormat = (request: ChatRequest) => NativeTurn;

export const CALL_TAG = "<tool_call>";
export const RESULT_TAG = "<tool_response>";

/** On a processor, thinking takes minutes a step and can use up the output cap. gpt-oss can only think less. */
const LITTLE_THINKING = {
  jinjaTemplate: { reasoning: false },
  gemma4: { reasoning: false },
  qwen: { thoughts: "discourage" },
  harmony: { reasoningEffort: "low" },
  seed: { thinkingBudget: 0 },
} as const;

/** Undefined for a model whose template has no tools. */
export function callFormat(runtime: Runtime, model: LlamaModel): CallFormat | undefined {
  const template = model.fileInfo.metadata.tokenizer.chat_template ?? "";
  if (!/\btools\b/.test(template)) return undefined;
  const wrapper = runtime.resolveChatWrapper(model, { customWrapperSettings: LITTLE_THINKING });
  const knowsCalls = wrapper.settings.functions !== runtime.ChatWrapper.defaultSettings.functions;
  if (knowsCalls) return (request) => asFunctions(runtime, wrapper, request);
  if (!template.includes(CALL_TAG)) return undefined;
  // The runtime's Jinja has no `string` filter for objects.
  const supported = template.replace(/(?<=\btool\s*\|\s*)string\b/g, "tojson");
  return (request) => {
    const tools = toolsOf(request);
    const options = { template: supported, tokenizer: model.tokenizer, reasoning: false };
    const additionalRenderParameters = tools.length > 0 ? { tools } : undefined;
    return asTags(new runtime.JinjaTemplateChatWrapper({ ...options, additionalRenderParameters }), request);
  };
}

/** The runtime knows how this model writes a call, and reads it as it is written. */
function asFunctions({ LlamaText }: Runtime, wrapper: ChatWrapper, request: ChatRequest): NativeTurn {
  const tools = toolsOf(request).map((tool) => tool.function);
  const byName = (entry: (tool: (typeof tools)[number]) => object): ChatModelFunctions | undefined =>
    tools.length > 0 ? Object.fromEntries(tools.map((tool) => [tool.name, entry(tool)])) : undefined;
  // The runtime's grammar would make every field required, and any `anyOf` null. So the model is shown the real
  // schemas but held only to a JSON object, which the loop then checks as it does any other model's.
  const functions = byName(() => ({ params: { type: "object", additionalProperties: true } }));
  const availableFunctions = byName(({ description, parameters = { type: "object" } }) => ({
    description,
    params: JSON.parse(JSON.stringify(parameters).replaceAll('"anyOf":', '"oneOf":')),
  }));
  const showingSchemas: ChatWrapper = Object.create(wrapper);
  showingSchemas.generateContextState = (state) => wrapper.generateContextState({ ...state, availableFunctions });

  function read({ response, functionCalls = [] }: Response): ReturnType<NativeTurn["read"]> {
    const { prefix, paramsPrefix, suffix } = wrapper.settings.functions.call;
    // The arguments are cut from the call's text, as parsing them would round a long id.
    const calls = functionCalls.map(({ functionName: name, raw }) => {
      const sizeOf = (...parts: (typeof prefix)[]): number =>
        LlamaText(parts).toString().replaceAll("{{functionName}}", name).length;
      const written = LlamaText.fromJSON(raw).toString();
      return { name, arguments: written.slice(sizeOf(prefix, name, paramsPrefix), written.length - sizeOf(suffix)) };
    });
    return { text: response, calls };
  }

  const history = historyOf(request.messages, (call, index, result) => [
    { type: "model", response: [functionCall(call, index, result)] },
  ]);
  return { wrapper: showingSchemas, history, functions, read };
}

function functionCall({ name, arguments: args }: NativeCall, index: number, result: string): ChatModelFunctionCall {
  const params = parseJson(args) ?? {};
  return { type: "functionCall", name, params, result: parseJson(result) ?? result, startsNewChunk: index === 0 };
}

/** A template such as SmolLM3's lists the tools and asks for calls in tags, but has no place for past calls. */
function asTags(wrapper: ChatWrapper, request: ChatRequest): NativeTurn {
  const history = historyOf(request.messages, ({ name, arguments: args }, _, result) => [
    { type: "model", response: [`${CALL_TAG}\n{"name": "${name}", "arguments": ${args}}\n</tool_call>`] },
    { type: "user", text: `${RESULT_TAG}\n${result}\n</tool_response>` },
  ]);
  const prefill = request.tool_choice === "required" ? CALL_TAG : "";
  if (prefill) history.splice(-1, 1, { type: "model", response: [prefill] });

  function read({ response }: Response): ReturnType<NativeTurn["read"]> {
    const text = (prefill + response).trim();
    const start = toolsOf(request).length > 0 ? text.indexOf(CALL_TAG) : -1;
    const written = start === -1 ? [] : writtenCalls(text.slice(start).replace(/(<\/tool_call>)?$/, "</tool_call>"));
    const calls = written.map(({ name, arguments: args }) => ({ name, arguments: JSON.stringify(args) }));
    // A call that cannot be read stays in the text, and the model is then asked again.
    return { text: calls.length > 0 ? text.slice(0, start) : text, calls };
  }

  return { wrapper, history, read };
}

type PastCall = (call: NativeCall, index: number, result: string) => ChatHistoryItem[];

/** The conversation, ending in the model's open turn. All that the model does between two user turns is one item. */
function historyOf(messages: Message[], pastCall: PastCall): ChatHistoryItem[] {
  const items = messages.flatMap((message, at): ChatHistoryItem[] => {
    const text = contentText(message.content);
    if (message.role === "tool") return [];
    if (message.role !== "assistant") return [{ type: message.role === "user" ? "user" : "system", text }];
    const resultOf = (id: string): string =>
      contentText(messages.slice(at).find((later) => later.role === "tool" && later.tool_call_id === id)?.content);
    const calls = callsOf(message).flatMap((call, index) => pastCall(call.function, index, resultOf(call.id)));
    return [{ type: "model", response: text ? [text] : [] }, ...calls];
  });
  const history: ChatHistoryItem[] = [];
  for (const item of [...items, { type: "model", response: [] } satisfies ChatHistoryItem]) {
    const last = history.at(-1);
    if (last?.type === "model" && item.type === "model") last.response.push(...item.response);
    else history.push(item);
  }
  return history;
}
