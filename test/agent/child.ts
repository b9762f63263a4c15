/** One act of an agent, in a process of its own: `child.ts ACT STORE [ID]`. It prints how the act ended. */
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { scriptedModel } from "../../addons/models/scripted.js";
import { approve, converse, runAgent } from "../../addons/production/index.js";
import { defineTool } from "../../lib/tool.js";

const [act, store, id] = process.argv.slice(2);

const pay = defineTool({
  name: "pay",
  description: "Pays.",
  parameters: z.object({}),
  needsApproval: true,
  timeoutMs: 600_000,
  async run() {
    appendFileSync(join(store, "payments"), "paid\n");
    if (act === "stall") console.log("acting");
    return sleep(act === "stall" ? 600_000 : 100, "Paid");
  },
});
const model = scriptedModel(({ messages }) => (messages.at(-1).content === "Pay" ? { tool: "pay" } : "Done"));
const agent = { model, instructions: "Be brief.", tools: [pay], limits: { deadlineMs: 600_000 } };

const acts = {
  ask: () => runAgent(agent, "Pay", { store }),
  approve: () => approve(agent, id, { store }),
  stall: () => approve(agent, id, { store }),
  hang: () =>
    runAgent(
      { ...agent, model: { ...model, complete: () => new Promise(() => {}) }, limits: { deadlineMs: 50 } },
      "Hi",
    ),
  async chat() {
    for (let turn = 1; turn < 10; turn++) await converse(agent, "c", `${id} ${turn}`, { store });
    return converse(agent, "c", `${id} 10`, { store });
  },
};

// The test releases all its children at once, so that they really race.
console.log("ready");
await once(process.stdin.resume(), "end");
console.log(
  await acts[act]().then(
    ({ stop }) => stop,
    ({ kind }) => kind,
  ),
);
