import type { LlamaContextSequence, Token } from "node-llama-cpp";
import type { ChatRequest } from "../in-process.js";
import { beforeUnfinished } from "../provider/shown-text.js";
import { CALL_TAG, callFormat, RESULT_TAG } from "./call-format.js";
import type { Generation, OnText, Sampling } from "./generation.js";
import type { Runtime } from "./runtime.js";

export type NativeChat = (
  request: ChatRequest,
  sampling: Sampling,
  signal?: AbortSignal,
  onText?: OnText,
) => Promise<Generation>;

/** Checks that a prompt fits, and evaluates the part of it that is new. It gives the output cap that fits beside it. */
export type ReadPrompt = (
  tokens: Token[],
  maxTokens: number,
  signal?: AbortSignal,
) => Promise<{ reused: number; maxTokens: number }>;

/** Answers in the model's own format for tool calls. Undefined for a model that has none. */
export function nativeChat(
  runtime: Runtime,
  sequence: LlamaContextSequence,
  readPrompt: ReadPrompt,
): NativeChat | undefined {
  const format = callFormat(runtime, sequence.model);
  if (!format) return undefined;

  return async (request, { temperature, seed, maxTokens: cap, stop }, signal, onText) => {
    const { wrapper, history, functions, read } = format(request);
    const tokens = wrapper
      .generateContextState({ chatHistory: history })
      .contextText.tokenize(sequence.model.tokenizer);
    const { maxTokens } = await readPrompt(tokens, cap, signal);

    let written = "";
    function onTextChunk(piece: string): void {
      written += piece;
      onText?.(beforeUnfinished(written.split(CALL_TAG)[0] ?? "", [CALL_TAG]).trim());
    }

    const chat = new runtime.LlamaChat({ contextSequence: sequence, chatWrapper: wrapper });
    const response = await chat
      .generateResponse(history, {
        ...{ functions, temperature, seed, maxTokens, signal },
        onTextChunk: request.tool_choice === "required" ? undefined : onTextChunk,
        // Left alone, the model may go on to invent the result.
        customStopTriggers: [...stop, RESULT_TAG],
        // Queries and answers must repeat names and figures.
        repeatPenalty: false,
        budgets: { thoughtTokens: maxTokens / 2 },
        // The prompt is known to fit, and none of it may be dropped to make room.
        contextShift: { size: 1 },
      })
      .finally(() => chat.dispose());
    const { text, calls } = read(response);
    const outputTokens = Math.max(0, sequence.nextTokenIndex - tokens.length);
    const cutOff = response.metadata.stopReason === "maxTokens";
    return { text: text.trim(), calls, inputTokens: tokens.length, outputTokens, cutOff };
  };
}
