import { ModelError } from "../../../lib/types.js";

export type Runtime = typeof import("node-llama-cpp");

/** The runtime is an optional dependency, so it is loaded only when a model runs in this process. */
export async function importRuntime(): Promise<Runtime> {
  try {
    return await import("node-llama-cpp");
  } catch {
    throw new ModelError(
      "no_runtime",
      "The embedded model needs its runtime: `npm install node-llama-cpp`, or choose a hosted model with --model.",
    );
  }
}
