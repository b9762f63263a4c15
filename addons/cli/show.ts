import { existsSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../engine/errors.js";
import { loadRun, metrics } from "../production/index.js";
import type { OutputFlags } from "./flags.js";
import { print } from "./output.js";
import { metricsText, runText } from "./show-view.js";

export async function showCommand(path: string, flags: OutputFlags): Promise<void> {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    const run = await loadRun(path);
    return print(flags, run, () => runText(run));
  }
  const folder = existsSync(join(path, "runs")) ? join(path, "runs") : path;
  const runs = [];
  for (const name of await readdir(folder)) if (name.endsWith(".json")) runs.push(await loadRun(join(folder, name)));
  if (runs.length === 0) throw new InputError("no_file", `There are no runs in ${path}.`);
  const measured = metrics(runs);
  print(flags, measured, () => metricsText(measured));
}
