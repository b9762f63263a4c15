import { cellText, clip, isFinding } from "../../lib/finding.js";
import type { Call } from "../../lib/types.js";
import type { Answer } from "../analyst/ask.js";
import { oneLine } from "../display/terminal.js";
import type { OutputFlags } from "./flags.js";
import { noteLines, print } from "./output.js";

const RESULT_CHARACTERS = 160;

export function printAnswer(run: Answer, flags: OutputFlags): void {
  const { answer, value, declined, stop, reason, steps, notes, usage, cost, model, failure } = run;
  const error = stop === "answered" ? undefined : { kind: stop, message: reason };
  print(
    flags,
    { answer, value, declined, stop, steps, notes, usage, cost, model, failure, replayed: false },
    () => answerText(run),
    error,
  );
}

/** The answer, then all that is needed to check it at a glance. */
export function answerText({ answer, steps, notes, usage, cost, model }: Answer): string {
  if (steps.length === 0) return "";
  const seconds = steps.reduce((sum, { ms }) => sum + ms, 0) / 1000;
  const spent = [
    `${model}, live`,
    `${seconds.toFixed(1)} s`,
    `${usage.inputTokens + usage.outputTokens} tokens`,
    ...(cost ? [`$${cost.toFixed(4)}`] : []),
  ];
  const evidence = [...steps.flatMap(({ calls }) => calls.flatMap(callLines)), ...noteLines(notes), spent.join(", ")];
  return [answer, "", ...evidence.map((line) => `  ${line}`)].join("\n");
}

function callLines({ tool, args, value, result, error }: Call): string[] {
  const outcome = (text: string): string => `  -> ${oneLine(clip(text, RESULT_CHARACTERS))}`;
  if (!isFinding(value))
    return [oneLine(`${tool} ${JSON.stringify(args)}`), outcome(error ? `failed: ${error.message}` : (result ?? ""))];
  const { sql, rows, used, hints } = value;
  const skipped = used.skipped > 0 ? `, ${used.skipped} skipped for a gap` : "";
  const found = rows.map((row) => row.map(cellText).join(" | ")).join("; ") || "no rows";
  const counted = `${used.rows} ${used.rows === 1 ? "row" : "rows"} used${skipped}`;
  return [oneLine(sql), `${outcome(found)}  (${counted})`, ...hints.map((hint) => `     Check: ${oneLine(hint)}`)];
}
