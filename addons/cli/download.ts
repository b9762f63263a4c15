import { InputError } from "../../engine/errors.js";
import { readEnvFile } from "../models/choose.js";
import { findWeights } from "../models/embedded/weights.js";
import type { OutputFlags } from "./flags.js";
import { print, showStatus } from "./output.js";

export async function downloadCommand(name: string | undefined, flags: OutputFlags): Promise<void> {
  await readEnvFile();
  // node-llama-cpp fetches `hf:` models with the global `fetch`, which uses a proxy only through this.
  const { setGlobalDispatcher, EnvHttpProxyAgent } = await import("undici");
  setGlobalDispatcher(new EnvHttpProxyAgent());
  const weights = findWeights(name ?? "embedded");
  if (!weights)
    throw new InputError("bad_model", `"${name}" is not a model to download. Use embedded, or hf:OWNER/REPO.`);
  const path = await weights.path(showStatus);
  print(flags, { model: weights.name, path }, () => `${weights.name} is ready, in ${path}`);
}
