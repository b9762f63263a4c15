import { oneLine, printable } from "../../engine/text.js";
import { isPending } from "../../lib/dispatch.js";
import type { Verdict } from "../../lib/grade.js";
import { elapsedMs } from "../../lib/run.js";
import type { Call, Run, Step, Usage } from "../../lib/types.js";
import { countedForPeople } from "../display/format.js";
import type { Metrics } from "../production/metrics.js";

const RESULT_LINES = 12;

/** A run as a trace for the terminal: the question, each step with its calls and results, then how it ended. */
export function runText(run: Run, verdict?: Verdict): string {
  const replayed = run.steps.some(({ recordedAt }) => recordedAt) ? " (replayed)" : "";
  const answerStep = run.answer === "" ? undefined : run.steps.at(-1);
  const total = [
    countedForPeople(run.steps.length, "step"),
    duration(elapsedMs(run)),
    tokens(run.usage),
    dollars(run.cost),
  ];
  return [
    labelled("Question  ", run.question),
    `Model     ${oneLine(run.model)}${replayed}`,
    "",
    ...run.steps.flatMap((step, index) => [...stepLines(step, index + 1, step !== answerStep), ""]),
    ...(run.answer === "" ? [] : [labelled("Answer    ", run.answer)]),
    ...(verdict ? [labelled("Grade     ", `${verdict.grade}: ${verdict.why}`)] : []),
    `Stop      ${oneLine(`${run.stop}: ${run.reason}`)}`,
    `Total     ${total.join(", ")}`,
  ].join("\n");
}

function stepLines(step: Step, number: number, withText: boolean): string[] {
  return [
    `Step ${number}    ${duration(step.ms)}, ${tokens(step.usage)}`,
    ...(step.repairs ? [`  fixed   ${oneLine(step.repairs.join(", "))}`] : []),
    ...(withText && step.text !== "" ? [labelled("  says    ", step.text)] : []),
    ...step.calls.flatMap((call) => [
      `  call    ${oneLine(`${call.tool} ${JSON.stringify(call.args) ?? ""}`)}`,
      outcomeLines(call),
    ]),
  ];
}

function outcomeLines(call: Call): string {
  if (isPending(call)) return `  waits   for approval${call.approval ? ` as ${oneLine(call.approval.id)}` : ""}`;
  const text = call.error ? `${call.error.kind}: ${call.error.message}` : String(call.result);
  const lines = text.split("\n");
  const more =
    lines.length > RESULT_LINES ? [`... and ${countedForPeople(lines.length - RESULT_LINES, "more line")}`] : [];
  const shown = [...lines.slice(0, RESULT_LINES), ...more].join("\n");
  return labelled(call.error ? "  error   " : "  result  ", `${shown}  (${duration(call.ms)})`);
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
    labelled("Tool errors    ", errors.join("\n") || "none"),
  ].join("\n");
}

/** Further lines are indented, so that text from a model or a file cannot pass for a label of ours. */
function labelled(label: string, text: string): string {
  return label + printable(text).replaceAll("\n", `\n${" ".repeat(label.length)}`);
}

function duration(ms: number): string {
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

function tokens({ inputTokens, outputTokens }: Usage): string {
  return `${inputTokens} tokens in, ${outputTokens} out`;
}

function dollars(cost: number | null): string {
  if (typeof cost !== "number") return "unknown price";
  return `$${cost === 0 || cost >= 0.1 ? cost.toFixed(2) : cost.toPrecision(2)}`;
}
