import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Model } from "./agent/types.js";
import { type Evaluation, resultsCsv } from "./eval/index.js";
import { chooseModel } from "./models/choose.js";
import { recorder } from "./models/recording.js";
import { writeAtomically } from "./stored.js";

const inRepository = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/**
 * The notebooks' model. It replays the published recordings, whatever keys are set, and a request that has none goes to
 * the same model, live. `npm start -- --live` or `--model` sets the variables that change this.
 */
export async function courseModel(name = "embedded"): Promise<Model> {
  const { CI, PLAINLOOP_LIVE, PLAINLOOP_MODEL, PLAINLOOP_BASE_URL, PLAINLOOP_RECORD, PLAINLOOP_RESULTS } = process.env;
  const envFile = inRepository(".env");
  if (PLAINLOOP_LIVE || PLAINLOOP_MODEL) {
    // Its own recordings let an interrupted run carry on.
    const record = recorder({ path: join(PLAINLOOP_RESULTS ?? inRepository("results/live"), "recordings.jsonl") });
    return chooseModel({ model: PLAINLOOP_MODEL || name, baseURL: PLAINLOOP_BASE_URL || undefined, envFile, record });
  }
  const published = inRepository("results/recordings.jsonl");
  const record = PLAINLOOP_RECORD
    ? recorder({ path: published })
    : recorder({ path: inRepository(".plainloop/recordings.jsonl"), alsoFrom: [published], replayOnly: CI === "true" });
  return chooseModel({ model: name, envFile, record, mayDownload: Boolean(PLAINLOOP_RECORD) });
}

/** Writes an evaluation's CSV into results/. A live run has a folder of its own there. */
export async function saveResults(name: string, evaluation: Evaluation): Promise<void> {
  if (evaluation.stopped)
    throw new Error(`${name} was not written, as the run stopped early. ${evaluation.stopped.reason}`);
  await writeAtomically(join(process.env.PLAINLOOP_RESULTS ?? inRepository("results"), name), resultsCsv(evaluation));
}
