// Trains the smallest model for a few steps, and checks that training and the live model see the same tokens.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { TokenLog } from "../addons/models/embedded/generation.js";
import { embeddedModel } from "../addons/models/embedded/index.js";
import { findWeights, type Weights, withAdapter } from "../addons/models/embedded/weights.js";
import { ask, stage3Analyst } from "../index.js";
import { readSections } from "../training/examples.js";
import type { TrainingStep } from "../training/steps.js";

const MODEL = "embedded:135m";
const EXAMPLE = "test/training/fixtures/ferries.tsv";
const STEPS = 24;

function train(out: string, ...flags: string[]): string {
  const command = ["--import", "tsx", "training/make.ts", "--model", MODEL, "--out", out, "--rate", "3e-3", ...flags];
  return execFileSync(process.execPath, [...command, ...Array(STEPS).fill(EXAMPLE)], { encoding: "utf8" });
}

const firstLoss = (log: string): number => Number(/loss ([\d.]+)/.exec(log)?.[1]);

export async function checkTraining(folder: string): Promise<void> {
  const [out, adapter] = [join(folder, "first"), join(folder, "first", "adapter.gguf")];
  const untrained = firstLoss(train(out, "--steps", "8"));
  assert.match(train(out), /^9\/24 /, "A second run goes on from the checkpoint.");
  const resumed = firstLoss(train(join(folder, "second"), "--start", adapter, "--steps", "1"));
  assert.ok(resumed < untrained / 10, "The adapter's file alone is enough to go on from.");

  // The trained model repeats its one example, so each live request can be compared with a training turn.
  const model = embeddedModel(withAdapter(findWeights(MODEL) as Weights, adapter));
  const logs: TokenLog[] = [];
  const logged: typeof model.complete = async (request) => {
    const { messages, tools } = request;
    const body = { model: model.id, messages, tools, return_tokens: true };
    logs.push(((await model.client.chat.completions.create(body)) as unknown as { tokens: TokenLog }).tokens);
    return model.complete(request);
  };
  const [{ table, examples } = assert.fail()] = await readSections(EXAMPLE);
  // This section is among those that are trained with five tools.
  const run = await ask(stage3Analyst({ ...model, complete: logged }, table), examples[0]?.question ?? "");
  console.log(`${model.name}, after ${STEPS} steps: ${run.answer}, with a confidence of ${run.confidence}`);
  assert.equal(run.value, 9);
  assert.ok(Number(run.confidence) > 0.2 && Number(run.confidence) < 1);

  const [step]: TrainingStep[] = JSON.parse(readFileSync(join(out, "steps.json"), "utf8"));
  assert.deepEqual(
    logs.map(({ prompt, reply }) => [prompt, reply].map((tokens) => tokens.map(([id]) => id))),
    step?.turns.map(({ prompt, reply }) => [prompt, reply.slice(0, -1)]),
  );
}
