// Rewrites the README's scores and its chart from results/.
import { readFile, writeFile } from "node:fs/promises";
import { chartPng, gradeChart } from "../lib/display/index.js";
import { withScores } from "./readme-scores.js";
import { readScores } from "./scoreboard.js";

const scores = await readScores("results");
await writeFile("README.md", withScores(await readFile("README.md", "utf8"), scores));
const bars = scores.map((score) => ({ ...score, label: `${score.set}: ${score.agent}` }));
await writeFile("notes/scores.png", await chartPng(gradeChart(bars, { title: `Answers of ${scores[0]?.model}` })));
