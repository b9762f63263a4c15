// `npm run bench:question -- CHECKOUT`: seconds a question through `ask`, beside another commit's built checkout.
import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { showStatus } from "../addons/cli/output.js";
import { findWeights } from "../addons/models/embedded/weights.js";
import { codeRevision } from "../addons/storage/revision.js";
import * as plainloop from "../index.js";

const [checkout] = process.argv.slice(2);
if (!checkout) throw new Error("Give the folder of another checkout, installed and built.");
const peer: typeof plainloop = await import(pathToFileURL(resolve(checkout, "dist/index.js")).href);
const questions = (await plainloop.loadQuestions("data/dirty_30.jsonl")).filter((_, index) => index % 4 === 0);
const weights = String(await findWeights("embedded")?.path(showStatus));

/** Gives a function that asks one question, and returns the model's seconds. */
async function timer(library: typeof plainloop, cache: string): Promise<(question: string) => Promise<number>> {
  await mkdir(cache);
  await symlink(weights, join(cache, basename(weights)));
  process.env.PLAINLOOP_CACHE = cache;
  const model = await library.chooseModel({ model: "embedded" });
  await model.ready?.();
  const table = await library.loadTable("data/branch_sales_dirty.csv", { dropDuplicates: true });
  const analyst = library.stage4Analyst(model, table);
  return async (question) => {
    const { steps } = await library.ask(analyst, question);
    return steps.reduce((total, { ms }) => total + ms, 0) / 1000;
  };
}

// Each side has a cache with only the weights, so that it pays for reading its own prompt.
const cache = await mkdtemp(join(tmpdir(), "plainloop-bench-"));
try {
  const timeOurs = await timer(plainloop, join(cache, "ours"));
  const timePeer = await timer(peer, join(cache, "peer"));
  const seconds = [];
  for (const { id, question } of questions) {
    seconds.push({ id, ours: await timeOurs(question), peer: await timePeer(question) });
    showStatus(JSON.stringify(seconds.at(-1)));
  }
  const peerRevision = execFileSync("git", ["rev-parse", "--short=7", "HEAD"], { cwd: checkout, encoding: "utf8" });
  const report = {
    version: 1,
    machine: `${cpus().length} x ${cpus()[0]?.model}, Node ${process.versions.node}`,
    threads: process.env.PLAINLOOP_THREADS ?? "default",
    revisions: { ours: codeRevision(), peer: peerRevision.trim() },
    seconds,
  };
  await writeFile("results/bench-question.json", `${JSON.stringify(report, null, 2)}\n`);
} finally {
  await rm(cache, { recursive: true });
}
