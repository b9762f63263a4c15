import pLimit from "p-limit";
import type { Model, Reply } from "../../../lib/types.js";
import { ModelError } from "../../../lib/types.js";
import { IN_PROCESS_URL, inProcess } from "../in-process.js";
import { createModel, type OnStatus } from "../model.js";
import { withoutThinking } from "../provider/reply.js";
import type { Recorder, Taken } from "../recording.js";
import type { NativeCall } from "./call-format.js";
import { sha256 } from "./download.js";
import { type Engine, loadEngine } from "./engine.js";
import type { Generation, Sampling, TokenLog } from "./generation.js";
import { answerSoFar, parseReply, renderPrompt } from "./protocol.js";
import { importRuntime } from "./runtime.js";
import type { Weights } from "./weights.js";

export interface EmbeddedOptions {
  record?: Recorder;
  onStatus?: OnStatus;
  /** With false, a request that needs a download fails with a message that says how to start it. */
  mayDownload?: boolean;
  /** By default 0. */
  temperature?: number;
}

/** Request fields that the embedded model takes beside OpenAI's. */
export interface EmbeddedFields {
  /** In llama.cpp's GBNF notation. It limits what the model writes, after any words that it is started with. */
  grammar?: string;
  /** Adds `tokens`, a `TokenLog`, to the response. */
  return_tokens?: boolean;
}

/** A model in this process may need minutes on a slow processor. */
const DEADLINE_MS = 600_000;
/** When SmolLM2 has not found the answer in four steps, further steps rarely help. */
const SMOLLM2 = { maxTokens: 200, limits: { maxSteps: 4, deadlineMs: DEADLINE_MS } };
const OWN_MODEL = { maxTokens: 1024, limits: { deadlineMs: DEADLINE_MS } };

/** A model that runs in this process. Nothing is loaded until a request has no recording. */
export function embeddedModel(
  weights: Weights,
  { record, onStatus = () => {}, mayDownload = true, temperature = 0 }: EmbeddedOptions = {},
): Model {
  const oneAtATime = pLimit(1);
  const { maxTokens, limits } = weights.isOwn ? OWN_MODEL : SMOLLM2;
  let engine: Engine | undefined;
  let fileHash: string | undefined;

  async function findFile(signal?: AbortSignal): Promise<string> {
    // A missing runtime should be found before the download, not after it.
    await importRuntime();
    if (!mayDownload && !(await weights.isHere())) {
      throw new ModelError(
        "needs_download",
        `This request has no recording, and answering it live means downloading ${weights.size ?? "the model"}. To go ahead, run \`npx plainloop download\` in a terminal. Or use a hosted model: see notes/models.md.`,
      );
    }
    return weights.path(onStatus, signal);
  }

  async function load(signal?: AbortSignal): Promise<Engine> {
    engine ??= await loadEngine(await findFile(signal), weights, (fraction) =>
      onStatus("Reading the prompt", fraction),
    );
    return engine;
  }

  async function hashOfFile(signal?: AbortSignal): Promise<string> {
    fileHash ??= await sha256(await findFile(signal));
    return fileHash;
  }

  const fetch = inProcess(async (request, signal, onContent) => {
    const prompt = renderPrompt(request);
    const { grammar, return_tokens } = request as EmbeddedFields;
    const sampling: Sampling = {
      temperature: request.temperature ?? 0,
      seed: request.seed ?? 0,
      maxTokens: request.max_completion_tokens ?? request.max_tokens ?? maxTokens,
      stop: [request.stop ?? []].flat(),
      // Fields that are undefined are no part of a recording's key.
      grammar: grammar || undefined,
      returnTokens: return_tokens ? true : undefined,
    };
    const replyIn = (text: string): string => prompt.prefill + withoutThinking(text);
    const onText = onContent && ((text: string): void => onContent(answerSoFar(replyIn(text), request)));
    const live = (): Promise<Generation> =>
      oneAtATime(async () => {
        const generate = await load(signal);
        const chat = grammar || return_tokens ? undefined : generate.chat;
        return chat ? chat(request, sampling, signal, onContent) : generate(prompt, sampling, signal, onText);
      });
    // A model's own format shows it more of the tools than `prompt` holds.
    const asked = weights.isOwn ? [request.messages, request.tools, request.tool_choice] : prompt;
    const source = record && weights.isOwn ? await oneAtATime(() => hashOfFile(signal)) : undefined;
    // Recording below the protocol means that the protocol, too, really runs on replay.
    const taken: Partial<Taken<Generation>> & { reply: Generation } = record
      ? await record({ weights: weights.name, prompt: asked, sampling }, live, source)
      : { reply: await live() };
    const { text, calls, cutOff, confidence, tokens, ...usage } = taken.reply;
    if (tokens && onText && taken.recordedAt) replayStream(tokens, text, onText);
    return {
      message: calls ? nativeMessage(text, calls, request.messages.length) : parseReply(replyIn(text), request),
      usage,
      cutOff,
      confidence,
      fields: tokens && { tokens },
      ms: taken.ms,
      recordedAt: taken.recordedAt,
    };
  });

  const created = createModel({
    name: weights.name,
    provider: "embedded",
    id: weights.name,
    settings: { temperature, max_tokens: maxTokens },
    baseURL: IN_PROCESS_URL,
    fetch,
  });
  const model = { ...created, limits, minConfidence: weights.adapter?.minConfidence };
  // Downloading and loading happen before a question's clock starts. A replay may never need them.
  return record ? model : { ...model, ready: async (signal) => void (await oneAtATime(() => load(signal))) };
}

function nativeMessage(text: string, calls: NativeCall[], turn: number): Reply["message"] {
  if (calls.length === 0) return { role: "assistant", content: text };
  const tool_calls = calls.map((call, index) => ({
    id: `call_${turn}_${index}`,
    type: "function" as const,
    function: call,
  }));
  return { role: "assistant", content: text || null, tool_calls };
}

/** A recording that kept its tokens is streamed as it was written. `text` ends before any stop sequence. */
function replayStream({ reply }: TokenLog, text: string, onText: (text: string) => void): void {
  let soFar = "";
  for (const [, piece] of reply) {
    soFar += piece;
    if (text.startsWith(soFar)) onText(soFar);
  }
}
