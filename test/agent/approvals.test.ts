import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { approve, converse, pendingActions, recall, reject, resume, runAgent } from "../../addons/production/index.js";
import { approvalsFolder, withScratchStore } from "../../addons/production/store.js";
import { ModelError } from "../../lib/types.js";
import { add, agentOf, expectPaired, never, sum, temporaryFolder, toolOf } from "./helpers.js";

const pay = (amount) => ({ tool: "pay", args: { amount } });

async function stopped(script, payParts = {}) {
  const options = { store: temporaryFolder() };
  const paid = vi.fn(({ amount }) => `Paid ${amount}`);
  const agent = agentOf(script, {
    name: "till",
    tools: [add, toolOf("pay", paid, { needsApproval: true, ...payParts })],
  });
  const run = await runAgent(agent, "Pay", options);
  const ids = (await pendingActions(options)).map(({ id }) => id);
  return { agent, options, paid, run, ids, id: ids[0] };
}

const results = (run) => run.messages.filter(({ role }) => role === "tool").map(({ content }) => content);

test("a tool with side effects waits, and runs once it is approved", async () => {
  const { agent, options, paid, run, id } = await stopped([[sum(1, 2), pay(5)], "Done"]);
  expect(run.stop).toBe("needs_approval");
  expect(paid).not.toHaveBeenCalled();
  expectPaired(run.messages);
  expect(await pendingActions(options)).toMatchObject([
    { status: "waiting", tool: "pay", args: { amount: 5 }, question: "Pay", agent: "till" },
  ]);

  const done = await approve(agent, id, options);
  expect(done).toMatchObject({ stop: "answered", answer: "Done" });
  expect(results(done)).toEqual(["3", "Paid 5"]);
  expect(done.usage.inputTokens).toBeGreaterThan(run.usage.inputTokens);
  expect(await pendingActions(options)).toEqual([]);

  await expect(approve(agent, id, options)).rejects.toThrow("already approved and done");
  await expect(reject(agent, id, options)).rejects.toMatchObject({ kind: "already_decided" });
  expect((await resume(agent, id, options)).answer).toBe("Done");
  expect(paid).toHaveBeenCalledOnce();
});

test("a run without actions stores nothing", async () => {
  const { options } = await stopped([sum(1, 2), "3"]);
  expect(readdirSync(options.store)).toEqual([]);
});

test("a rejection goes back to the model, which cannot ask for the same again", async () => {
  const { agent, options, paid, id } = await stopped([pay(5), pay(5), "Sorry"]);
  const run = await reject(agent, id, { ...options, reason: "Too much." });
  expect(results(run)).toEqual([
    expect.stringMatching(/^Error \(rejected\).*Too much\.$/),
    expect.stringContaining("repeat_call"),
  ]);
  await expect(approve(agent, id, options)).rejects.toThrow("already rejected");
  expect(paid).not.toHaveBeenCalled();
});

test("several actions are decided one by one, and a later one waits again", async () => {
  const { agent, options, ids } = await stopped([[pay(1), pay(2), pay(1)], pay(3), "Done"]);
  expect(ids).toHaveLength(2);
  expect((await approve(agent, ids[1], options)).steps).toHaveLength(1);
  expect((await reject(agent, ids[0], options)).stop).toBe("needs_approval");
  const [next] = await pendingActions(options);
  const run = await approve(agent, next.id, options);
  expect(results(run)).toEqual([
    expect.stringContaining("rejected"),
    "Paid 2",
    expect.stringContaining("repeat_call"),
    "Paid 3",
  ]);
  expectPaired(run.messages);
});

test("two actions approved together both run, and the model is asked once", async () => {
  const { agent, options, ids, paid } = await stopped([[pay(1), pay(2)], "Done"]);
  const runs = await Promise.all(ids.map((id) => approve(agent, id, options)));
  expect(runs.map(({ stop }) => stop).sort()).toEqual(["answered", "needs_approval"]);
  expect(paid).toHaveBeenCalledTimes(2);
});

test("reading again after an action is no repeat", async () => {
  const { agent, options, id } = await stopped([sum(1, 2), pay(5), sum(1, 2), "Done"]);
  expect(results(await approve(agent, id, options))).toEqual(["3", "Paid 5", "3"]);
});

test("an action that times out is uncertain", async () => {
  const { agent, options, id } = await stopped([pay(5), "Unsure"], { run: never, timeoutMs: 50 });
  expect((await approve(agent, id, options)).steps[0].calls[0].error.kind).toBe("uncertain");
});

test("after an outage the run can be resumed, without the action running again", async () => {
  const { agent, options, id, paid } = await stopped([pay(5), "Done"]);
  const down = { ...agent, model: { ...agent.model, complete: () => Promise.reject(new ModelError("down", "Down.")) } };
  expect((await approve(down, id, options)).stop).toBe("model_error");
  expect(await pendingActions(options)).toMatchObject([{ id, status: "unfinished" }]);
  const run = await resume(agent, id, options);
  expect([run.answer, run.failure, paid.mock.calls.length]).toEqual(["Done", undefined, 1]);
});

test("resuming, a cancelled approval and the wrong agent all leave the action waiting", async () => {
  const { agent, options, id, paid } = await stopped([pay(5)]);
  expect((await resume(agent, id, options)).stop).toBe("needs_approval");
  await expect(approve(agent, id, { ...options, signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: "AbortError",
  });
  for (const change of [{ tools: [add] }, { name: "other" }, { model: { ...agent.model, name: "other" } }])
    await expect(approve({ ...agent, ...change }, id, options)).rejects.toMatchObject({ kind: "wrong_agent" });
  expect(await pendingActions(options)).toMatchObject([{ id, status: "waiting" }]);
  expect(paid).not.toHaveBeenCalled();
});

test("an id that was never given out is refused", async () => {
  const { agent, options, id } = await stopped([pay(5)]);
  for (const wrong of ["", "../run", "0123456789abcdef-1", `${id}0`])
    await expect(approve(agent, wrong, options)).rejects.toMatchObject({ kind: "unknown_action" });
});

test("an approval brings its turn up to date, though the conversation has moved on", async () => {
  const options = { store: temporaryFolder() };
  const agent = agentOf([pay(5), "Hello", "It is paid."], {
    tools: [toolOf("pay", () => "Paid", { needsApproval: true })],
  });
  await converse(agent, "c", "Pay", options);
  expectPaired((await converse(agent, "c", "Hi", options)).messages);
  const [action] = await pendingActions(options);
  expect(action.conversation).toBe("c");
  await approve(agent, action.id, options);
  expect((await recall("c", options)).map(({ content }) => content)).toEqual([
    "Pay",
    null,
    "Paid",
    "It is paid.",
    "Hi",
    "Hello",
  ]);
});

test("an approval that is cancelled while the model loads leaves the action waiting", async () => {
  const { agent, options, id, paid } = await stopped([pay(5)]);
  const controller = new AbortController();
  agent.model.ready = async () => controller.abort();
  await approve(agent, id, { ...options, signal: controller.signal });
  expect(await pendingActions(options)).toMatchObject([{ status: "waiting" }]);
  expect(paid).not.toHaveBeenCalled();
});

test("a call that was cancelled may be made again when the run is resumed", async () => {
  const controller = new AbortController();
  const { agent, options, id } = await stopped([pay(5), [pay(6), { tool: "cancel" }], pay(6)]);
  agent.tools.push(toolOf("cancel", () => controller.abort()));
  expect((await approve(agent, id, { ...options, signal: controller.signal })).stop).toBe("aborted");
  await resume(agent, id, options);
  expect(await pendingActions(options)).toMatchObject([{ status: "waiting", args: { amount: 6 } }]);
});

test("a function decides which calls wait, and one that throws lets nothing run", async () => {
  const needsApproval = async ({ amount }) => amount.valueOf() > 100;
  const { agent, options, run, ids } = await stopped([[pay(5), pay(500), pay(undefined)], pay(6), pay(500), "Done"], {
    needsApproval,
  });
  expect([run.stop, ids.length]).toEqual(["needs_approval", 1]);
  const done = await approve(agent, ids[0], options);
  expect(results(done)).toEqual([
    "Paid 5",
    "Paid 500",
    expect.stringContaining("tool_failed"),
    "Paid 6",
    expect.stringContaining("repeat_call"),
  ]);
});

test("the run's context reaches its tools, survives the approval and is never sent to the model", async () => {
  const store = temporaryFolder();
  const seen = [];
  const note = (_args, { context }) => seen.push(context) > 0;
  const agent = agentOf([{ tool: "act" }, { tool: "read" }, "Done"], {
    tools: [toolOf("act", note, { needsApproval: note }), toolOf("read", note)],
  });
  const context = { user: "u-17", roles: ["buyer"], team: undefined };
  await runAgent(agent, "Go", { store, context });
  const [action] = await pendingActions({ store });
  const run = await approve(agent, action.id, { store, context: { user: "the approver" } });
  expect([action.context, ...seen]).toEqual([context, context, context, context]);
  expect(JSON.stringify(run.messages)).not.toContain("u-17");
});

test.each([{ at: new Date() }, { log() {} }, [new Map()], 1n])(
  "a context that JSON would change is refused (%#)",
  async (context) => {
    await expect(runAgent(agentOf(["Hi"]), "Go", { context })).rejects.toMatchObject({ kind: "bad_context" });
  },
);

test("an action that was stored with a rounded id does not run", async () => {
  const { agent, options, paid, run, id } = await stopped([pay(777), "Sorry"]);
  const path = join(options.store, "approvals", `${run.id}.json`);
  const stored = JSON.parse(readFileSync(path, "utf8"));
  const text = '{"amount": 1234567890123456789}';
  stored.messages[1].tool_calls[0].function.arguments = text;
  stored.steps[0].calls[0].args = JSON.parse(text);
  writeFileSync(path, JSON.stringify(stored));
  expect(results(await approve(agent, id, options))[0]).toContain("would be rounded");
  expect(paid).not.toHaveBeenCalled();
});

test("a damaged file is reported, and the actions beside it are listed", async () => {
  const { options, id } = await stopped([pay(5)]);
  writeFileSync(join(options.store, "approvals", `${"0".repeat(16)}.json`), "{");
  const onUnreadable = vi.fn();
  expect(await pendingActions({ ...options, onUnreadable })).toMatchObject([{ id }]);
  expect(onUnreadable.mock.calls).toMatchObject([[{ kind: "bad_file" }]]);
});

test.each([
  ["before", "waiting"],
  ["during", "unfinished"],
])("a conversation damaged %s the action loses no result", async (when, status) => {
  const options = { store: temporaryFolder() };
  const folder = join(options.store, "conversations");
  const damage = () => writeFileSync(join(folder, readdirSync(folder)[0]), "{");
  const paid = vi.fn(() => (when === "during" && damage()) || "Paid");
  const agent = agentOf([pay(5), "Done"], { tools: [toolOf("pay", paid, { needsApproval: true })] });
  await converse(agent, "c", "Pay", options);
  const [{ id }] = await pendingActions(options);
  if (when === "before") damage();
  await expect(approve(agent, id, options)).rejects.toMatchObject({ kind: "bad_file" });
  expect(await pendingActions(options)).toMatchObject([{ status }]);

  rmSync(folder, { recursive: true });
  expect(results(await (when === "before" ? approve : resume)(agent, id, options))).toEqual(["Paid"]);
  expect(paid).toHaveBeenCalledOnce();
});

/** Asks to pay each amount in the question. */
function payer() {
  const paid = vi.fn(() => "Paid");
  const script = ({ messages }) =>
    messages.at(-1).role === "user" ? messages.at(-1).content.split(" ").map(Number).map(pay) : "Done";
  const agent = agentOf(script, { tools: [toolOf("pay", paid, { needsApproval: true })] });
  const options = { store: temporaryFolder() };
  const waiting = async () => (await pendingActions(options)).map(({ args }) => args.amount).sort();
  return { agent, paid, options, waiting };
}

test("an action that waits is not put up again by a later turn, until it is decided", async () => {
  const { agent, paid, options, waiting } = payer();
  await converse(agent, "c", "5", options);
  const again = await converse(agent, "c", "5", options);
  const [{ id }, ...others] = await pendingActions(options);
  expect([again.stop, others]).toEqual(["needs_approval", []]);
  expect(again.steps[0].calls).toMatchObject([{ error: { kind: "repeat_call" }, approval: { id } }]);
  expectPaired(await recall("c", options));

  await approve(agent, id, options);
  expect([await waiting(), paid.mock.calls.length]).toEqual([[], 1]);
  await converse(agent, "c", "5", options);
  expect(await waiting()).toEqual([5]);
});

test("other arguments, and another conversation, make another action", async () => {
  const { agent, paid, options, waiting } = payer();
  await converse(agent, "c", "5", options);
  await converse(agent, "c", "5 6", options);
  await converse(agent, "d", "5", options);
  expect(await waiting()).toEqual([5, 5, 6]);
  for (const { id } of await pendingActions(options)) expect((await approve(agent, id, options)).stop).toBe("answered");
  expect([await waiting(), paid.mock.calls.length]).toEqual([[], 3]);
});

test("turns that ask together make one action", async () => {
  const { agent, options, waiting } = payer();
  await Promise.all([1, 2, 3, 4].map(() => converse(agent, "c", "5", options)));
  expect(await waiting()).toEqual([5]);
});

test("a scratch store takes the place of any other, and is removed", async () => {
  const { agent, options, waiting } = payer();
  const [inside, folder] = await withScratchStore(async () => {
    await converse(agent, "c", "5", options);
    return [await waiting(), approvalsFolder(options.store)];
  });
  expect([inside, existsSync(folder), readdirSync(options.store)]).toEqual([[5], false, []]);
});

test.skipIf(process.platform === "win32")("all that is stored is private, even in folders that were not", async () => {
  const { agent, options } = payer();
  await converse(agent, "c", "5", options);
  for (const name of readdirSync(options.store)) chmodSync(join(options.store, name), 0o755);
  await approve(agent, (await pendingActions(options))[0].id, options);
  const names = readdirSync(options.store, { recursive: true });
  expect(names).toHaveLength(6);
  expect(names.filter((name) => statSync(join(options.store, name)).mode & 0o077)).toEqual([]);
});

test("an approved action that throws is not offered for approval again", async () => {
  const { agent, options, id } = await stopped([pay(5), pay(5), "Sorry"], { run: () => Promise.reject("502") });
  const run = await approve(agent, id, options);
  expect(results(run)).toEqual([expect.stringContaining("Do not retry"), expect.stringContaining("repeat_call")]);
});
