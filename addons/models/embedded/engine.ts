import type { LlamaContextSequence, LlamaGrammarEvaluationState, Token } from "node-llama-cpp";
import { ModelError } from "../../../lib/types.js";
import { SMALLEST_CAP } from "../provider/fit.js";
import type { Generation, OnText, Sampling, TokenLog } from "./generation.js";
import { type NativeChat, nativeChat, type ReadPrompt } from "./native-chat.js";
import { savedPrefixes } from "./prefixes.js";
import { type Prompt, wholeCharacters } from "./protocol.js";
import { importRuntime } from "./runtime.js";
import { chatTemplate } from "./template.js";
import type { Weights } from "./weights.js";

type Generate = (prompt: Prompt, sampling: Sampling, signal?: AbortSignal, onText?: OnText) => Promise<Generation>;

/** It has `chat` when the model is the user's own, and was trained to call tools. */
export type Engine = Generate & { chat?: NativeChat };

/** A context takes up to 130 kB a token, so a model that was trained on more gets more only on request. */
const CONTEXT_TOKENS = 16_384;
const SMOLLM2_CONTEXT_TOKENS = 8192;

/** The prompt is read in pieces, so that a cancelled request stops within seconds. */
const PIECE_TOKENS = 64;

/** Loads a GGUF file into llama.cpp. The function it gives takes one request at a time. */
export async function loadEngine(
  modelPath: string,
  { adapter, isOwn }: Pick<Weights, "adapter" | "isOwn">,
  onReading: (fraction: number) => void,
): Promise<Engine> {
  const runtime = await importRuntime();
  const { getLlama, InputLookupTokenPredictor, LlamaLogLevel } = runtime;
  const llama = await getLlama({ build: "never", logLevel: LlamaLogLevel.error });
  // The default of at least four threads makes a two-core machine many times slower.
  llama.maxThreads = Number(process.env.PLAINLOOP_THREADS) || llama.cpuMathCores;
  const wanted = isOwn ? Number(process.env.PLAINLOOP_CONTEXT_LENGTH) || CONTEXT_TOKENS : SMOLLM2_CONTEXT_TOKENS;
  // Left alone, the layers can fill a small GPU and leave no room for the context.
  const model = await llama.loadModel({ modelPath, gpuLayers: { fitContext: { contextSize: wanted } } });
  const context = await model.createContext({
    contextSize: Math.min(wanted, model.trainContextSize),
    // On a CPU, flash attention is much the slower way to add a few tokens to a long prompt.
    flashAttention: llama.gpu ? "auto" : false,
    lora: adapter?.path,
  });
  // A reply mostly copies names and figures from the prompt, so guessing the next tokens from there often saves a pass.
  const tokenPredictor = new InputLookupTokenPredictor({
    patternLength: { min: 2, max: 6 },
    predictionLength: { max: 3 },
  });
  const sequence = context.getSequence({ tokenPredictor });
  const prefixes = savedPrefixes(sequence, modelPath, adapter?.hash);
  let tokensOf: ((prompt: Prompt) => Token[]) | undefined;

  const readPrompt: ReadPrompt = async (tokens, maxTokens, signal) => {
    // A model with a short context gets a lower cap before it gets an error.
    const room = context.contextSize - tokens.length;
    if (room < (isOwn ? Math.min(maxTokens, SMALLEST_CAP) : maxTokens)) {
      throw new ModelError(
        "context_length_exceeded",
        `The prompt has ${tokens.length} tokens; the model's context holds ${context.contextSize}.`,
      );
    }

    // All but the last token are read here, starting from where they part with what was read before.
    const head = tokens.slice(0, -1);
    await prefixes.restoreBest(head);
    await sequence.adaptStateToTokens(head, false);
    const reused = sequence.nextTokenIndex;
    for (let at = reused; at < head.length; at += PIECE_TOKENS) {
      signal?.throwIfAborted();
      await sequence.evaluateWithoutGeneratingNewTokens(head.slice(at, at + PIECE_TOKENS));
      if (head.length - reused > 4 * PIECE_TOKENS)
        onReading((sequence.nextTokenIndex - reused) / (head.length - reused));
    }
    await prefixes.saveIfCostly(head.length - reused);
    return { reused, maxTokens: Math.min(maxTokens, room) };
  };

  const generate: Generate = async (prompt, sampling, signal, onText) => {
    tokensOf ??= await chatTemplate(model);
    const started = performance.now();
    const grammar = sampling.grammar && (await llama.createGrammar({ grammar: sampling.grammar }));
    const tokens = tokensOf(prompt);
    const { reused, maxTokens } = await readPrompt(tokens, sampling.maxTokens, signal);
    tokenPredictor.updateInputTokens(tokens);
    const allowed = grammar ? new runtime.LlamaGrammarEvaluationState({ model, grammar }) : undefined;
    const { reply, ...written } = await write(
      sequence,
      tokens.slice(-1),
      { ...sampling, maxTokens },
      {
        allowed,
        started,
        signal,
        onText,
      },
    );
    const generation = { inputTokens: tokens.length, ...written };
    if (!sampling.returnTokens) return generation;
    return { ...generation, tokens: { prompt: tokens.map((id) => [id, model.detokenize([id], true)]), reused, reply } };
  };
  // An adapter is trained on the format of protocol.ts.
  return Object.assign(generate, { chat: isOwn && !adapter ? nativeChat(runtime, sequence, readPrompt) : undefined });
}

interface Writing {
  allowed?: LlamaGrammarEvaluationState;
  started: number;
  signal?: AbortSignal;
  onText?: OnText;
}

async function write(
  sequence: LlamaContextSequence,
  last: Token[],
  { temperature, seed, maxTokens, stop }: Sampling,
  { allowed, started, signal, onText }: Writing,
): Promise<Omit<Generation, "inputTokens"> & Pick<TokenLog, "reply">> {
  const written: Token[] = [];
  const reply: TokenLog["reply"] = [];
  let text = "";
  let confidence = 1;
  const options = { temperature, seed, grammarEvaluationState: allowed, yieldEogToken: true };
  for await (const { token, confidence: probability } of sequence.evaluateWithMetadata(
    last,
    { confidence: true },
    options,
  )) {
    signal?.throwIfAborted();
    // Choosing to stop counts too, as a query may lack its last condition.
    confidence *= probability;
    if (sequence.model.isEogToken(token)) break;
    written.push(token);
    const before = wholeCharacters(text);
    text = sequence.model.detokenize(written, false, last);
    reply.push([token, wholeCharacters(text).slice(before.length), Math.round(performance.now() - started)]);
    const end = stop.find((marker) => text.includes(marker));
    if (end) text = text.slice(0, text.indexOf(end));
    if (end || written.length >= maxTokens) break;
    onText?.(text);
  }
  return { text, outputTokens: written.length, cutOff: written.length >= maxTokens, confidence, reply };
}
