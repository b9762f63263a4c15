// Where Ollama is, and how much of a request it keeps.
import { fieldsOf, objectsOf, textOf } from "./provider/json.js";
import type { Window } from "./provider/room.js";

/** Ollama picks a window of 4k, 32k or 256k by the memory of its GPU. */
const LEAST_WINDOW = 4096;

/** Reads OLLAMA_HOST as Ollama does: the scheme, host and port are each optional. */
export function ollamaAddress(): string {
  const given = process.env.OLLAMA_HOST?.trim().replace(/^["']|["']$|\/+$/g, "") ?? "";
  if (given.includes("://")) return `${given}/v1`;
  const [, host, port = ":11434", path] = given.match(/^(.*?)(:\d+)?(\/.*)?$/s) ?? [];
  // A server listens on 0.0.0.0, but Windows cannot connect to that address.
  return `http://${!host || host === "0.0.0.0" ? "127.0.0.1" : host}${port}${path ?? ""}/v1`;
}

/** A cloud model has none to keep to: it gets its largest window, and refuses what is over it. */
export function ollamaWindow(name: string): Window | undefined {
  if (/[:-]cloud$/.test(name)) return undefined;
  const advice = "Raise OLLAMA_CONTEXT_LENGTH where Ollama runs, and here if it is set here.";
  const stated = Number(process.env.OLLAMA_CONTEXT_LENGTH);
  if (stated > 0) return { tokens: stated, advice };

  const measure: Window["measure"] = async (client, signal) => {
    const api = client.baseURL.replace(/\/v1$/, "/api");
    // Only a loaded model has a window, and a request with no prompt loads it.
    await client.post(`${api}/generate`, { body: { model: name, stream: false }, signal, maxRetries: 0 });
    const { models } = fieldsOf(await client.get(`${api}/ps`, { signal, maxRetries: 0 }));
    const names = [name, `${name}:latest`].map((each) => each.toLowerCase());
    const loaded = objectsOf(models).find((model) => names.includes(textOf(model.name).toLowerCase()));
    return Number(loaded?.context_length) || undefined;
  };
  return { tokens: LEAST_WINDOW, advice, measure };
}
