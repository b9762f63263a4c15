import { query } from "../../engine/sql/index.js";
import type { Table } from "../../engine/table/types.js";
import { oneLine } from "../../engine/text.js";
import type { Answer } from "../../lib/answer.js";
import { cellText, clip, resultsOf } from "../../lib/result.js";
import type { Agent, Event } from "../../lib/types.js";
import { type AskOptions, ask } from "../analyst/index.js";
import { type CallDescription, describeRun } from "../display/describe.js";
import { dollars } from "../display/format.js";
import { resultText } from "../display/result-text.js";
import type { OutputFlags } from "./flags.js";
import { liveText } from "./live-text.js";
import { endStatus, print, showStatus } from "./output.js";
import { printCsv } from "./tables.js";
import { toolStatus } from "./tool-status.js";

const RESULT_CHARACTERS = 160;
const UNSURE_ADVICE = "Ask again with the columns' own names or, if the query is right, add --min-confidence 0.";

/** Asks one question and prints its answer. Text for a person is printed as it arrives. */
export async function askAndPrint(
  analyst: Agent & { table: Table },
  question: string,
  options: AskOptions,
  flags: OutputFlags & { csv?: boolean },
): Promise<Answer> {
  const live = liveText((text) => {
    endStatus();
    process.stdout.write(text);
  });
  const tools = toolStatus(process.stderr);
  const onEvent = (event: Event): void => {
    live.onEvent(event);
    tools.onEvent(event);
  };
  const stream = !flags.json && !flags.csv;
  const run = await ask(analyst, question, { ...options, stream, onEvent }).finally(tools.clear);
  const { answer, value, declined, inferred, stop, reason, steps, notes, warnings, usage, cost, model, failure } = run;
  const error = stop === "answered" ? undefined : { kind: stop, message: reason };
  const fields = { answer, value, declined, inferred, stop, steps, notes, warnings, usage, cost, model, failure };
  const certainty = { confidence: run.confidence, unsure: run.unsure };
  const replayed = steps.some((step) => step.recordedAt !== undefined);
  const text = (): string =>
    flags.csv ? "" : afterShown(answerText(run, process.stdout.columns || undefined), live.shown());
  if (flags.csv && !error) await printRows(analyst.table, run, options.signal);
  else print(flags, { ...fields, ...certainty, replayed }, text, error);
  return run;
}

/** The answer may differ from what was streamed, as when a reply was asked for again. It is then printed whole. */
function afterShown(text: string, shown: string): string {
  return text.startsWith(shown) ? text.slice(shown.length) : `\n\n${text}`;
}

/** The last query's rows as CSV. A run keeps only the first rows of a long result, so that query is run again. */
async function printRows(table: Table, run: Answer, signal?: AbortSignal): Promise<void> {
  const last = resultsOf(run).at(-1);
  if (!last || run.declined)
    return print({}, {}, () => "", { kind: "no_rows", message: `There are no rows to print. ${run.answer}` });
  const { columns, rows } = last.total > last.rows.length ? await query(table, last.sql, signal) : last;
  showStatus(last.sql);
  printCsv({ columns, rows, notes: run.notes });
}

/** The answer, then all that is needed to check it at a glance. */
export function answerText(run: Answer, width?: number): string {
  const { steps, prose, table, isUnsure, notes, source, modelTime } = describeRun(run);
  if (steps.length === 0) return "";
  const { confidence, usage, cost } = run;
  const spent = [
    `${source}, ${modelTime}, ${usage.inputTokens + usage.outputTokens} tokens`,
    ...(confidence === undefined ? [] : [`confidence ${confidence.toFixed(2)}`]),
    ...(cost ? [dollars(cost)] : []),
  ];
  const evidence = [
    ...(isUnsure ? [UNSURE_ADVICE] : steps.flatMap(({ calls }) => calls.flatMap(callLines))),
    ...notes.map(({ label, text }) => `${label}: ${oneLine(text)}`),
    spent.join(", "),
  ];
  const parts = [prose, table && resultText(table, width), evidence.map((line) => `  ${line}`).join("\n")];
  return parts.filter(Boolean).join("\n\n");
}

function callLines({ request, text, errorKind, query }: CallDescription): string[] {
  const outcome = (found: string): string => `  -> ${oneLine(clip(found, RESULT_CHARACTERS))}`;
  if (!query) return [oneLine(request), outcome(errorKind ? `failed: ${text}` : text)];
  const { result, used, isAnswer } = query;
  const found = isAnswer ? "the table above" : result.rows.map((row) => row.map(cellText).join(" | ")).join("; ");
  return [oneLine(result.sql), outcome(found || "no rows") + (used && `  (${used})`)];
}
