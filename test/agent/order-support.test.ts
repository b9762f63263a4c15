import { expect, test, vi } from "vitest";
import { scriptedModel } from "../../addons/models/scripted.js";
import { approve, pendingActions } from "../../addons/production/index.js";
import { orderAgent, support } from "../../notebooks/extras/order-support/agents.js";
import { temporaryFolder } from "./helpers.js";

// The example imports the built package, which may be older than the source.
vi.mock("../../dist/index.js", () => import("../../index.js"));

/** Routes to `desk`, makes `call` if there is one, then repeats the last thing it read. */
async function ask(desk, message, call?) {
  const model = scriptedModel(({ messages, tool_choice }) => {
    if (tool_choice === "required") return { tool: "route", args: { to: desk } };
    return call && messages.at(-1).role === "user" ? call : messages.at(-1).content;
  });
  const ledger = [];
  const options = { store: temporaryFolder() };
  const [, run] = await support(model, ledger, "c", message, options);
  return { model, ledger, options, run };
}

const giveBack = (order_id) => ({ tool: "create_return_request", args: { order_id, reason: "broken" } });

test("a general question comes with its policy", async () => {
  expect((await ask("policy", "How long does a refund take?")).run.answer).toContain("5 working days");
});

test("orders and policies are read without approval", async () => {
  const order = await ask("order", "Where?", { tool: "get_order", args: { order_id: "a-1002" } });
  expect(order.run.answer).toBe("Order A-1002: rain jacket, $120, shipped.");
  const policy = await ask("order", "Warranty?", { tool: "get_policy", args: { topic: "warranty" } });
  expect(policy.run.answer).toContain("2-year");
});

test("a return is created only on approval", async () => {
  const { model, ledger, options, run } = await ask("order", "Return it", giveBack("A-1001"));
  expect([run.stop, ledger.length]).toEqual(["needs_approval", 0]);
  await approve(orderAgent(model, ledger), (await pendingActions(options))[0].id, options);
  expect(ledger).toEqual([{ id: "R-1", orderId: "A-1001", reason: "broken" }]);
});

test("the rules are checked again on approval", async () => {
  const { model, ledger, options } = await ask("order", "Return it", giveBack("A-1001"));
  ledger.push({ id: "R-1", orderId: "A-1001", reason: "by phone" });
  const run = await approve(orderAgent(model, ledger), (await pendingActions(options))[0].id, options);
  expect([run.answer, ledger.length]).toEqual([expect.stringContaining("already has a return"), 1]);
});

test.each([
  ["A-1002", "not been delivered"],
  ["A-1003", "more than 30 days"],
  ["A-1005", "final sale"],
  ["A-9", "no order A-9"],
])("nobody is asked to approve the return of %s", async (id, why) => {
  expect((await ask("order", "Return it", giveBack(id))).run).toMatchObject({
    stop: "answered",
    answer: expect.stringContaining(why),
  });
});
