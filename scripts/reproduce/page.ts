// The three sets as one page, with the study's figures beside them.
import { join } from "node:path";
import { html } from "../../addons/display/html.js";
import { evaluationHtml } from "../../addons/report/evaluation.js";
import { writePage } from "../../addons/report/page.js";
import { cardHtml, tableHtml } from "../../addons/report/parts.js";
import { readSaved, type Saved } from "../../addons/report/saved.js";
import { type Outcome, reportTable } from "./report.js";

/** Returns the page's path. */
export async function writeStudyPage(folder: string, outcomes: Outcome[]): Promise<string> {
  const asked = outcomes.filter(({ evaluation }) => evaluation?.rows.length);
  const sets = await Promise.all(
    asked.map(async ({ set }) => inSet(set.name, await readSaved(join(folder, set.file)))),
  );
  const rows = sets.flatMap((set) => set.rows);
  const unasked = outcomes.flatMap(({ set }) => set.questions).length - rows.length;
  const identity = sets[0]?.identity && { ...sets[0].identity, unasked };
  const [runs, damaged] = [sets.flatMap((set) => set.runs), sets.flatMap((set) => set.damaged)];

  const { columns, cells, notes } = reportTable(outcomes);
  const table = tableHtml(columns, cells, [false, false, true, true, true, true]);
  const study = html`<div class="result">${table}<div class="stack">${notes.map((note) => html`<p class="soft">${note}</p>`)}</div></div>`;
  const body = await evaluationHtml(
    { kind: "evaluation", rows, runs, identity, damaged },
    cardHtml("Beside the study", study),
  );
  const path = join(folder, "report.html");
  await writePage(path, "Evaluation", "The study's three sets", body);
  return path;
}

/** Two sets may use the same id or category. */
function inSet(name: string, saved: Saved): Saved {
  return {
    ...saved,
    rows: saved.rows.map((row) => ({ ...row, id: `${name}/${row.id}`, category: `${name}: ${row.category}` })),
    runs: saved.runs.map((run) => ({ ...run, id: `${name}/${run.id}` })),
  };
}
