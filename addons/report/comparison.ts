// The page for two evaluations: what was fixed, what broke, and whether chance could explain it.
import { InputError } from "../../engine/errors.js";
import { countedForPeople, figure } from "../display/format.js";
import { type Html, html } from "../display/html.js";
import { type Comparison, compare, pairedText, SIGNIFICANT } from "../evaluation/compare.js";
import { type ChartRow, chartHtml, legendHtml } from "./chart.js";
import type { Overview } from "./overview.js";
import { cautionsHtml, failuresCard, failuresOf, overviewOf, scoreRow, setupHtml, spending } from "./overview.js";
import { badgeHtml, cardHtml, tableHtml, tileHtml } from "./parts.js";
import { gradesHtml, type Listed, questionsHtml, trialHtml } from "./questions.js";
import type { Saved } from "./saved.js";
import { groupBy, type Trial } from "./trials.js";

/** In the order that they are listed, each with its badge's colour. */
const CHANGES = {
  broke: "wrong",
  fixed: "correct",
  "still failing": "declined",
  "still right": "plain",
  "left out": "plain",
};

type Change = keyof typeof CHANGES;
type Changed = Listed & { change: Change };

export async function comparisonHtml(savedA: Saved, savedB: Saved): Promise<Html> {
  const comparison = compare(savedA.rows, savedB.rows);
  const { pairs, paired } = comparison;
  const [a, b] = [overviewOf(savedA), overviewOf(savedB)];
  const questions = changedQuestions(a, b);
  const rank = ({ change }: Changed): number => Object.keys(CHANGES).indexOf(change);
  const test = pairedText(comparison);
  const scores = await chartHtml([scoreRow("A", a.summary), scoreRow("B", b.summary)], [0, 1]);
  const most = Math.max(
    ...[a, b].flatMap(({ trials }) => [...failuresOf(trials).values()].map(({ length }) => length)),
  );
  const p = String(test.p).replace(/^(?=\d)/, "= ");
  return html`<p class="source"><b>A</b> ${nameOf(a)}<br><b>B</b> ${nameOf(b)}</p>
${cautionsHtml(a, "In A")}${cautionsHtml(b, "In B")}
<div class="tiles">
${tileHtml("B minus A", `${test.points} points`, `95% interval ${test["95% interval"]}`)}
${tileHtml("Fixed", figure(pairs.onlyB), "right only in B")}
${tileHtml("Broke", figure(pairs.onlyA), "right only in A")}
${tileHtml("Paired test", `p ${p}`, `exact McNemar, on ${countedForPeople(paired, "question")}`)}
</div>
<p class="verdict">${verdictOf(comparison)}</p>
<div class="cards">
${cardHtml("Scores, with 95% intervals", html`${scores}${spendingHtml(a, b)}`)}
${await categoriesCard(questions)}
<div class="stack">${await failuresCard("Failures in A", a, most)}${await failuresCard("Failures in B", b, most)}</div>
</div>
${questionsHtml(questions.toSorted((x, y) => rank(x) - rank(y)))}
<div class="cards">${setupHtml("How A was run", a)}${setupHtml("How B was run", b)}</div>`;
}

function nameOf({ name, source }: Overview): string {
  return name ? `${name} · ${source}` : source;
}

function verdictOf({ difference, pValue, pairs, leftOut, unshared }: Comparison): string {
  return [
    pValue < SIGNIFICANT
      ? `B is ${difference > 0 ? "better" : "worse"} than A, and chance is an unlikely explanation.`
      : `${difference === 0 ? "Neither is ahead" : "Chance could explain this difference"}.`,
    `Right in both: ${figure(pairs.both)}. Right in neither: ${figure(pairs.neither)}.`,
    ...(leftOut > 0 ? [`Left out, for an error in either run: ${figure(leftOut)}.`] : []),
    ...(unshared > 0 ? [`Left out, because only one run has them: ${figure(unshared)}.`] : []),
  ].join(" ");
}

function spendingHtml(...sides: Overview[]): Html {
  const columns = sides.map((side) => ({
    Correct: [`${figure(side.summary.correct)}/${figure(side.summary.total)}`],
    ...spending(side),
  }));
  const [inA = [], inB = []] = columns.map((column) => Object.entries(column));
  const rows = inA.map(([label, [total = ""]], index) => [label, total, inB[index]?.[1][0] ?? ""]);
  return tableHtml(["In all", "A", "B"], rows, [false, true, true]);
}

async function categoriesCard(questions: Changed[]): Promise<Html> {
  const rows = [...groupBy(questions, ({ row }) => row.category)].map(([name, members]): ChartRow => {
    const count = (wanted: Change): number => members.filter(({ change }) => change === wanted).length;
    return {
      label: name || "uncategorised",
      text: `${count("broke")} broke, ${count("fixed")} fixed`,
      spans: [
        { from: -count("broke"), to: 0, tone: "wrong" },
        { from: 0, to: count("fixed"), tone: "correct" },
      ],
    };
  });
  const reach = Math.max(1, ...rows.flatMap(({ spans }) => spans.map(({ from, to }) => to - from)));
  const chart = await chartHtml(rows, [-reach, reach]);
  return cardHtml("Changes by category", html`${chart}${legendHtml({ wrong: "broke", correct: "fixed" })}`);
}

function changedQuestions(a: Overview, b: Overview): Changed[] {
  const [inA, inB] = [a, b].map(({ trials }) => groupBy(trials, ({ row }) => row.id));
  // A file of scores alone has no wording, so the side that has some speaks for both.
  const firsts = [...a.rows, ...b.rows].sort((x, y) => Number(x.question === "") - Number(y.question === ""));
  return [...groupBy(firsts, ({ id }) => id)].flatMap(([id, rows]) => {
    const [before = [], after = []] = [inA?.get(id), inB?.get(id)];
    const change = changeOf(before, after);
    return rows.slice(0, 1).map((row) => ({
      row,
      change,
      badges: badgeHtml(CHANGES[change], change),
      hint: whyText("B", after) ?? whyText("A", before) ?? "",
      tags: { Change: [change], Category: [row.category], "Grade in B": after.map((trial) => trial.row.grade) },
      body: html`<div class="sides">${sideHtml("A", before, a)}${sideHtml("B", after, b)}</div>`,
    }));
  });
}

function whyText(side: string, trials: Trial[]): string | undefined {
  const failed = trials.find(({ failure }) => failure);
  return failed && `In ${side}: ${failed.row.why || failed.row.grade}`;
}

/** Asks `compare` about one question, so that the list and the test cannot disagree. */
function changeOf(before: Trial[], after: Trial[]): Change {
  try {
    const [rowsA = [], rowsB = []] = [before, after].map((trials) => trials.map(({ row }) => row));
    const { pairs } = compare(rowsA, rowsB);
    return pairs.onlyA ? "broke" : pairs.onlyB ? "fixed" : pairs.both ? "still right" : "still failing";
  } catch (error) {
    if (error instanceof InputError) return "left out";
    throw error;
  }
}

function sideHtml(side: string, trials: Trial[], { instructions }: Overview): Html {
  const runs = trials.map((trial) => trialHtml(trial, instructions));
  const body = runs.length > 0 ? runs : html`<p class="soft">It was not asked.</p>`;
  return html`<section><h3>${side} ${runs.length > 1 ? gradesHtml(trials) : ""}</h3>${body}</section>`;
}
