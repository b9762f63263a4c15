import { query } from "../../engine/sql/index.js";
import { counted, oneLine } from "../../engine/text.js";
import { isTable, splitReply } from "../../lib/answer.js";
import { cellText, clip, type Finding, isFinding } from "../../lib/finding.js";
import { callsOf } from "../../lib/run.js";
import type { Call } from "../../lib/types.js";
import { type Answer, type AskOptions, ask } from "../analyst/ask.js";
import { findingsOf } from "../analyst/evidence.js";
import type { Analyst } from "../analyst/stages.js";
import { resultText } from "../display/result-text.js";
import type { OutputFlags } from "./flags.js";
import { liveText } from "./live-text.js";
import { endStatus, print, showStatus } from "./output.js";
import { printCsv } from "./tables.js";

const RESULT_CHARACTERS = 160;
const UNSURE_ADVICE = "Ask again with the columns' own names or, if the query is right, add --min-confidence 0.";

/** Asks one question and prints its answer. Text for a person is printed as it arrives. */
export async function askAndPrint(
  analyst: Analyst,
  question: string,
  options: AskOptions,
  flags: OutputFlags & { csv?: boolean },
): Promise<void> {
  const live = liveText((text) => {
    endStatus();
    process.stdout.write(text);
  });
  const stream = !flags.json && !flags.csv;
  const run = await ask(analyst, question, { ...options, stream, onEvent: live.onEvent });
  const { answer, value, declined, inferred, stop, reason, steps, notes, warnings, usage, cost, model, failure } = run;
  const error = stop === "answered" ? undefined : { kind: stop, message: reason };
  if (flags.csv && !error) return printRows(analyst, run, options.signal);
  const fields = { answer, value, declined, inferred, stop, steps, notes, warnings, usage, cost, model, failure };
  const certainty = { confidence: run.confidence, unsure: run.unsure };
  const text = (): string => (flags.csv ? "" : afterShown(answerText(run, process.stdout.columns), live.shown()));
  print(flags, { ...fields, ...certainty, replayed: false }, text, error);
}

/** The answer may differ from what was streamed, as when a reply was asked for again. It is then printed whole. */
function afterShown(text: string, shown: string): string {
  return text.startsWith(shown) ? text.slice(shown.length) : `\n\n${text}`;
}

/** The last query's rows as CSV. A run keeps only the first rows of a long result, so that query is run again. */
async function printRows({ table }: Analyst, run: Answer, signal?: AbortSignal): Promise<void> {
  const last = findingsOf(run).at(-1);
  if (!last || run.declined)
    return print({}, {}, () => "", { kind: "no_rows", message: `There are no rows to print. ${run.answer}` });
  const { columns, rows } = last.total > last.rows.length ? await query(table, last.sql, signal) : last;
  showStatus(last.sql);
  printCsv({ columns, rows, notes: run.notes });
}

/** The answer, then all that is needed to check it at a glance. */
export function answerText(run: Answer, width?: number): string {
  const { value, steps, notes, warnings, confidence, usage, cost, model } = run;
  if (steps.length === 0) return "";
  const seconds = steps.reduce((sum, { ms }) => sum + ms, 0) / 1000;
  const spent = [
    `${model}, live`,
    `${seconds.toFixed(1)} s`,
    `${usage.inputTokens + usage.outputTokens} tokens`,
    ...(confidence === undefined ? [] : [`confidence ${confidence.toFixed(2)}`]),
    ...(cost ? [`$${cost.toFixed(4)}`] : []),
  ];
  const shown = isTable(value) ? findingsOf(run).at(-1) : undefined;
  const body = isTable(value)
    ? [splitReply(steps.at(-1)?.text ?? "").prose, resultText({ ...value, total: shown?.total }, width)]
    : [run.answer];
  const evidence = [
    // A result that the analyst does not trust is not shown, as it would be read as the answer.
    ...(run.unsure ? [UNSURE_ADVICE] : callsOf(run).flatMap((call) => callLines(call, shown))),
    ...notes.map((note) => `${warnings.includes(note) ? "Warning" : "Note"}: ${oneLine(note)}`),
    spent.join(", "),
  ];
  return [...body, evidence.map((line) => `  ${line}`).join("\n")].filter(Boolean).join("\n\n");
}

function callLines({ tool, args, value, result, error }: Call, shown?: Finding): string[] {
  const outcome = (text: string): string => `  -> ${oneLine(clip(text, RESULT_CHARACTERS))}`;
  if (!isFinding(value))
    return [oneLine(`${tool} ${JSON.stringify(args)}`), outcome(error ? `failed: ${error.message}` : (result ?? ""))];
  const { sql, rows, used } = value;
  const skipped = used.skipped > 0 ? `, ${used.skipped} skipped for a missing value` : "";
  const found = value === shown ? "the table above" : rows.map((row) => row.map(cellText).join(" | ")).join("; ");
  const usedText = used.uncounted ? "" : `  (${counted(used.rows, "row")} used${skipped})`;
  return [oneLine(sql), outcome(found || "no rows") + usedText];
}
