import { sum, where } from "../arithmetic.js";
import { category, type Draft } from "../questions.js";
import type { Order } from "./orders.js";
import { averages, counts, shares, top, totals } from "./tables.js";

/** Sixteen everyday questions on a list of transactions. Prompts and tools may be tuned on these. */
export function orderQuestions(orders: Order[]): Draft[] {
  const online = where(orders, { channel: "Online" });

  return [
    ...category("breakdown", [
      ["What is the total amount by category?", totals(orders, "category", "amount")],
      ["How many orders came from each country?", counts(orders, "country")],
      ["Average order amount per channel, please.", averages(orders, "channel", "amount")],
      ["For online orders only, break down the units sold by category.", totals(online, "category", "quantity")],
    ]),
    ...category("by-month", [
      ["Show me total sales by month.", totals(orders, "month", "amount")],
      ["How many orders did we get each month?", counts(orders, "month")],
      ["What was the total order amount in March?", sum(where(orders, { month: "2025-03" }), "amount")],
      [
        "Give me the monthly revenue from Kitchen products.",
        totals(where(orders, { category: "Kitchen" }), "month", "amount"),
      ],
    ]),
    ...category("top-list", [
      [
        "What are the top 5 products by revenue, and how much did each bring in?",
        top(5, totals(orders, "product", "amount")),
      ],
      ["List the three countries with the most orders, with their order counts.", top(3, counts(orders, "country"))],
      ["Which 3 products sold the most units? Include the numbers.", top(3, totals(orders, "product", "quantity"))],
    ]),
    ...category("comparison", [
      [
        "Compare total sales in Germany and France.",
        totals(where(orders, { country: ["Germany", "France"] }), "country", "amount"),
      ],
      [
        "Online vs Store: what's the average order amount for each?",
        averages(where(orders, { channel: ["Online", "Store"] }), "channel", "amount"),
      ],
      [
        "Put the units sold of Kettle, Teapot and Frying Pan side by side.",
        totals(where(orders, { product: ["Kettle", "Teapot", "Frying Pan"] }), "product", "quantity"),
      ],
    ]),
    ...category("share", [
      ["What percentage of revenue comes from each category?", shares(totals(orders, "category", "amount"))],
      ["How does the number of orders split across channels, in percent?", shares(counts(orders, "channel"))],
    ]),
  ];
}
