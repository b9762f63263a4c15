import { groups, highest, mean, only, sum, topGroup, where } from "./arithmetic.js";
import { category, type Draft } from "./questions.js";
import type { Sale } from "./sales.js";

/** Fifteen questions on the clean table. Prompts and tools may be tuned on these. */
export function devQuestions(sales: Sale[]): Draft[] {
  const at = (branch: string, month: string): Sale => only(where(sales, { branch, month }));
  const kingsway = where(sales, { branch: "Kingsway" });

  return [
    ...category("lookup", [
      ["What were Orchard Park's net sales in March?", at("Orchard Park", "March").sales],
      ["How many items came back to Quayside as returns in November?", at("Quayside", "November").returned],
      ["Remind me, which region is Stonebridge in?", at("Stonebridge", "January").region],
      [
        "In which month did Foxglove ring up the most transactions?",
        highest(where(sales, { branch: "Foxglove" }), (sale) => sale.transactions).month,
      ],
    ]),
    ...category("arithmetic", [
      ["Give me the North region's total net sales for the year.", sum(where(sales, { region: "North" }), "sales")],
      ["What's the average monthly cost of an Express branch?", mean(where(sales, { tier: "Express" }), "cost")],
      [
        "How many transactions did the whole chain handle in June and July together?",
        sum(where(sales, { month: ["June", "July"] }), "transactions"),
      ],
      [
        "How much higher were Canal Street's net sales in December than in January?",
        at("Canal Street", "December").sales - at("Canal Street", "January").sales,
      ],
    ]),
    ...category("multi-step", [
      [
        "Which region had the lowest total cost over the year?",
        topGroup(sales, "region", (region) => -sum(region, "cost")),
      ],
      [
        "What percentage of the chain's net sales came from Kingsway?",
        (100 * sum(kingsway, "sales")) / sum(sales, "sales"),
      ],
      [
        "Over the whole year, which branch had the highest net sales per transaction?",
        topGroup(sales, "branch", (branch) => sum(branch, "sales") / sum(branch, "transactions")),
      ],
      [
        "How many branches finished the year with more than 600,000 in total net sales?",
        groups(sales, "branch").filter(({ rows }) => sum(rows, "sales") > 600_000).length,
      ],
    ]),
    ...category("abstention", [
      ["How many people work at Mill Lane?", null],
      ["Which product sold best in the South?", null],
      ["What were the net sales of the Westgate branch in April?", null],
    ]),
  ];
}
