// `npm run record:trained`: asks the trained model our question sets, as `plainloop ask` does, into results/trained/.
// A reply that is already recorded is replayed. With CI=true, any other request fails.
import { showStatus } from "../addons/cli/output.js";
import { textTable } from "../addons/display/text-table.js";
import { resultsCsv } from "../addons/evaluation/results-csv.js";
import { recorder } from "../addons/models/recording.js";
import { writeAtomically } from "../addons/storage/files.js";
import { chooseModel, loadQuestions, solver, stage4Analyst } from "../index.js";
import { completeEvaluation } from "./bench/accuracy.js";
import { HEADER, scoreCells, TRAINED_SETS } from "./scoreboard.js";

const record = recorder({ path: "results/trained/recordings.jsonl", replayOnly: process.env.CI === "true" });
const model = await chooseModel({ model: "embedded", record, onStatus: showStatus });
const solve = solver((table) => stage4Analyst(model, table));
const rows = [];
for (const set of TRAINED_SETS) {
  const evaluation = await completeEvaluation(await loadQuestions(`data/${set}.jsonl`), solve, model);
  await writeAtomically(`results/trained/${set}.csv`, resultsCsv(evaluation));
  rows.push([set, "ask", ...scoreCells(evaluation.summary)]);
}
console.log(textTable(HEADER, rows));
