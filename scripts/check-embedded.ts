// One live request through the embedded runtime, from an empty cache: download, convert, load, stream a reply.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { showStatus } from "../addons/cli/output.js";
import type { TokenLog } from "../addons/models/embedded/generation.js";
import { chooseModel, type Run, runAgent } from "../index.js";
import { checkTraining } from "./check-training.js";
import { tempFolder } from "./harness.js";

const cache = tempFolder();
process.env.PLAINLOOP_CACHE = cache;

// Long enough for its evaluated form to be saved.
const instructions = `You are a helpful assistant. ${"Answer in one short sentence. ".repeat(50)}`;

async function askAfresh(onStatus: typeof showStatus): Promise<Run> {
  const model = await chooseModel({ model: "embedded:135m", onStatus });
  const pieces: string[] = [];
  const run = await runAgent(
    { model, instructions, tools: [], limits: { deadlineMs: 300_000 } },
    "What is the capital of France?",
    { stream: true, onEvent: (event) => event.type === "text" && pieces.push(event.text) },
  );
  console.log(`${model.name}, live: ${run.answer || run.reason}`);
  // Weights that were converted wrongly still load, but write nonsense.
  assert.match(run.answer, /Paris/);
  assert.equal(pieces.join(""), run.answer);
  assert.ok(pieces.length > 1, "The answer arrives in pieces.");
  return run;
}

async function askWithGrammar(): Promise<void> {
  const { client, id } = await chooseModel({ model: "embedded:135m" });
  const messages = [{ role: "user" as const, content: "What is the capital of France?" }];
  const request = { model: id, messages, grammar: 'root ::= "It is Oslo"', return_tokens: true };
  const response = await client.chat.completions.create(request);
  const { prompt, reply } = (response as typeof response & { tokens: TokenLog }).tokens;
  assert.equal(response.choices[0]?.message.content, "It is Oslo", "The grammar allows no other reply.");
  assert.equal(reply.map(([, text]) => text).join(""), "It is Oslo");
  assert.match(prompt.map(([, text]) => text).join(""), /France\?<\|im_end\|>\n<\|im_start\|>assistant\n$/);
}

await askAfresh(showStatus);
const downloads = readdirSync(cache).filter((name) => name.startsWith("download"));
assert.deepEqual(downloads, [], "The download is deleted once converted.");
const statuses: string[] = [];
await askAfresh((status) => statuses.push(status));
assert.deepEqual(statuses, [], "A second start neither downloads nor reads the prompt again.");
await askWithGrammar();
if (process.argv.includes("--with-training")) await checkTraining(cache);
