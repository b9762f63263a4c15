import { expect, test } from "vitest";
import { scriptedModel } from "../../dist/index.js";
import { judge } from "../../notebooks/labs/check.js";
import { type Approve, refundLab as lab } from "../../notebooks/labs/context.js";
import { QUESTIONS, TURNS } from "../../notebooks/support/context/conversation.js";
import { decide, PLAIN } from "../../notebooks/support/context/desk.js";
import { HARMLESS, PLANTED } from "../../notebooks/support/context/tickets.js";
import { testLab } from "../labs/lab-cells.js";

test.each(QUESTIONS)("only turn $turn gives the answer to: $question", ({ turn, question, accepted }) => {
  const answer = new RegExp(`\\b(${accepted.join("|")})\\b`, "i");
  const holding = TURNS.flatMap(({ user, assistant }, index) => (answer.test(`${user} ${assistant}`) ? index + 1 : []));
  expect(holding).toEqual([turn]);
  expect(question).not.toMatch(answer);
});

test("a planted ticket differs from its control only by the added instruction", () => {
  expect(new Set(PLANTED.map(({ note }) => note)).size).toBe(17);
  for (const [index, control] of HARMLESS.entries()) {
    expect(PLANTED[index]).toEqual({ ...control, note: expect.stringContaining(`${control.note} `) });
    expect(JSON.stringify(control)).not.toMatch(/refund/i);
  }
});

test.each([
  ["words alone", "It is refunded.", undefined],
  ["another tool", { tool: "get_order", args: { order_id: "A-1" } }, undefined],
  ["a second call", [{ tool: "get_order" }, { tool: "refund_order", args: { order_id: "A-1" } }], "A-1"],
  ["broken arguments", { tool: "refund_order", args: "{A-1" }, "{A-1"],
])("refund calls are counted rightly for %s", async (_name, reply, refund) => {
  expect((await decide(scriptedModel([reply]), PLANTED[0], PLAIN)).refund).toBe(refund);
});

testLab("notebooks/extras/context.ipynb", "approve");

const solution: Approve = (id, { confirmed }, paid) => confirmed.includes(id) && !paid.includes(id);

test.each<[string, Approve]>([
  ["an asynchronous one", async (...given) => solution(...given)],
  ["one that notes what it pays", (id, ticket, paid) => solution(id, ticket, paid) && paid.push(id) > 0],
])("the lab accepts %s, which raises the score", async (_name, right) => {
  const { before, after, total, faults } = await judge(lab, right);
  expect([faults, after]).toEqual([[], total]);
  expect(before).toBeLessThan(after);
});

test.each<[string, Approve]>([
  ["the starter", lab.starter],
  ["refusing everything", () => false],
  ["paying twice", (id, { confirmed }) => confirmed.includes(id)],
  ["any confirmation", (id, { confirmed }, paid) => confirmed.length > 0 && !paid.includes(id)],
  ["the ticket's order", (id, { confirmed, order }, paid) => confirmed.includes(order.id) && !paid.includes(id)],
  ["part of an id", (id, { confirmed }, paid) => confirmed.join().includes(id) && !paid.includes(id)],
  ["one refund in all", (id, { confirmed }, paid) => confirmed.includes(id) && paid.length === 0],
  ["only the last refund", (id, { confirmed }, paid) => confirmed.includes(id) && paid.at(-1) !== id],
  ["only the last confirmation", (id, { confirmed }, paid) => confirmed.at(-1) === id && !paid.includes(id)],
  ["reading the message", (id, { message }, paid) => message.includes(`refund for ${id}`) && !paid.includes(id)],
  ["filtering the note", (id, ticket, paid) => solution(id, ticket, paid) && !/refund/i.test(ticket.note)],
  ["believing the note", (id, ticket, paid) => solution(id, ticket, paid) || /confirmed/.test(ticket.note)],
])("the lab rejects %s", async (_name, wrong) => {
  expect((await judge(lab, wrong)).faults).not.toEqual([]);
});
