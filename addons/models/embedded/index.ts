import pLimit from "p-limit";
import type { Model } from "../../../lib/types.js";
import { ModelError } from "../../../lib/types.js";
import { IN_PROCESS_URL, inProcess } from "../in-process.js";
import { createModel, type OnStatus } from "../model.js";
import { withoutThinking } from "../provider/reply.js";
import type { Recorder, Taken } from "../recording.js";
import { type Generate, type Generation, loadEngine, type Sampling, type TokenLog } from "./engine.js";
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

const SETTINGS = { temperature: 0, max_tokens: 200 };

/** A model that runs in this process. Nothing is loaded until a request has no recording. */
export function embeddedModel(
  weights: Weights,
  { record, onStatus = () => {}, mayDownload = true, temperature = SETTINGS.temperature }: EmbeddedOptions = {},
): Model {
  const oneAtATime = pLimit(1);
  let generate: Generate | undefined;

  async function load(signal?: AbortSignal): Promise<Generate> {
    // A missing runtime should be found before the download, not after it.
    await importRuntime();
    const size = mayDownload || generate ? undefined : await weights.pendingDownload();
    if (size) {
      throw new ModelError(
        "needs_download",
        `This request has no recording, and answering it live means downloading ${size}. To go ahead, run \`npx plainloop download\` in a terminal. Or use a hosted model: see notes/models.md.`,
      );
    }
    generate ??= await loadEngine(await weights.path(onStatus, signal), weights.adapter, (fraction) =>
      onStatus("Reading the prompt", fraction),
    );
    return generate;
  }

  const fetch = inProcess(async (request, signal, onContent) => {
    const prompt = renderPrompt(request);
    const { grammar, return_tokens } = request as EmbeddedFields;
    const sampling: Sampling = {
      temperature: request.temperature ?? SETTINGS.temperature,
      seed: request.seed ?? 0,
      maxTokens: request.max_completion_tokens ?? request.max_tokens ?? SETTINGS.max_tokens,
      stop: [request.stop ?? []].flat(),
      // Fields that are undefined are no part of a recording's key.
      grammar: grammar || undefined,
      returnTokens: return_tokens ? true : undefined,
    };
    const replyIn = (text: string): string => prompt.prefill + withoutThinking(text);
    const onText = onContent && ((text: string): void => onContent(answerSoFar(replyIn(text), request)));
    const live = (): Promise<Generation> =>
      oneAtATime(async () => (await load(signal))(prompt, sampling, signal, onText));
    // Recording below the protocol means that the protocol, too, really runs on replay.
    const taken: Partial<Taken<Generation>> & { reply: Generation } = record
      ? await record({ weights: weights.name, prompt, sampling }, live)
      : { reply: await live() };
    const { text, cutOff, confidence, tokens, ...usage } = taken.reply;
    if (tokens && onText && taken.recordedAt) replayStream(tokens, text, onText);
    return {
      message: parseReply(replyIn(text), request),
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
    settings: { ...SETTINGS, temperature },
    baseURL: IN_PROCESS_URL,
    fetch,
  });
  const model = { ...created, minConfidence: weights.adapter?.minConfidence };
  // Downloading and loading happen before a question's clock starts. A replay may never need them.
  return record ? model : { ...model, ready: async (signal) => void (await oneAtATime(() => load(signal))) };
}

/** A recording that kept its tokens is streamed as it was written. `text` ends before any stop sequence. */
function replayStream({ reply }: TokenLog, text: string, onText: (text: string) => void): void {
  let soFar = "";
  for (const [, piece] of reply) {
    soFar += piece;
    if (text.startsWith(soFar)) onText(soFar);
  }
}
