// When a notebook's model cannot answer at all, the cell ends with one short notice, whatever catches the error.
import type { EventEmitter } from "node:events";
import type { Model } from "../../lib/types.js";
import { findWeights } from "../models/embedded/weights.js";
import type { Fetch } from "../models/model.js";
import { type Failure, toModelError } from "../models/provider/failure.js";
import { SETTINGS } from "./settings.js";

/** Failures that every later request would meet too. */
const LASTING = ["not_recorded", "needs_download", "no_runtime", "unknown_model", "auth", "blocked", "quota"];

const STOPPED = "The model could not answer, so this cell stopped.";

const OTHER_MODELS = `- Stop JupyterLab, and start it with a hosted model (its key goes in
  .env) or with your own server:
    npm run lab -- --model groq:openai/gpt-oss-120b
    npm run lab -- --model NAME --base-url URL`;

/** Makes the model report a lasting failure to the kernel (scripts/notebooks/launch.cjs). It still fails as before. */
export function reportFailures(model: Model, name: string): void {
  // Every request passes through here, whether it comes from `model.complete` or from `model.client`.
  const client = model.client as unknown as { fetch: Fetch };
  const send = client.fetch;
  let hasAnswered = false;
  client.fetch = async (url, init) => {
    const response = await send(url, init);
    hasAnswered ||= response.ok;
    if (response.headers.get("x-should-retry") !== "false") return response;
    const { failure } = ((await response.clone().json()) as { error: { failure: Failure } }).error;
    // A repair may still cure it.
    if (failure.fault === "refused_parameter") return response;
    if (LASTING.includes(failure.kind) || (failure.kind === "unreachable" && !hasAnswered)) {
      (process as EventEmitter).emit("plainloop:notice", noticeText(failure, model, name));
    }
    return response;
  };
}

function noticeText(failure: Failure, model: Model, name: string): string {
  const { message } = toModelError(failure, model.name);
  if (failure.kind === "auth")
    return `${STOPPED}\n${message}\nCorrect the key in .env, then run the notebook again from the top.`;
  if (failure.kind !== "not_recorded" && failure.kind !== "needs_download") {
    return `${STOPPED}\n${message}`;
  }
  const size = failure.kind === "needs_download" && findWeights(name)?.size;
  const command = `npx plainloop download ${name}`;
  const download = `- Download the model${size ? ` (${size})` : ""} in a terminal, then run this cell again:\n    ${command}`;
  if (SETTINGS.isLive || SETTINGS.model) return `${model.name} is not on this computer yet. You can:\n${download}`;
  const local =
    failure.kind === "not_recorded" ? "- Record the reply with `npm run record`, where CI is not set." : download;
  return `This request has no recorded reply, because a question, a prompt or a
tool has changed. You can:
- Undo the change.
${local}
${OTHER_MODELS}`;
}
