/**
 * The order-support agent in a terminal. It asks you before it starts a return.
 *
 *   npx tsx notebooks/extras/order-support/run.ts ["message" ...]
 */
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { metricsText, runText } from "../../../dist/course.js";
import { approve, chooseModel, metrics, type Run, reject } from "../../../dist/index.js";
import { orderAgent, type ReturnRequest, support } from "./agents.js";

const SAMPLES = [
  "Where is order A-1002?",
  "How long does a refund take?",
  "Please return order A-1003, it leaks.",
  "Please return order A-1001, the lamp flickers.",
];

const model = await chooseModel({});
const ledger: ReturnRequest[] = [];
const conversation = randomUUID();
const terminal = createInterface({ input: process.stdin });
const typed = terminal[Symbol.asyncIterator]();
const interrupt = new AbortController();
const options = { signal: interrupt.signal };
process.once("SIGINT", () => {
  interrupt.abort();
  terminal.close();
});

/** Asks about each waiting action in turn. With no reply, the action stays stored for later. */
async function decide(run: Run): Promise<Run> {
  console.log(`${runText(run)}\n`);
  const id = run.steps.at(-1)?.calls.find((call) => !call.result && !call.error)?.approval?.id;
  if (id === undefined) return run;
  console.log(`Approve ${id}? [y/N]`);
  const reply = await typed.next();
  if (reply.done) return run;
  const decision = /^y(es)?$/i.test(reply.value.trim()) ? approve : reject;
  return decide(await decision(orderAgent(model, ledger), id, options));
}

const runs: Run[] = [];
for (const message of process.argv.length > 2 ? process.argv.slice(2) : SAMPLES) {
  if (interrupt.signal.aborted) break;
  const [routing, answering] = await support(model, ledger, conversation, message, options);
  runs.push(routing, await decide(answering));
}
terminal.close();
console.log(`${metricsText(metrics(runs))}\nReturns        ${ledger.map(({ id }) => id).join(", ") || "none"}`);
