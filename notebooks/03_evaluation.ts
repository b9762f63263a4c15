// Generated from 03_evaluation.ipynb by `npm start`. To change it, edit the notebook.
// Run it with: npx tsx notebooks/03_evaluation.ts

import { dirname } from "node:path";
import { progress, courseModel, showModel, showTable } from "../dist/course.js";
import {
  type Gold, type Grade, type Model, type Posed, type Question, loadQuestions, loadTable,
  ModelError,
} from "../dist/index.js";
import { analyst, runAgent } from "./02_native_tools.js";
import type { Agent, Graded, Run } from "./support/types.js";

// --- A grader for prose ---

export type Figure = { value: number; decimals: number };

export function numbersIn(text: string): Figure[] {
  return (text.match(/-?\d+(,\d{3})*(\.\d+)?/g) ?? []).map((written) => ({
    value: Number(written.replaceAll(",", "")),
    decimals: written.split(".")[1]?.length ?? 0,
  }));
}

export function isGold({ value, decimals }: Figure, gold: number): boolean {
  // Two ways to compute one figure can differ in their last few digits.
  if (Math.abs(value - gold) <= 1e-11 * Math.abs(gold)) return true;
  const lastDigit = 10 ** -decimals;
  const keepsTwoDigits = lastDigit <= Math.abs(gold) / 10;
  return !Number.isInteger(gold) && keepsTwoDigits && Math.abs(value - gold) <= lastDigit / 2;
}

const verdict = (isRight: boolean): Grade => (isRight ? "correct" : "wrong");
const asWord = (gold: Gold) => (gold === true ? "yes" : gold === false ? "no" : String(gold));

export function gradeProse(reply: string, gold: Gold): Grade {
  const numbers = numbersIn(reply);
  if (/(can't|cannot) answer/i.test(reply)) {
    if (numbers.length > 0) return "wrong";
    return gold === null ? "correct" : "declined";
  }
  if (gold === null) return "wrong";
  if (typeof gold === "number") {
    return verdict(numbers.length === 1 && numbers.every((figure) => isGold(figure, gold)));
  }
  const words = (text: string) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  return verdict(words(reply).includes(words(asWord(gold))));
}

// --- The final line ---

export function finalLine(reply: string): string | undefined {
  const found = [...reply.replace(/[*`]/g, "").matchAll(/final answer:(.*)/gi)].at(-1);
  return found?.[1]?.trim().replace(/\.$/, "");
}

export function matches(written: string, gold: Gold): boolean {
  if (Array.isArray(gold)) {
    const items = written.replace(/[[\]]/g, "").split(",").map((item) => item.trim());
    const isListed = (wanted: Gold) => items.some((item) => matches(item, wanted));
    return items.length === gold.length && gold.every(isListed);
  }
  // Quotes and currency signs do not change a value.
  const bare = written.replace(/["\p{Sc}]/gu, "");
  if (typeof gold === "number") {
    const isOneNumber = /^-?\d+(,\d{3})*(\.\d+)?%?$/.test(bare);
    return isOneNumber && numbersIn(bare).every((figure) => isGold(figure, gold));
  }
  return [asWord(gold), String(gold)].some((form) => form.toLowerCase() === bare.toLowerCase());
}

/** `lastResult` holds the cells of the last query's result, which "Final answer: table" means. */
export function gradeReply(reply: string, gold: Gold, lastResult = ""): Grade {
  const written = finalLine(reply);
  // The line is a request, and a model may ignore it.
  if (!written) return gradeProse(reply, gold);
  if (/^cannot answer/i.test(written)) return gold === null ? "correct" : "declined";
  return verdict(gold !== null && matches(/^table$/i.test(written) ? lastResult : written, gold));
}

export function gradeRun({ answer, steps }: Run, question: Question): Grade {
  const results = steps.flatMap(({ calls }) => calls.flatMap(({ result }) => result ?? []));
  return gradeReply(answer, question.answer, results.at(-1)?.rows.join(","));
}

// --- Lab 1: the evaluation loop ---

function gradeOfFailure(error: unknown): Grade | undefined {
  if (!(error instanceof ModelError)) return undefined;
  if (error.kind === "unreachable" || error.kind === "rate_limit") return "error";
  // The provider refused what the model wrote, which is the model's fault.
  return error.kind === "bad_generation" ? "wrong" : undefined;
}

function noRun({ question }: Question): Run {
  return { question, answer: "", stop: "model_error", steps: [] };
}

export async function evaluate(
  questions: Question[],
  solve: (question: Posed) => Promise<Run>,
  grader: (run: Run, question: Question) => Grade,
): Promise<Graded[]> {
  const graded: Graded[] = [];
  for (const question of questions) {
    const { answer, category, ...posed } = question;
    try {
      const run = await solve(posed);
      graded.push({ question, run, grade: grader(run, question) });
    } catch (error) {
      const grade = gradeOfFailure(error);
      if (!grade) throw error;
      graded.push({ question, run: noRun(question), grade });
    }
  }
  return graded;
}

// --- The dev set ---

export type Design = (question: Posed) => Promise<Agent>;

export function stage3(model: Model): Design {
  return async ({ table }) => analyst(model, await loadTable(table));
}

export function score(design: Design, questions: Question[], grader = gradeRun): Promise<Graded[]> {
  const bar = progress("Questions", questions.length);
  async function solve(posed: Posed): Promise<Run> {
    return runAgent(await design(posed), posed.question).finally(() => bar.tick());
  }
  return evaluate(questions, solve, grader);
}

type Tally = Record<"total" | "correct" | "wrong" | "declined" | "errors", number>;

export function tally(graded: Graded[]): Tally {
  const count = (wanted: Grade) => graded.filter(({ grade }) => grade === wanted).length;
  const [correct, wrong, declined] = [count("correct"), count("wrong"), count("declined")];
  return { total: graded.length, correct, wrong, declined, errors: count("error") };
}

// --- When should the agent decline? ---

export function confidenceOf({ steps }: Run): number {
  return steps.reduce((product, { reply }) => product * (reply.confidence ?? 1), 1);
}

/** The grades that an agent gets if it declines whenever its confidence is below the threshold. */
export function withThreshold(graded: Graded[], threshold: number): Graded[] {
  return graded.map((each) => {
    if (confidenceOf(each.run) >= threshold) return each;
    const run = { ...each.run, answer: "Final answer: cannot answer" };
    return { ...each, run, grade: gradeRun(run, each.question) };
  });
}

// --- How much does a score tell you? ---

export function wilson(correct: number, total: number): { low: number; high: number } {
  const z = 1.96; // 95% of a normal distribution lies within 1.96 standard deviations.
  const centre = correct + z ** 2 / 2;
  const spread = z * Math.sqrt((correct * (total - correct)) / total + z ** 2 / 4);
  const share = (count: number) => Math.min(1, Math.max(0, count / (total + z ** 2)));
  return { low: share(centre - spread), high: share(centre + spread) };
}

async function main(): Promise<void> {
  // --- 3. Evaluation ---

  const model = await courseModel();
  const dev = await loadQuestions("../data/dev.jsonl");
  showModel(model);
  showTable(dev.map(({ category, question, answer }) => ({
    category,
    question,
    gold: String(answer ?? "(must decline)"),
  })));

  // --- The dev set ---

  const onDev: Graded[] = await score(stage3(model), dev);

  showTable(onDev.map(({ question, run, grade }) => ({
    question: question.question,
    answer: finalLine(run.answer) ?? run.answer,
    gold: String(question.answer ?? "(must decline)"),
    grade,
  })));

  // --- When should the agent decline? ---

  const threshold: number = model.minConfidence ?? 0;

  // --- The held-out set ---

  const heldOut = await loadQuestions("../data/firewood_24.jsonl");
  showTable(await loadTable("../data/firewood.csv"), { limit: 3 });

  const unfiltered: Graded[] = await score(stage3(model), heldOut);
  const onHeldOut: Graded[] = withThreshold(unfiltered, threshold);
  const sets: { label: string; graded: Graded[] }[] = [
    { label: "Dev", graded: withThreshold(onDev, threshold) },
    { label: "Held-out", graded: onHeldOut },
  ];
  showTable(sets.map(({ label, graded }) => ({ set: label, ...tally(graded) })));
}

// The demo runs only when this file is the program, and not when it is imported.
if (process.argv[1]?.endsWith("03_evaluation.ts")) {
  process.chdir(dirname(process.argv[1]));
  main().catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
