// What the pages for one evaluation and for two both say about an evaluation as a whole.
import { type Summary, summarise } from "../../lib/scores.js";
import { countedForPeople, dollars, duration, figure, percent, sourceText } from "../display/format.js";
import { type Html, html } from "../display/html.js";
import { type ChartRow, chartHtml } from "./chart.js";
import { cardHtml, factsHtml, foldHtml, noteHtml, preHtml } from "./parts.js";
import type { Saved } from "./saved.js";
import { groupBy, type Trial, trialsOf } from "./trials.js";

export interface Overview extends Saved {
  trials: Trial[];
  summary: Summary;
  source: string;
  /** Those of the first run that has any. */
  instructions?: string;
}

export function overviewOf(saved: Saved): Overview {
  const summary = summarise(saved.rows);
  const source = sourceText(summary.model, summary.replayed, summary.total);
  const instructions = saved.runs.find((run) => run.instructions)?.instructions;
  return { ...saved, trials: trialsOf(saved), summary, source, instructions };
}

export function intervalText({ interval }: Summary): string {
  return `${percent(interval.low)} to ${percent(interval.high)}`;
}

export function scoreRow(label: string, summary: Summary): ChartRow {
  const { accuracy, interval } = summary;
  const text = `${percent(accuracy)} (${intervalText(summary)})`;
  return { label, text, spans: [{ from: interval.low, to: interval.high, tone: "band" }], dot: accuracy };
}

/** Tokens, time and cost: each in all, and then for one answer. */
export function spending({ summary: { usage, seconds, total }, trials }: Overview): Record<string, [string, string]> {
  const all = usage.inputTokens + usage.outputTokens;
  // A run that used no tokens cost nothing, even if it never learnt its model's price.
  const costs = trials.filter(({ row }) => row.inputTokens + row.outputTokens > 0).map(({ run }) => run?.cost ?? NaN);
  const cost = costs.length > 0 ? costs.reduce((sum, each) => sum + each) : NaN;
  return {
    Tokens: all > 0 ? [figure(all), `${figure(Math.round(all / total))} an answer`] : ["–", "not reported"],
    "Model time": [duration(seconds * 1000), `${duration((seconds * 1000) / total)} an answer`],
    Cost: Number.isNaN(cost) ? ["–", "unknown price"] : [dollars(cost), `${dollars(cost / total)} an answer`],
  };
}

/** `most` sets the scale, so that two such charts can be compared. */
export async function failuresCard(title: string, { trials }: Overview, most?: number): Promise<Html> {
  const rows = [...failuresOf(trials)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([label, failed]): ChartRow => {
      const tone = failed[0]?.row.grade ?? "wrong";
      return { label, text: figure(failed.length), spans: [{ from: 0, to: failed.length, tone }] };
    });
  const none = html`<p class="soft">Every answer is correct.</p>`;
  return cardHtml(title, rows.length > 0 ? await chartHtml(rows, most ? [0, most] : undefined) : none);
}

export function failuresOf(trials: Trial[]): Map<string, Trial[]> {
  return groupBy(
    trials.filter(({ failure }) => failure),
    ({ failure = "" }) => failure,
  );
}

/** What a reader must know before trusting the score. */
export function cautionsHtml({ identity, damaged, summary }: Overview, label = "Warning"): Html[] {
  const cautions = [
    identity?.unasked && `The evaluation is not finished: ${countedForPeople(identity.unasked, "answer")} to go.`,
    summary.errors &&
      `${countedForPeople(summary.errors, "run")} ended in an outage or an exception. That lowers the score, but is not a wrong answer.`,
    damaged.length && `${countedForPeople(damaged.length, "saved file")} could not be read.`,
  ];
  return cautions.flatMap((text) => (text ? noteHtml(label, text) : []));
}

export function setupHtml(title: string, { identity, rows, source, instructions }: Overview): Html {
  const settings = Object.entries(identity?.settings ?? {}).map(([name, value]) => `${name} ${value}`);
  const facts = factsHtml({
    Model: source,
    Settings: settings.join(", "),
    Agent: identity?.agent,
    Grader: identity?.ownGrader ? "The agent's own" : "",
    Revision: [...new Set(rows.map((row) => row.revision))].join(" ").trim(),
  });
  return cardHtml(title, html`${facts}${instructions ? foldHtml("Instructions", preHtml(instructions)) : ""}`);
}
