// The page for one evaluation.

import { GRADES } from "../../lib/grade.js";
import type { Score } from "../../lib/scores.js";
import { figure, percent } from "../display/format.js";
import { type Html, html } from "../display/html.js";
import { type ChartRow, chartHtml, legendHtml } from "./chart.js";
import { cautionsHtml, failuresCard, intervalText, overviewOf, scoreRow, setupHtml, spending } from "./overview.js";
import { cardHtml, tileHtml } from "./parts.js";
import { gradesHtml, type Listed, questionsHtml, trialHtml } from "./questions.js";
import type { Saved } from "./saved.js";
import { groupBy, type Trial } from "./trials.js";

/** `extra` stands between the charts and the questions. */
export async function evaluationHtml(saved: Saved, extra: Html = html``): Promise<Html> {
  const overview = overviewOf(saved);
  const { summary, trials, source, instructions } = overview;
  const { correct, total, accuracy, repeat = 1, passAtK, passAllK = 0 } = summary;
  const repeats = passAtK !== undefined && repeat > 1 ? [passAtK, passAllK] : [];
  const passes = repeats.map((share, index): ChartRow => {
    const label = index === 0 ? `Right at least once (pass@${repeat})` : `Right every time (pass^${repeat})`;
    return { label, text: percent(share), spans: [{ from: 0, to: share, tone: "correct" }] };
  });
  const score = await chartHtml([scoreRow("Score and 95% interval", summary), ...passes], [0, 1]);
  const counts = countsOf(summary);
  const grades = GRADES.map((tone): ChartRow => {
    return { label: tone, text: figure(counts[tone]), spans: [{ from: 0, to: counts[tone], tone }] };
  });
  const categories = Object.entries(summary.byCategory).map(([name, each]) => categoryRow(name, each));
  const legend = legendHtml(
    Object.fromEntries(GRADES.filter((grade) => counts[grade] > 0).map((each) => [each, each])),
  );
  const questions = [...groupBy(trials, ({ row }) => row.id).values()].flatMap((runs) => listed(runs, instructions));
  return html`<p class="source">${source}</p>
${cautionsHtml(overview)}
<div class="tiles">
${tileHtml("Score", percent(accuracy), `${figure(correct)} of ${figure(total)} correct\n95% interval ${intervalText(summary)}`)}
${Object.entries(spending(overview)).map(([label, figures]) => tileHtml(label, ...figures))}
</div>
<div class="cards">
${cardHtml("By grade", html`${score}${await chartHtml(grades, [0, total])}`)}
${cardHtml("By category", html`${await chartHtml(categories, [0, 1])}${legend}`)}
${await failuresCard("By kind of failure", overview)}
</div>
${extra}
${questionsHtml(questions)}
${setupHtml("How it was run", overview)}`;
}

function countsOf(score: Score): Record<(typeof GRADES)[number], number> {
  return { ...score, error: score.errors };
}

function categoryRow(name: string, score: Score): ChartRow {
  let to = 0;
  const spans = GRADES.map((tone) => {
    const from = to;
    to += countsOf(score)[tone] / score.total;
    return { from, to, tone };
  });
  return { label: name || "uncategorised", text: `${score.correct}/${score.total}`, spans };
}

function listed(trials: Trial[], instructions?: string): Listed[] {
  const rows = trials.map(({ row }) => row);
  return rows.slice(0, 1).map((row) => ({
    row,
    badges: gradesHtml(trials),
    hint: rows.find(({ grade }) => grade !== "correct")?.why ?? "",
    tags: {
      Grade: rows.map(({ grade }) => grade),
      Category: [row.category],
      Failure: trials.map(({ failure = "" }) => failure),
    },
    body: html`${trials.map((trial) => trialHtml(trial, instructions))}`,
  }));
}
