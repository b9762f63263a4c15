import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { printable } from "../../engine/text.js";

/** One output in several forms, by MIME type. A viewer shows the richest that it knows. */
export interface Bundle {
  "text/plain": string;
  [type: string]: unknown;
}

type Publish = (content: object, isUpdate: boolean) => void;

/**
 * tslab's public API sends one MIME type at a time, so this takes the function behind it. It looks only among the
 * modules already loaded: outside a kernel there is none, and tslab need not be installed.
 */
function kernelPublisher(): Publish | undefined {
  if (!("__tslab__" in globalThis)) return undefined;
  const { cache } = createRequire(import.meta.url);
  const path = Object.keys(cache).find((name) => /tslab[\\/]dist[\\/]jupyter\.js$/.test(name));
  return cache[path ?? ""]?.exports.lastWriteDisplayData ?? undefined;
}

export function inNotebook(): boolean {
  return kernelPublisher() !== undefined;
}

/** Shows a bundle under the running cell or, outside a notebook, prints its text. */
export function show(data: Bundle, metadata: object = {}): void {
  const text = printable(data["text/plain"]);
  const publish = kernelPublisher();
  if (publish) publish({ data: { ...data, "text/plain": text }, metadata, transient: {} }, false);
  else console.log(text);
}

/** An output that each call replaces. Outside a notebook it shows nothing. */
export function replaceable(): (data: Bundle) => void {
  const transient = { display_id: randomUUID() };
  let shown = false;
  return (data) => {
    kernelPublisher()?.({ data, metadata: {}, transient }, shown);
    shown = true;
  };
}
