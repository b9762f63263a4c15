import pLimit from "p-limit";
import type { Model } from "../../../lib/types.js";
import { ModelError } from "../../../lib/types.js";
import { IN_PROCESS_URL, inProcess } from "../in-process.js";
import { createModel, type OnStatus } from "../model.js";
import { withoutThinking } from "../provider/reply.js";
import type { Recorder, Taken } from "../recording.js";
import { type Generate, type Generation, loadEngine, type Sampling } from "./engine.js";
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
    generate ??= await loadEngine(await weights.path(onStatus, signal), (fraction) =>
      onStatus("Reading the prompt", fraction),
    );
    return generate;
  }

  const fetch = inProcess(async (request, signal, onContent) => {
    const prompt = renderPrompt(request);
    const sampling: Sampling = {
      temperature: request.temperature ?? SETTINGS.temperature,
      seed: request.seed ?? 0,
      maxTokens: request.max_completion_tokens ?? request.max_tokens ?? SETTINGS.max_tokens,
      stop: [request.stop ?? []].flat(),
    };
    const replyIn = (text: string): string => prompt.prefill + withoutThinking(text);
    const onText = onContent && ((text: string): void => onContent(answerSoFar(replyIn(text), request)));
    const live = (): Promise<Generation> =>
      oneAtATime(async () => (await load(signal))(prompt, sampling, signal, onText));
    // Recording below the adapter means that the adapter, too, really runs on replay.
    const taken: Partial<Taken<Generation>> & { reply: Generation } = record
      ? await record({ weights: weights.name, prompt, sampling }, live)
      : { reply: await live() };
    const { text, cutOff, ...usage } = taken.reply;
    return {
      message: parseReply(replyIn(text), request),
      usage,
      cutOff,
      ms: taken.ms,
      recordedAt: taken.recordedAt,
    };
  });

  const model = createModel({
    name: weights.name,
    provider: "embedded",
    id: weights.name,
    settings: { ...SETTINGS, temperature },
    baseURL: IN_PROCESS_URL,
    fetch,
  });
  // Downloading and loading happen before a question's clock starts. A replay may never need them.
  return record ? model : { ...model, ready: async (signal) => void (await oneAtATime(() => load(signal))) };
}
