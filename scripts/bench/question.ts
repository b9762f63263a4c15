// Seconds a question through `ask`, taking turns with another commit's built checkout.
import { execFileSync } from "node:child_process";
import { symlink } from "node:fs/promises";
import { basename, join } from "node:path";
import { showStatus } from "../../addons/cli/output.js";
import { findWeights } from "../../addons/models/embedded/weights.js";
import { codeRevision } from "../../addons/storage/revision.js";
import { tempFolder } from "../harness.js";
import { importBuilt, type Library, MACHINE, publish } from "./measure.js";

export async function benchQuestion(checkout: string, isQuick: boolean): Promise<void> {
  const [ours, peer] = [await importBuilt("."), await importBuilt(checkout)];
  const peerRevision = execFileSync("git", ["rev-parse", "--short=7", "HEAD"], { cwd: checkout, encoding: "utf8" });
  const questions = (await ours.loadQuestions("data/dirty_30.jsonl")).filter((_, index) => index % 4 === 0);
  const name = isQuick ? "embedded:135m" : "embedded";
  const weights = String(await findWeights(name)?.path(showStatus));
  const [timeOurs, timePeer] = [await timer(ours, name, weights), await timer(peer, name, weights)];
  const seconds = [];
  for (const { id, question } of isQuick ? questions.slice(0, 1) : questions) {
    seconds.push({ id, ours: await timeOurs(question), peer: await timePeer(question) });
    showStatus(JSON.stringify(seconds.at(-1)));
  }
  const threads = process.env.PLAINLOOP_THREADS ?? "default";
  const revisions = { ours: codeRevision(), peer: peerRevision.trim() };
  publish("question", { machine: MACHINE, threads, revisions, seconds }, isQuick);
}

/** Gives a function that asks one question, and returns the model's seconds. */
async function timer(library: Library, name: string, weights: string): Promise<(question: string) => Promise<number>> {
  // Each side has a cache with only the weights, so that it pays for reading its own prompt.
  process.env.PLAINLOOP_CACHE = tempFolder();
  await symlink(weights, join(process.env.PLAINLOOP_CACHE, basename(weights)));
  const model = await library.chooseModel({ model: name });
  await model.ready?.();
  const table = await library.loadTable("data/branch_sales_dirty.csv", { dropDuplicates: true });
  const analyst = library.stage4Analyst(model, table);
  return async (question) => (await library.ask(analyst, question)).steps.reduce((sum, { ms }) => sum + ms, 0) / 1000;
}
