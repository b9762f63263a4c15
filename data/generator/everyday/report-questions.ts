import { sum, where } from "../arithmetic.js";
import { category, type Draft } from "../questions.js";
import type { Sale } from "../sales.js";
import { averages, shares, top, totals } from "./tables.js";

/** Sixteen everyday questions on the clean branch report. Prompts and tools may be tuned on these. */
export function reportQuestions(sales: Sale[]): Draft[] {
  const december = where(sales, { month: "December" });

  return [
    ...category("breakdown", [
      ["What are total net sales by region?", totals(sales, "region", "sales")],
      ["Show me the average cost for each branch", averages(sales, "branch", "cost")],
      ["How many transactions did each tier handle?", totals(sales, "tier", "transactions")],
      ["Break down December's returned items by region.", totals(december, "region", "returned")],
    ]),
    ...category("by-month", [
      ["What were our total net sales each month?", totals(sales, "month", "sales")],
      [
        "I'd like the South region's total cost, month by month.",
        totals(where(sales, { region: "South" }), "month", "cost"),
      ],
      ["How much did we make in net sales in August altogether?", sum(where(sales, { month: "August" }), "sales")],
    ]),
    ...category("top-list", [
      ["Top 3 branches by total net sales, with the figures", top(3, totals(sales, "branch", "sales"))],
      [
        "Which five months had the most transactions overall, and how many in each?",
        top(5, totals(sales, "month", "transactions")),
      ],
      [
        "List the two branches with the lowest total cost and what each one spent, lowest first.",
        top(2, totals(sales, "branch", "cost"), "lowest"),
      ],
    ]),
    ...category("comparison", [
      [
        "Compare total net sales for Kingsway and Canal Street.",
        totals(where(sales, { branch: ["Kingsway", "Canal Street"] }), "branch", "sales"),
      ],
      [
        "Show total items returned in the East versus the West.",
        totals(where(sales, { region: ["East", "West"] }), "region", "returned"),
      ],
      [
        "How do October, November and December compare on total cost?",
        totals(where(sales, { month: ["October", "November", "December"] }), "month", "cost"),
      ],
    ]),
    ...category("share", [
      ["What percentage of net sales does each region account for?", shares(totals(sales, "region", "sales"))],
      ["Give me each tier's share of the total cost as a percentage.", shares(totals(sales, "tier", "cost"))],
      ["What percent of all transactions happened at each branch?", shares(totals(sales, "branch", "transactions"))],
    ]),
  ];
}
