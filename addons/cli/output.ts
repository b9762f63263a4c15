import { CommanderError } from "commander";
import { oneLine, printable } from "../../engine/text.js";
import type { OutputFlags } from "./flags.js";

export interface CommandFailure {
  kind: string;
  message: string;
}

/** Prints a command's result. With a failure, the result still stands beside it, and the exit code is 1. */
export function print({ json }: OutputFlags, value: object, text: () => string, error?: CommandFailure): void {
  endStatus();
  const output = json ? safeJson({ ...value, error }) : printable(text());
  if (output) process.stdout.write(`${output}\n`);
  if (error && !json) process.stderr.write(`plainloop: ${oneLine(error.message)}\n`);
  if (error) process.exitCode = 1;
}

export function reportFailure(error: unknown, json: boolean): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  print({ json }, {}, () => "", failureOf(error));
}

function failureOf(error: unknown): CommandFailure {
  if (error instanceof CommanderError) {
    const message = error.code === "commander.help" ? "Give a command." : error.message.replace(/^error: /, "");
    return { kind: "usage", message: `${oneLine(message)} (see --help)` };
  }
  const { kind, code, name, message } = error as { kind?: string; code?: string | number } & Error;
  if (name === "AbortError") return { kind: "aborted", message: "Cancelled." };
  return { kind: kind ?? (typeof code === "string" ? "system" : "internal"), message: message ?? String(error) };
}

/** JSON escapes most control characters, but not the ones above ASCII. */
function safeJson(value: object): string {
  return JSON.stringify(value).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function noteLines(notes: string[]): string[] {
  return notes.map((note) => `Note: ${oneLine(note)}`);
}

let shown = "";

/** Progress on stderr. A terminal gets one line that updates; a log gets a line for each tenth. */
export function showStatus(status: string, fraction?: number): void {
  const { isTTY } = process.stderr;
  const step = isTTY ? 1 : 10;
  const line = oneLine(fraction === undefined ? status : `${status} ${Math.floor((fraction * 100) / step) * step}%`);
  if (fraction === undefined) {
    endStatus();
    process.stderr.write(`${line}\n`);
  } else if (line !== shown) {
    shown = line;
    process.stderr.write(isTTY ? `\r${line}\x1b[K` : `${line}\n`);
  }
}

/** Clears the progress line, which would otherwise run into the next text. */
export function endStatus(): void {
  if (shown && process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  shown = "";
}

/** The first Ctrl-C cancels the work and keeps what is done; a second one ends the process. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  process.on("SIGINT", function cancel() {
    controller.abort();
    // Not removed sooner, as the lock's own listener ends the process when it finds itself alone.
    process.nextTick(() => process.off("SIGINT", cancel));
  });
  return controller.signal;
}
