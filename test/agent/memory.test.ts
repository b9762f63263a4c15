import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { converse, recall } from "../../addons/production/index.js";
import { agentOf, expectPaired, sum, temporaryFolder, toolOf } from "./helpers.js";

const contents = (messages) => messages.map(({ content }) => content);
const filesIn = (store) => readdirSync(store, { recursive: true }).filter((name) => name.endsWith(".json"));

test("a new agent sees the earlier turns of its own conversation only", async () => {
  const options = { store: temporaryFolder() };
  await converse(agentOf([sum(1, 2), "3"]), "one", "1 + 2?", options);
  const parrot = agentOf(({ messages }) => contents(messages).join("|"));
  expect((await converse(parrot, "one", "Again?", options)).answer).toBe("Be brief.|1 + 2?||3|3|Again?");
  expect((await converse(parrot, "two", "Again?", options)).answer).toBe("Be brief.|Again?");
});

test("an id is never a path, and ids stay apart where file names ignore case", async () => {
  const folder = temporaryFolder();
  const options = { store: join(folder, "store") };
  const ids = [
    "../up",
    "a/b",
    "a\\b",
    "..",
    "CON",
    "Ab",
    "ab",
    "é",
    "e\u0301",
    "\ud800",
    "\ud801",
    "\0",
    "x".repeat(5000),
  ];
  for (const [index, id] of ids.entries()) await converse(agentOf([`${index}`]), id, "Hi", options);
  for (const [index, id] of ids.entries()) expect(contents(await recall(id, options))).toEqual(["Hi", `${index}`]);
  expect(filesIn(folder)).toEqual(ids.map(() => expect.stringMatching(/^store.conversations.[0-9a-f]{64}\.json$/)));
  await expect(recall("", options)).rejects.toMatchObject({ kind: "bad_id" });
});

test("trimming at any size keeps calls with their results, and the file keeps everything", async () => {
  const store = temporaryFolder();
  for (let turn = 0; turn < 4; turn++)
    await converse(agentOf([[sum(turn, 1), sum(turn, 2)], `A${turn}`]), "c", `Q${turn}`, {
      store,
      memoryCharacters: 100,
    });
  const lengths = new Set();
  for (let memoryCharacters = 0; memoryCharacters < 2500; memoryCharacters += 50) {
    const messages = await recall("c", { store, memoryCharacters });
    expectPaired(messages);
    expect(JSON.stringify(messages).length).toBeLessThanOrEqual(Math.max(memoryCharacters, 2));
    if (messages.length > 0) expect([messages[0].role, messages.at(-1).content]).toEqual(["user", "A3"]);
    lengths.add(messages.length);
  }
  expect(Math.max(...lengths)).toBe(20);
  expect(lengths.size).toBeGreaterThan(4);
});

test("a last turn that is too long keeps its question and answer", async () => {
  const options = { store: temporaryFolder(), memoryCharacters: 500 };
  await converse(
    agentOf([{ tool: "long" }, "A"], { tools: [toolOf("long", () => "x".repeat(3000))] }),
    "c",
    "Q",
    options,
  );
  expect(contents(await recall("c", options))).toEqual(["Q", "A"]);
});

test("a turn that was cut short is closed, and one that never got a reply is left out", async () => {
  const options = { store: temporaryFolder() };
  await converse(agentOf([sum(1, 2)]), "c", "Q1", options);
  await converse(agentOf([]), "c", "Q2", options);
  expect(contents(await recall("c", options))).toEqual(["Q1", null, "3", "I was stopped before I could answer."]);
});

test("a damaged conversation is refused and left as it is", async () => {
  const store = temporaryFolder();
  await converse(agentOf(["A"]), "c", "Q", { store });
  const path = join(store, filesIn(store)[0]);
  writeFileSync(path, '{"version": 1, "id": "c"}');
  await expect(converse(agentOf(["A"]), "c", "Q", { store })).rejects.toThrow('its "turns" is missing');
  expect(readFileSync(path, "utf8")).toBe('{"version": 1, "id": "c"}');
});

test.each([7900, 50_000])("a reply of %d characters is shortened, and the turns around it stay", async (length) => {
  const options = { store: temporaryFolder() };
  await converse(agentOf(["Hello, Ada."]), "c", "I am Ada.", options);
  await converse(agentOf([`# Report\n${'"😀'.repeat(length / 4)}\nTotal: 7`]), "c", "Report?", options);
  await converse(agentOf(["Welcome."]), "c", "Thanks.", options);
  const messages = await recall("c", options);
  const report = expect.stringMatching(/^# Report.*\[\.\.\.\].*Total: 7$/s);
  expect(contents(messages)).toEqual(["I am Ada.", "Hello, Ada.", "Report?", report, "Thanks.", "Welcome."]);
  expect(messages[3].content.isWellFormed()).toBe(true);
  expect(JSON.stringify(messages).length).toBeLessThanOrEqual(8000);
});
