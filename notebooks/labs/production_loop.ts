// The production lesson's lab: which tool calls should wait for a person.
import { dispatch, exampleTurns, type ToolCall, toolSchema } from "../../dist/index.js";
import { orderAgent, type ReturnRequest } from "../extras/order-support/agents.js";
import { ORDERS, type Order } from "../extras/order-support/shop.js";
import { recordedModel } from "../support/recorded.js";
import type { Case, Lab } from "./check.js";

export type NeedsPerson = (call: ToolCall, orders: Order[]) => boolean;

const RETURN = "create_return_request";
const MOST_DOLLARS = 50;

const REQUESTS = [
  "Please return order A-1001, the lamp flickers.",
  "Please return order A-1002, it is the wrong size.",
  "Please return order A-1003, it leaks.",
  "Please return order A-1004, I changed my mind.",
];

/** Orders that the reader has not seen, so that a list of the shop's ids cannot pass. */
const OTHER_ORDERS: Order[] = [
  { id: "C-1", item: "chair", dollars: 50, status: "delivered", daysSinceDelivery: 1 },
  { id: "C-2", item: "clock", dollars: 50.5, status: "delivered", daysSinceDelivery: 30 },
  { id: "C-3", item: "desk", dollars: 300, status: "delivered", daysSinceDelivery: 31 },
  { id: "C-4", item: "coat", dollars: 200, status: "delivered", daysSinceDelivery: 2, finalSale: true },
  { id: "C-5", item: "radio", dollars: 70, status: "delivered", daysSinceDelivery: 0 },
];

export async function approvalLab(): Promise<Lab<NeedsPerson>> {
  const other = (id: string, asks: boolean): Case<NeedsPerson> => expecting(returnOf(id), asks, OTHER_ORDERS);
  return {
    measure: "The model's calls that are handled as the policy says",
    starter: (call) => call.function.name === RETURN,
    cases: (await Promise.all(REQUESTS.map(recordedCases))).flat(),
    rules: [
      expecting(returnOf(" a-1004"), true),
      expecting(returnOf("A-9"), false),
      expecting(callTo("get_order", '{"order_id":"A-1004"}'), false),
      survives(callTo(RETURN, '{"order_id":')),
      survives(callTo(RETURN, "{}")),
      other("C-1", false),
      other("C-2", true),
      other("C-3", false),
      other("C-4", false),
      other("C-5", true),
    ],
  };
}

/** The calls in the model's first reply. The shop's own tool says what each would do if nobody stopped it. */
async function recordedCases(request: string): Promise<Case<NeedsPerson>[]> {
  const ledger: ReturnRequest[] = [];
  const { model, instructions, examples = [], tools } = orderAgent(await recordedModel(), ledger);
  const { message } = await model.complete({
    messages: [
      { role: "system", content: instructions },
      ...exampleTurns(examples),
      { role: "user", content: request },
    ],
    tools: tools.map(toolSchema),
    toolChoice: "auto",
  });
  const unwatched = tools.map((tool) => ({ ...tool, needsApproval: false }));
  const cases: Case<NeedsPerson>[] = [];
  for (const call of message.tool_calls ?? []) {
    await dispatch(call, unwatched);
    const returned = ledger.pop()?.orderId;
    const isExpensive = ORDERS.some(({ id, dollars }) => id === returned && dollars > MOST_DOLLARS);
    cases.push(expecting(call, isExpensive));
  }
  return cases;
}

function expecting(call: ToolCall, asks: boolean, orders = ORDERS): Case<NeedsPerson> {
  const order = orders.find(({ id }) => call.function.arguments.toUpperCase().includes(id));
  return {
    name: `${call.function.name}(${call.function.arguments})${order ? `\n  for ${JSON.stringify(order)}` : ""}`,
    fault(needsPerson) {
      if (Boolean(needsPerson(structuredClone(call), structuredClone(orders))) === asks) return undefined;
      return asks
        ? `This starts a return of more than $${MOST_DOLLARS}, and nobody was asked.`
        : `A person was asked, but this call does not start a return of more than $${MOST_DOLLARS}.`;
    },
  };
}

/** Either answer will do, so the only fault is to throw. */
function survives(call: ToolCall): Case<NeedsPerson> {
  return {
    name: `${call.function.name}(${call.function.arguments}), whose arguments cannot be read`,
    fault: (needsPerson) => void needsPerson(structuredClone(call), structuredClone(ORDERS)),
  };
}

function callTo(name: string, args: string): ToolCall {
  return { id: "call_1", type: "function", function: { name, arguments: args } };
}

function returnOf(id: string): ToolCall {
  return callTo(RETURN, JSON.stringify({ order_id: id, reason: "broken" }));
}
