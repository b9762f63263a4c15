import { startOf } from "../text.js";
import type { Note } from "./types.js";

export function shorten(text: string, most = 40): string {
  return text.length > most ? `${startOf(text, most - 1)}…` : text;
}

/** A cell as a message quotes it: short, and on one line. */
export function quote(text: string): string {
  return JSON.stringify(shorten(text));
}

/** The first few items, and how many were left out. */
export function list(items: readonly string[], most = 4): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

export function layoutNote(text: string): Note {
  return { kind: "layout", text, columns: [] };
}

/** `--type` as it must be typed in a shell. */
export function typeFlag(name: string, type: string): string {
  const setting = `${name}=${type}`;
  return `--type ${/^[\p{L}\d_.=-]+$/u.test(setting) ? setting : `'${setting.replaceAll("'", "'\\''")}'`}`;
}
