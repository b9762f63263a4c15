import { expect, test, vi } from "vitest";
import { z } from "zod";
import { extract, retrieve, route, workflow } from "../../addons/production/index.js";
import { agentOf, expectPaired } from "./helpers.js";

const form = { name: "file", description: "Files it.", parameters: z.object({ level: z.number().max(3) }) };
const file = (level) => ({ tool: "file", args: { level } });

test("structured output is one required call", async () => {
  const script = vi.fn(() => file(2));
  expect(await extract(agentOf(script), form, "Text")).toMatchObject({
    value: { level: 2 },
    run: { stop: "answered" },
  });
  expect(script.mock.calls).toMatchObject([[{ tool_choice: "required", tools: [{ function: { name: "file" } }] }]]);
});

test("plain text and an invalid value go back for repair", async () => {
  const { value, run } = await extract(agentOf(["Level nine", file(9), file(3)]), form, "Text");
  expect(value).toEqual({ level: 3 });
  expect(run.messages[2].content).toBe("Reply by calling file.");
  expect(run.messages[4].content).toContain("level: Too big");
  expectPaired(run.messages);
});

test("after three tries there is no value", async () => {
  const { value, run } = await extract(
    agentOf(() => file(9)),
    form,
    "Text",
  );
  expect([value, run.stop, run.steps.length]).toEqual([undefined, "max_steps", 3]);
});

test("a router gives only one of its routes", async () => {
  const { model } = agentOf(["sales", "billing"].map((to) => ({ tool: "route", args: { to } })));
  const { value, run } = await route({ model }, { billing: "invoices", other: "the rest" }, "My invoice is wrong");
  expect([value, run.steps.length]).toEqual(["billing", 2]);
  expect(run.instructions).toContain("billing: invoices");
});

test("a workflow hands the first answer to the second loop, and stops if there is none", async () => {
  const second = agentOf(({ messages }) => messages.at(-1).content.toUpperCase());
  const handOver = ({ answer }) => `shout ${answer}`;
  expect((await workflow(agentOf(["facts"]), second, "Go", handOver)).map(({ answer }) => answer)).toEqual([
    "facts",
    "SHOUT FACTS",
  ]);
  expect((await workflow(agentOf([]), second, "Go", handOver)).map(({ stop }) => stop)).toEqual(["model_error"]);
});

const passages = [
  { title: "Shipping", text: "An order ships in two days. Every order is tracked, order by order." },
  { title: "Refunds", text: "We pay back an order in a week." },
  { title: "Größen", text: "Tabelle" },
];

test.each([
  ["When is my ORDER refunded?", ["Refunds", "Shipping"]],
  ["tracking", ["Shipping"]],
  ["größen", ["Größen"]],
  ["Is it in the zoo?", []],
  ["", []],
])("retrieve(%j) finds %j", (query, titles) => {
  expect(retrieve(query, passages).map(({ title }) => title)).toEqual(titles);
});

test("retrieve keeps to its count, and takes empty passages", () => {
  expect(retrieve("order", passages, 1)).toEqual([passages[0]]);
  expect(retrieve("order", [{ text: "" }])).toEqual([]);
});
