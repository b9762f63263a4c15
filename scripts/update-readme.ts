// Rewrites the figures in the README and the notes, and the README's chart, from results/.
import { readFile, writeFile } from "node:fs/promises";
import { chartPng, gradeChart } from "../addons/display/index.js";
import { PAGES, withFigures } from "./figures.js";
import { readScores } from "./scoreboard.js";

for (const page of PAGES) await writeFile(page, await withFigures(await readFile(page, "utf8")));

const scores = await readScores("results");
const bars = scores.map((score) => ({ ...score, label: `${score.set}: ${score.agent}` }));
await writeFile("notes/scores.png", await chartPng(gradeChart(bars, { title: `Answers of ${scores[0]?.model}` })));
