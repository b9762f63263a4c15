// The notebooks' model, and the banner that describes it.
import { join, relative } from "node:path";
import { type Model, ModelError } from "../../lib/types.js";
import { showCode } from "../display/index.js";
import { chooseModel } from "../models/choose.js";
import { type Recorder, recorder } from "../models/recording.js";
import { ROOT } from "../storage/revision.js";
import { reportFailures } from "./notice.js";
import { BASE_MODEL, NOTEBOOK_MODEL, ownFolder, PUBLISHED, SETTINGS } from "./settings.js";

/** A field, so that a copy such as `{ ...model }` keeps it. */
const ORIGIN = Symbol("where the replies come from");
type Described = Model & { [ORIGIN]?: string };

const REPLAYED = "replayed from recordings";
const LIVE = "live.\nIts replies are saved. A repeated request is replayed, and a notice says when that begins";

const WITH_RECORDINGS = [NOTEBOOK_MODEL, BASE_MODEL, "embedded:360m"];
const PUBLISHED_REPLIES = join(PUBLISHED, "recordings.jsonl");
const OWN_REPLIES = join(ROOT, ".plainloop", "recordings.jsonl");
const envFile = join(ROOT, ".env");

let onlyPublished = true;

/** Whether every reply so far has come from the published recordings. */
export function usedOnlyPublishedReplies(): boolean {
  return onlyPublished;
}

/**
 * With no name, the course's model: the published recordings, whatever keys are set, or else the one from `--model`.
 * With a name, always the model of that name.
 *
 * @example
 * await courseModel("groq:openai/gpt-oss-120b")
 */
export async function courseModel(name?: string, options: { baseURL?: string } = {}): Promise<Model> {
  const isFromFlag = name === undefined && SETTINGS.model !== undefined;
  const chosen = name ?? SETTINGS.model ?? NOTEBOOK_MODEL;
  const baseURL = options.baseURL ?? (isFromFlag ? SETTINGS.baseURL : undefined);
  const isLive = isFromFlag || SETTINGS.isLive;
  if (name !== undefined && name === SETTINGS.model) {
    showCode(`This cell asks for ${name}, which is also the model from --model. The two are the same model.`, "text");
  }

  const replays = !isLive && !baseURL && WITH_RECORDINGS.includes(chosen);
  const path = isLive ? join(ownFolder(chosen), "recordings.jsonl") : OWN_REPLIES;
  const saved = isLive ? recorder({ path }) : publishedFirst();
  const record = replays ? saved : announcingReplay(saved, path);
  const model = await chooseModel({ model: chosen, baseURL, envFile, record, mayDownload: SETTINGS.isRecording });
  reportFailures(model, chosen);
  if (!replays) onlyPublished = false;
  return described(model, replays ? `${REPLAYED}.\nA request that has no recording needs the live model` : LIVE);
}

/** The course's model before it was trained, for a lesson about its mistakes. `--model` replaces this one too. */
export function baseModel(): Promise<Model> {
  return courseModel(SETTINGS.model ? undefined : BASE_MODEL);
}

/** Says which model this is, and where its replies come from. */
export function showModel(model: Model): void {
  const origin = (model as Described)[ORIGIN] ?? (model.name === "scripted" ? "not a real model" : "live");
  showCode(`Model: ${model.name}, ${origin}.`, "text");
}

function described(model: Model, origin: string): Described {
  return { ...model, [ORIGIN]: origin };
}

/** For a model that is shown as live: says so at the first reply that is not. */
function announcingReplay(record: Recorder, path: string): Recorder {
  let isSaid = false;
  return async (request, live, source) => {
    const taken = await record(request, live, source);
    if (taken.recordedAt !== undefined && !isSaid) {
      isSaid = true;
      showCode(
        `From here on, some replies are replayed, not live.\nTo ask again, delete ${relative(ROOT, path)}.`,
        "text",
      );
    }
    return taken;
  };
}

/** Replays a published reply if there is one. A new reply is published only by `npm run record`. */
function publishedFirst(): Recorder {
  const replayOnly = SETTINGS.isCi;
  if (SETTINGS.isRecording)
    return recorder({ path: PUBLISHED_REPLIES, alsoFrom: OWN_REPLIES, collect: true, replayOnly });
  const published = recorder({ path: PUBLISHED_REPLIES, replayOnly: true });
  const own = recorder({ path: OWN_REPLIES, replayOnly });
  return (request, live, source) =>
    published(request, live, source).catch((error) => {
      if (!(error instanceof ModelError)) throw error;
      onlyPublished = false;
      return own(request, live, source);
    });
}
