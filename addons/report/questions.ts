// The list of questions, with its filters. Each one folds, so that a browser lays out only those that are open.
import type { Row } from "../../lib/scores.js";
import { describeRun } from "../display/describe.js";
import { type Html, html } from "../display/html.js";
import { badgeHtml, factsHtml, foldHtml, noteHtml, preHtml } from "./parts.js";
import { traceHtml } from "./trace.js";
import type { Trial } from "./trials.js";

export interface Listed {
  row: Row;
  badges: Html;
  /** A line under the question, to be read without opening it. */
  hint: string;
  /** For each filter, the values that find this question. */
  tags: Record<string, string[]>;
  body: Html;
}

export function questionsHtml(questions: Listed[]): Html {
  // The page knows a value by a number, as the value itself may be any text.
  const options = new Map<string, { filter: string; value: string; number: number; count: number }>();
  const numbersOf = ({ tags }: Listed): number[] =>
    Object.entries(tags).flatMap(([filter, values]) =>
      [...new Set(values)].filter(Boolean).map((value) => {
        const option = options.get(`${filter} ${value}`) ?? { filter, value, number: options.size, count: 0 };
        options.set(`${filter} ${value}`, { ...option, count: option.count + 1 });
        return option.number;
      }),
    );
  const items = questions.map((question) => questionHtml(question, numbersOf(question)));
  const selects = Object.keys(questions[0]?.tags ?? {}).flatMap((filter) => {
    const choices = [...options.values()]
      .filter((option) => option.filter === filter)
      .map(({ value, number, count }) => html`<option value="${String(number)}">${value} (${String(count)})</option>`);
    if (choices.length === 0) return [];
    const id = `filter-${filter.replaceAll(" ", "-")}`;
    return html`<div><label for="${id}">${filter}</label><select id="${id}"><option value="">All</option>${choices}</select></div>`;
  });
  return html`<section>
<h2 class="heading">Questions</h2>
<form role="search" hidden><div class="search"><label for="search">Search</label><input id="search" type="search" placeholder="Words in any question or trace"></div>${selects}<span class="soft" role="status"></span></form>
<div class="questions">\n${items}</div>
</section>`;
}

function questionHtml({ row, badges, hint, body }: Listed, tags: number[]): Html {
  const anchor = String(new URLSearchParams({ q: row.id }));
  return html`<details class="question" id="${anchor}" data-tags="${tags.join(" ")}">
<summary><span class="badges">${badges}</span> <span class="asked">${row.question || row.id} <span class="soft">${hint}</span></span> <span class="where soft">${row.id}\n${row.category}</span></summary>
<div class="inside">${factsHtml({ Gold: goldText(row) })}${body}<a href="#${anchor}">Link to this question</a></div>
</details>\n`;
}

function goldText({ gold }: Row): string {
  return gold === "null" ? "null (no answer is expected)" : gold;
}

export function gradesHtml(trials: Trial[]): Html {
  const grades = trials.map(({ row }) => row.grade);
  if (grades.length === 1) return html`${grades.map((grade) => badgeHtml(grade))}`;
  const count = (grade: string): number => grades.filter((each) => each === grade).length;
  return html`${[...new Set(grades)].map((grade) => html`${badgeHtml(grade, `${count(grade)} ${grade}`)} `)}`;
}

/** One run of a question. Instructions are shown only if they are not the `usual` ones, which the page shows once. */
export function trialHtml({ row, run, failure }: Trial, usual: string | undefined): Html {
  const described = run && describeRun(run);
  const facts = factsHtml({
    Answer: row.answer && html`<div class="long">${row.answer}</div>`,
    Grade: html`${badgeHtml(row.grade)} <span class="soft">${failure ?? ""}</span>`,
    Reason: row.why,
  });
  const notes = described?.notes.map(({ label, text }) => noteHtml(label, text)) ?? [];
  const calls = html`${row.calls && preHtml(row.calls)}<p class="soft">The whole trace is not available.</p>`;
  const own =
    run?.instructions && run.instructions !== usual ? foldHtml("Instructions", preHtml(run.instructions)) : "";
  const heading = row.repeat ? html`<h4>Run ${String(row.repeat)}</h4>` : "";
  return html`<div class="trial">${heading}${facts}${notes}${described ? traceHtml(described) : calls}${own}</div>`;
}
