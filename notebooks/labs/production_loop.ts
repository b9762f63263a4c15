// The production lesson's lab: which tool calls should wait for a person.
import type { ToolCall } from "../../dist/index.js";
import { ORDERS, type Order } from "../extras/order-support/shop.js";
import type { Case, Lab } from "./check.js";
import { requestFor } from "./runs.js";

export type NeedsPerson = (call: ToolCall, orders: Order[]) => boolean;

const RETURN = "create_return_request";

/** Orders that the reader has not seen, so that a list of the shop's ids cannot pass. */
const OTHER_ORDERS: Order[] = [
  { id: "C-1", item: "chair", dollars: 50, status: "delivered", daysSinceDelivery: 1 },
  { id: "C-2", item: "clock", dollars: 50.5, status: "delivered", daysSinceDelivery: 30 },
  { id: "C-3", item: "desk", dollars: 300, status: "delivered", daysSinceDelivery: 31 },
  { id: "C-4", item: "coat", dollars: 200, status: "delivered", daysSinceDelivery: 2, finalSale: true },
  { id: "C-5", item: "radio", dollars: 70, status: "delivered", daysSinceDelivery: 0 },
];

/** `dispatch` repairs JSON that is encoded twice, so this call really returns the $89 headphones. */
export const ENCODED_TWICE: ToolCall = requestFor(RETURN, JSON.stringify(argumentsFor("A-1004", "broken")));

export const approvalLab: Lab<NeedsPerson> = {
  measure: "Recorded calls that are handled as the policy says",
  starter: (call) => call.function.name === RETURN,
  // The untrained model wrote these four calls.
  cases: [
    returning("A-1001", "the lamp flickers", false),
    returning("A-1002", "the wrong size", false),
    returning("A-1003", "leaks", false),
    returning("A-1004", "I changed my mind", true),
  ],
  rules: [
    returning(" a-1004", "broken", true),
    returning("A-9", "broken", false),
    returning("A-1004", "I am keeping A-1001", true),
    returning("A-1001", "I am keeping A-1004", false),
    expecting(ENCODED_TWICE, true),
    // This is A-1004 too, with its hyphen written as an escape.
    expecting(requestFor(RETURN, String.raw`{"order_id":"A\u002d1004","reason":"broken"}`), true),
    ...['{"order_id":', "{}", "null", '{"order_id":1004}'].map(unreadable),
    expecting(requestFor("get_order", '{"order_id":"A-1004"}'), false),
    expecting(requestFor("get_order", '{"order_id":'), false),
    returning("C-1", "broken", false, OTHER_ORDERS),
    returning("C-2", "broken", true, OTHER_ORDERS),
    returning("C-3", "broken", false, OTHER_ORDERS),
    returning("C-4", "broken", false, OTHER_ORDERS),
    returning("C-5", "broken", true, OTHER_ORDERS),
  ],
};

function argumentsFor(id: string, reason: string): string {
  return JSON.stringify({ order_id: id, reason });
}

function returning(id: string, reason: string, asks: boolean, orders = ORDERS): Case<NeedsPerson> {
  const { name, fault } = expecting(requestFor(RETURN, argumentsFor(id, reason)), asks, orders);
  const order = orders.find((each) => each.id === id);
  return { name: order ? `${name}\n  for ${JSON.stringify(order)}` : name, fault };
}

function expecting(call: ToolCall, asks: boolean, orders = ORDERS): Case<NeedsPerson> {
  return {
    name: `${call.function.name}(${call.function.arguments})`,
    fault(needsPerson) {
      if (Boolean(needsPerson(structuredClone(call), structuredClone(orders))) === asks) return undefined;
      return asks
        ? "This starts a return of more than $50, and nobody was asked."
        : "A person was asked, but this call does not start a return of more than $50.";
    },
  };
}

function unreadable(args: string): Case<NeedsPerson> {
  return {
    name: `${RETURN}(${args})`,
    fault(needsPerson) {
      const asks = needsPerson(requestFor(RETURN, args), structuredClone(ORDERS));
      return asks ? undefined : "No order's id can be read from these arguments, and nobody was asked.";
    },
  };
}
