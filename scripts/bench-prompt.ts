// `npm run bench:prompt`: seconds a question, beside the same model with JSON tool schemas and no prefix reuse.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { showStatus } from "../addons/cli/output.js";
import { loadEngine } from "../addons/models/embedded/engine.js";
import { parseReply, renderPrompt } from "../addons/models/embedded/protocol.js";
import { findWeights } from "../addons/models/embedded/weights.js";
import { IN_PROCESS_URL, inProcess } from "../addons/models/in-process.js";
import { chooseModel, createModel, evaluate, loadQuestions, type Model, solver, stage4Analyst } from "../index.js";
import type { Row } from "../lib/evaluate.js";
import type { Question } from "../lib/grade.js";

/** The same examples and sampling, so that only the listing of the tools and the reuse differ. */
async function plainModel({ name, provider, id, settings }: Model, weights: string): Promise<Model> {
  const generate = await loadEngine(weights, () => {});
  const sampling = { temperature: 0, seed: 0, maxTokens: Number(settings.max_tokens), stop: [] };
  let requests = 0;
  const fetch = inProcess(async (request, signal) => {
    const { turns, prefill } = renderPrompt(request);
    const schemas = request.tools?.map((tool) => JSON.stringify(tool)).join("\n");
    // A prompt that starts with a new number shares no prefix with the one before.
    const opening = `${++requests}. ${turns[0]?.text.replace(/(?<=Tools:\n).*/s, () => schemas ?? "")}`;
    const prompt = { turns: turns.with(0, { role: "system", text: opening }), prefill };
    const { text, cutOff, ...usage } = await generate(prompt, sampling, signal);
    return { message: parseReply(prefill + text, request), usage, cutOff };
  });
  return createModel({ name, provider, id, settings, baseURL: IN_PROCESS_URL, fetch });
}

async function answer(model: Model, questions: Question[]): Promise<Pick<Row, "id" | "grade" | "steps" | "seconds">[]> {
  const { rows, stopped } = await evaluate({
    questions,
    solve: solver((table) => stage4Analyst(model, table)),
    about: { model: model.name, settings: model.settings, agent: "stage 4" },
    onProgress: ({ row }) => showStatus(`${row.id}: ${row.seconds} s`),
  });
  if (stopped) throw new Error(stopped.reason);
  return rows.map(({ id, grade, steps, seconds }) => ({ id, grade, steps, seconds }));
}

const all = await loadQuestions("data/dirty_30.jsonl");
const questions = all.filter((_, index) => index % 10 === 1);
const weights = String(await findWeights("embedded")?.path(showStatus));

// An empty cache, so that no earlier run has evaluated these questions.
const cache = await mkdtemp(join(tmpdir(), "plainloop-bench-"));
process.env.PLAINLOOP_CACHE = cache;
try {
  const model = await chooseModel({ model: weights });
  const [first, ...plainloop] = await answer(model, [...all.slice(0, 1), ...questions]);
  const plain = await answer(await plainModel(model, weights), questions);
  const machine = `${cpus().length} x ${cpus()[0]?.model}, Node ${process.versions.node}`;
  const text = JSON.stringify({ version: 1, machine, first, plainloop, plain }, null, 2);
  await writeFile("results/bench-prompt.json", `${text}\n`);
  console.log(text);
} finally {
  await rm(cache, { recursive: true });
}
