import { oneLine, printable } from "../../engine/text.js";
import type { Verdict } from "../../lib/grade.js";
import type { Run } from "../../lib/types.js";
import { type CallDescription, describeRun } from "../display/describe.js";
import { countedForPeople, dollars, duration } from "../display/format.js";
import type { Metrics } from "../production/metrics.js";

const RESULT_LINES = 12;

/** A run as a trace for the terminal: the question, each step with its calls and results, then how it ended. */
export function runText(run: Run, verdict?: Verdict): string {
  const { question, source, steps, answer, notes, stop, reason, totals } = describeRun(run);
  const stepLines = steps.flatMap(({ spent, repairs, text, calls }, index) => [
    labelled(`Step ${index + 1}`, spent),
    ...(repairs ? [labelled("  fixed", repairs)] : []),
    ...(text ? [labelled("  says", text)] : []),
    ...calls.flatMap((call) => [labelled("  call", call.request), labelled(`  ${call.outcome}`, outcomeText(call))]),
    "",
  ]);
  return [
    labelled("Question", question),
    labelled("Model", source),
    "",
    ...stepLines,
    ...(answer ? [labelled("Answer", answer)] : []),
    ...notes.map(({ label, text }) => labelled(label, text)),
    ...(verdict ? [labelled("Grade", `${verdict.grade}: ${verdict.why}`)] : []),
    labelled("Stop", `${stop}: ${reason}`),
    labelled("Total", totals),
  ].join("\n");
}

function outcomeText({ outcome, text, errorKind, time }: CallDescription): string {
  if (outcome === "waits") return text;
  const lines = (errorKind ? `${errorKind}: ${text}` : text).split("\n");
  const left = lines.length - RESULT_LINES;
  const more = left > 0 ? [`... and ${countedForPeople(left, "more line")}`] : [];
  return `${[...lines.slice(0, RESULT_LINES), ...more].join("\n")}  (${time})`;
}

/** `success` names what counted as a success. */
export function metricsText(metrics: Metrics, success = "Success rate"): string {
  if (metrics.runs === 0) return "No runs.";
  const stops = Object.entries(metrics.stops).map(([stop, count]) => `${oneLine(stop)} ${count}`);
  const errors = Object.entries(metrics.toolErrors).map(
    ([kind, { count, recovered }]) => `${oneLine(kind)}: recovered from ${recovered} of ${count}`,
  );
  return [
    `Runs           ${metrics.runs}`,
    `${success.padEnd(15)}${(100 * (metrics.successRate ?? 0)).toFixed(1)}%`,
    `Steps a run    ${metrics.averageSteps?.toFixed(1)}`,
    `Tokens a run   ${metrics.averageTokens?.toFixed(0)}`,
    `Time a run     ${duration(metrics.averageMs ?? 0)}`,
    `Cost a run     ${dollars(metrics.costPerTask)}`,
    `Stops          ${stops.join(", ")}`,
    labelled("Tool errors", errors.join("\n") || "none", 15),
  ].join("\n");
}

/** Further lines are indented, so that text from a model or a file cannot pass for a label of ours. */
function labelled(label: string, text: string, width = 10): string {
  return label.padEnd(width) + printable(text).replaceAll("\n", `\n${" ".repeat(width)}`);
}
