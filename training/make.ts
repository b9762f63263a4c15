// `npm run train`: turns the examples into steps, sets up Python, and trains an adapter. Run it again to resume.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { showStatus } from "../addons/cli/output.js";
import { importRuntime } from "../addons/models/embedded/runtime.js";
import { findWeights } from "../addons/models/embedded/weights.js";
import { exampleFiles } from "./examples.js";
import { stepsOf } from "./steps.js";

const ENVIRONMENT = join(import.meta.dirname, ".venv");
const PYTHON = join(ENVIRONMENT, process.platform === "win32" ? "Scripts/python" : "bin/python");

/** Memory that is handed back to the system after every product costs more time than some of the products. */
const KEEP_MEMORY = { MALLOC_MMAP_THRESHOLD_: "4000000000", MALLOC_TRIM_THRESHOLD_: "20000000000" };

interface Flags {
  model: string;
  out: string;
  rate: string;
  start?: string;
  steps?: string;
}

async function train(given: string[], { model: name, out, ...passed }: Flags): Promise<void> {
  const modelPath = await findWeights(name)?.path(showStatus);
  if (!modelPath) throw new Error(`${name} is not an embedded model.`);
  const llama = await (await importRuntime()).getLlama({ build: "never" });
  const model = await llama.loadModel({ modelPath, vocabOnly: true });
  const steps = [];
  for (const path of given.length > 0 ? given : exampleFiles("training")) steps.push(...(await stepsOf(path, model)));
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, "steps.json"), JSON.stringify(steps));

  if (!existsSync(PYTHON)) run("python3", "-m", "venv", ENVIRONMENT);
  run(PYTHON, "-m", "pip", "install", "--quiet", "-r", join(import.meta.dirname, "requirements.txt"));
  const flags = Object.entries(passed).map(([flag, value]) => `--${flag}=${value}`);
  run(PYTHON, join(import.meta.dirname, "train.py"), modelPath, out, ...flags);
  console.log(`The adapter is ${join(out, "adapter.gguf")}.`);
}

function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { stdio: "inherit", env: { ...process.env, ...KEEP_MEMORY } });
}

await new Command("npm run train --")
  .argument("[files...]", "the examples to train on (default: all but the validation files)")
  .option("--model <name>", "the weights to train on", "embedded:base")
  .option("--out <dir>", "the folder for the adapter and its checkpoint", ".plainloop/training")
  .option("--start <adapter>", "go on from this adapter, such as training/adapter.gguf")
  .option("--rate <number>", "the highest learning rate", "6e-4")
  .option("--steps <n>", "end the pass after this many steps")
  .action(train)
  .parseAsync();
