import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runText } from "../../addons/cli/show-view.js";
import { approve, loadRun, pendingActions, recall } from "../../addons/production/index.js";
import { agentOf, temporaryFolder, toolOf } from "../agent/helpers.js";

// The fixtures are files as version 1 wrote them. Never rewrite them: add new ones for a new version.
const fixtures = join(import.meta.dirname, "fixtures");

function copyOfStore() {
  const store = temporaryFolder();
  cpSync(join(fixtures, "store-v1"), store, { recursive: true });
  return { store };
}

const till = () =>
  agentOf(["It is paid."], {
    name: "till",
    tools: [toolOf("pay", ({ amount }) => `Paid ${amount}`, { needsApproval: true })],
  });

test("a version 1 run loads and prints", async () => {
  expect(runText(await loadRun(join(fixtures, "run-v1.json")))).toMatchInlineSnapshot(`
    "Question  What is 2 + 3?
    Model     scripted replies, not a real model

    Step 1    5 ms, 21 tokens in, 9 out
      call    plus({"a":2,"b":3})
      error   unknown_tool: There is no tool "plus". Use add, pay.  (0 ms)

    Step 2    1 ms, 87 tokens in, 9 out
      call    add({"a":2,"b":3})
      result  5  (2 ms)

    Step 3    0 ms, 137 tokens in, 3 out

    Answer    It is 5.
    Stop      answered: The model answered.
    Total     3 steps, 8 ms, 245 tokens in, 21 out, $0.00"
  `);
});

test("a version 1 conversation is found by its id", async () => {
  const messages = await recall("Ticket 41", copyOfStore());
  expect(messages.slice(0, 5).map(({ content }) => content)).toEqual([
    "What is 2 + 3?",
    null,
    "5",
    "It is 5.",
    "Pay that.",
  ]);
});

test("a version 1 pending action can be approved", async () => {
  const options = copyOfStore();
  const [action] = await pendingActions(options);
  expect(action).toMatchObject({ status: "waiting", tool: "pay", args: { amount: 5 }, conversation: "Ticket 41" });
  await approve(till(), action.id, options);
  expect((await recall("Ticket 41", options)).slice(-2).map(({ content }) => content)).toEqual([
    "Paid 5",
    "It is paid.",
  ]);
});

test("a version 1 action that has started is never run again", async () => {
  const options = copyOfStore();
  const [{ id }] = await pendingActions(options);
  writeFileSync(join(options.store, "approvals", `${id}.started`), "");
  expect((await approve(till(), id, options)).steps[0].calls[0].error.kind).toBe("uncertain");
});

test.each([
  ["run", "approvals", (_options, path) => loadRun(path)],
  ["run", "approvals", (options) => pendingActions(options)],
  ["conversation", "conversations", (options) => recall("Ticket 41", options)],
])("a newer %s in %s is refused by name", async (what, folder, read) => {
  const options = copyOfStore();
  const path = join(options.store, folder, readdirSync(join(options.store, folder))[0]);
  writeFileSync(path, readFileSync(path, "utf8").replace('"version": 1', '"version": 2'));
  await expect(read(options, path)).rejects.toThrow(`${what} of version 2`);
});

test("a missing file, and one that is not a run, get a clear error", async () => {
  const path = join(temporaryFolder(), "other.json");
  await expect(loadRun(path)).rejects.toThrow("There is no run at");
  writeFileSync(path, '{"version": 1}');
  await expect(loadRun(path)).rejects.toThrow('is not a run: its "question" is missing');
});
