import { groups, highest, mean, median, only, sum, topGroup, where } from "./arithmetic.js";
import { category, type Draft } from "./questions.js";
import type { Sale } from "./sales.js";

const FIRST_QUARTER = ["January", "February", "March"];
const LAST_QUARTER = ["October", "November", "December"];

/** Twenty-four questions on the clean table, written blind to the prompts and tools. Tune nothing on these. */
export function holdoutQuestions(sales: Sale[]): Draft[] {
  return [
    ...category("lookup", lookups(sales)),
    ...category("arithmetic", arithmetic(sales)),
    ...category("multi-step", multiStep(sales)),
    ...category("abstention", [
      ["How much of Kingsway's December net sales was paid by card?", null],
      ["Who manages the Thornfield branch?", null],
      ["What was the most common reason customers gave for returning items at Quayside?", null],
      ["How many transactions did Canal Street do on Saturdays in October?", null],
      ["By how much did Stonebridge beat or miss its sales target for July?", null],
      ["I need net sales per square metre of floor space for Orchard Park, for the full year.", null],
    ]),
  ];
}

type Questions = [question: string, answer: Draft["answer"]][];

function lookups(sales: Sale[]): Questions {
  const at = (branch: string, month: string): Sale => only(where(sales, { branch, month }));

  return [
    ["I'm checking the August books. What cost did Thornfield record that month?", at("Thornfield", "August").cost],
    ["Stonebridge, February: how many transactions?", at("Stonebridge", "February").transactions],
    ["What tier do we class Mill Lane as?", at("Mill Lane", "January").tier],
    [
      "Which branch had the most items returned in April?",
      highest(where(sales, { month: "April" }), (sale) => sale.returned).branch,
    ],
    ["Did Kingsway's net sales top 100,000 in November?", at("Kingsway", "November").sales > 100_000],
  ];
}

function arithmetic(sales: Sale[]): Questions {
  const millLaneInJuly = only(where(sales, { branch: "Mill Lane", month: "July" }));
  const yearlyCost = (branch: string): number => sum(where(sales, { branch }), "cost");

  return [
    [
      "What did Orchard Park's net sales add up to from October through December?",
      sum(where(sales, { branch: "Orchard Park", month: LAST_QUARTER }), "sales"),
    ],
    [
      "How many items were returned across our West branches over the year?",
      sum(where(sales, { region: "West" }), "returned"),
    ],
    [
      "On average, how many transactions a month does Quayside handle?",
      mean(where(sales, { branch: "Quayside" }), "transactions"),
    ],
    [
      "In net sales, what was the average transaction worth at Mill Lane in July?",
      millLaneInJuly.sales / millLaneInJuly.transactions,
    ],
    [
      "Finance wants the median monthly cost for Canal Street. What is it?",
      median(where(sales, { branch: "Canal Street" }), "cost"),
    ],
    [
      "Over the full year, how much more did Mill Lane cost us than Stonebridge?",
      yearlyCost("Mill Lane") - yearlyCost("Stonebridge"),
    ],
  ];
}

function multiStep(sales: Sale[]): Questions {
  const profit = (rows: Sale[]): number => sum(rows, "sales") - sum(rows, "cost");
  const salesIn = (rows: Sale[], month: string | string[]): number => sum(where(rows, { month }), "sales");
  const returnRate = (rows: Sale[]): number => sum(rows, "returned") / sum(rows, "transactions");
  const standard = where(sales, { tier: "Standard" });
  const busiestMonth = topGroup(sales, "month", (month) => sum(month, "transactions"));
  const east = where(sales, { region: "East" });

  return [
    [
      "Taking margin as net sales minus cost, divided by net sales, which branch had the worst margin for the year?",
      topGroup(sales, "branch", (branch) => -profit(branch) / sum(branch, "sales")),
    ],
    [
      "By what percentage did the Standard branches' combined net sales grow from the first quarter (January to March) to the fourth (October to December)?",
      100 * (salesIn(standard, LAST_QUARTER) / salesIn(standard, FIRST_QUARTER) - 1),
    ],
    [
      "Take the month when the chain as a whole had the most transactions. What were the South region's net sales that month?",
      salesIn(where(sales, { region: "South" }), busiestMonth),
    ],
    [
      "In how many months did the East region's combined net sales come in under 90,000?",
      groups(east, "month").filter(({ rows }) => sum(rows, "sales") < 90_000).length,
    ],
    [
      "Whose net sales fell the most from July to August? I want the branch with the biggest drop in money, not in percent.",
      topGroup(sales, "branch", (branch) => salesIn(branch, "July") - salesIn(branch, "August")),
    ],
    [
      "Over the year, did the North have more items returned per transaction than the East?",
      returnRate(where(sales, { region: "North" })) > returnRate(east),
    ],
    [
      "Rank the branches by the year's net sales minus cost, highest first. Which one comes third?",
      ranked(sales, profit, 3),
    ],
  ];
}

/** The branch in the given place, counted from the highest score. */
function ranked(sales: Sale[], score: (branch: Sale[]) => number, place: number): string {
  const branches = groups(sales, "branch");
  const above = (rows: Sale[]): number => branches.filter((other) => score(other.rows) > score(rows)).length;
  return only(branches.filter(({ rows }) => above(rows) === place - 1)).name;
}
