// The page of `ask`, `chat` and a saved run: each answer, and what a colleague needs to check it.
import type { Answer } from "../../lib/answer.js";
import { resultsOf } from "../../lib/result.js";
import type { Row } from "../../lib/scores.js";
import type { Run } from "../../lib/types.js";
import { answerOf } from "../analyst/index.js";
import { type CallDescription, describeRun } from "../display/describe.js";
import { type Html, html } from "../display/html.js";
import { resultBars } from "../display/result-chart.js";
import { resultView, type ShownResult } from "../display/result-text.js";
import { chartHtml } from "./chart.js";
import { markdownHtml } from "./markdown.js";
import { badgeHtml, factsHtml, foldHtml, noteHtml, preHtml, tableHtml } from "./parts.js";
import type { Saved } from "./saved.js";
import { traceHtml } from "./trace.js";

const UNSURE = "The model's confidence was too low, so its result is withheld.";

export async function answersHtml({ runs, rows: [row], damaged }: Saved): Promise<Html> {
  const articles: Html[] = [];
  for (const [index, run] of runs.entries()) articles.push(await answerHtml(concluded(run), index + 1, row));
  const skipped = damaged.length > 0 ? noteHtml("Warning", `Files that could not be read: ${damaged.length}.`) : "";
  return html`${skipped}${articles}`;
}

/** A run that the loop saved has the analyst's queries, but not yet its value and notes. */
function concluded(run: Run & Partial<Answer>): Run & Partial<Answer> {
  return run.notes === undefined && resultsOf(run).length > 0 ? answerOf(run) : run;
}

async function answerHtml(run: Run & Partial<Answer>, number: number, row?: Row): Promise<Html> {
  const described = describeRun(run);
  const { question, prose, table, steps, isUnsure, notes, stop, reason, source } = described;
  const queries = isUnsure ? [] : steps.flatMap(({ calls }) => calls.flatMap(({ query }) => query ?? []));
  const confidence = typeof run.confidence === "number" ? ` · confidence ${run.confidence.toFixed(2)}` : "";
  const instructions = run.instructions ? foldHtml("Instructions", preHtml(run.instructions)) : "";
  const trace = foldHtml("Every step", html`${traceHtml(described)}${instructions}`);
  return html`<article class="card" id="answer-${String(number)}">
<h2>${question}</h2>
${stop === "answered" ? "" : noteHtml("Stopped", reason)}
<div class="prose ${prose.length < 80 ? "short" : ""}">${markdownHtml(prose)}</div>
${table ? await resultHtml(table) : ""}
${notes.map(({ label, text }) => noteHtml(label, text))}
${row ? factsHtml({ Grade: badgeHtml(row.grade), Gold: row.gold, Reason: row.why }) : ""}
${await Promise.all(queries.map(queryHtml))}
${isUnsure ? noteHtml("Note", UNSURE) : trace}
<p class="soft">${source}${confidence}</p>
</article>\n`;
}

async function queryHtml({ result, used, isAnswer }: NonNullable<CallDescription["query"]>): Promise<Html> {
  const found = isAnswer ? "" : await resultHtml(result);
  return html`<section class="query"><h3>Query <span class="soft">${used}</span></h3>${preHtml(result.sql)}${found}</section>`;
}

async function resultHtml(result: ShownResult): Promise<Html> {
  const { cells, numeric, footer } = resultView(result, Number.POSITIVE_INFINITY);
  const table = html`<div>${tableHtml(result.columns, cells, numeric)}${footer.map((line) => html`<p class="soft">${line}</p>`)}</div>`;
  const chart = resultBars(result);
  if (!chart) return table;
  const rows = chart.bars.map(({ label, value, text }) => ({
    label,
    text,
    spans: [{ from: Math.min(0, value), to: Math.max(0, value), tone: "amount" as const }],
  }));
  const caption = html`<figcaption>${chart.title} <span class="soft">${chart.subtitle ?? ""}</span></figcaption>`;
  return html`<div class="result">${table}<figure>${caption}${await chartHtml(rows)}</figure></div>`;
}
