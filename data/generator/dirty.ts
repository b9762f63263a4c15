import { groups, highest, mean, median, only, sum, topGroup, where } from "./arithmetic.js";
import { category, type Draft, duplicatesDropped } from "./questions.js";
import type { Sale } from "./sales.js";

/** Thirty questions on the dirty table. Only the one about the repeated row counts that row. */
export function dirtyQuestions(everyRow: Sale[]): Draft[] {
  const sales = everyRow.filter((sale) => !sale.repeat);
  const drafts = [arithmetic, aggregation, nameCollision, multiStep, overRefusal, abstention, dataQuality];
  return [
    ...duplicatesDropped(drafts.flatMap((ask) => ask(sales))),
    ...category("data-quality", [
      ["How many rows are just an exact copy of an earlier row?", where(everyRow, { repeat: true }).length],
    ]),
  ];
}

function arithmetic(sales: Sale[]): Draft[] {
  const at = (branch: string, month: string): Sale => only(where(sales, { branch, month }));
  return category("arithmetic", [
    ["What do net sales add up to across all branches for the year?", sum(sales, "sales")],
    ["I need Kingsway's total net sales for the year.", sum(where(sales, { branch: "Kingsway" }), "sales")],
    [
      "Going by the months that have a figure, what was Stonebridge's average monthly cost?",
      mean(where(sales, { branch: "Stonebridge" }), "cost"),
    ],
    [
      "What were the East region's combined net sales in September?",
      sum(where(sales, { region: "East", month: "September" }), "sales"),
    ],
    [
      "For Canal Street in October, what is left of net sales once you take off the cost?",
      at("Canal Street", "October").sales - sum([at("Canal Street", "October")], "cost"),
    ],
    [
      "Add up Thornfield's transactions from January through April.",
      sum(where(sales, { branch: "Thornfield", month: ["January", "February", "March", "April"] }), "transactions"),
    ],
  ]);
}

function aggregation(sales: Sale[]): Draft[] {
  return category("aggregation", [
    [
      "Which branch had the highest total net sales for the year?",
      topGroup(sales, "branch", (branch) => sum(branch, "sales")),
    ],
    [
      "Taking all branches together, which month was the weakest for net sales?",
      topGroup(sales, "month", (month) => -sum(month, "sales")),
    ],
    [
      "What's the median of the monthly net sales figures among Express branches?",
      median(where(sales, { tier: "Express" }), "sales"),
    ],
    ["Which tier had the most items returned in total?", topGroup(sales, "tier", (tier) => sum(tier, "returned"))],
  ]);
}

function nameCollision(sales: Sale[]): Draft[] {
  const millLane = where(sales, { branch: "Mill Lane" });
  return category("name-collision", [
    ["What were Mill Lane's net sales for the full year?", sum(millLane, "sales")],
    ["how many transactions did mill lane have in august", only(where(millLane, { month: "August" })).transactions],
    ["Which month was Mill Lane's best for net sales?", highest(millLane, (sale) => sale.sales).month],
    ["How many different branches does the chain have?", groups(sales, "branch").length],
  ]);
}

function multiStep(sales: Sale[]): Draft[] {
  const total = (wanted: Partial<Sale>): number => sum(where(sales, wanted), "sales");
  const orchardPark = where(sales, { branch: "Orchard Park" });
  const busiest = topGroup(sales, "branch", (branch) => sum(branch, "transactions"));
  return category("multi-step", [
    [
      "What share of the year's net sales, in percent, came from the South?",
      (100 * total({ region: "South" })) / total({}),
    ],
    [
      "By what percentage did the chain's total net sales grow from February to March?",
      100 * (total({ month: "March" }) / total({ month: "February" }) - 1),
    ],
    [
      "Take the branch with the most transactions over the year. What was its total cost?",
      sum(where(sales, { branch: busiest }), "cost"),
    ],
    [
      "In how many months did Orchard Park beat its own average monthly net sales?",
      orchardPark.filter((sale) => sale.sales > mean(orchardPark, "sales")).length,
    ],
    [
      "How far ahead of the West was the North in total net sales?",
      total({ region: "North" }) - total({ region: "West" }),
    ],
  ]);
}

/** Answerable, but in words that are not the table's. */
function overRefusal(sales: Sale[]): Draft[] {
  return category("over-refusal", [
    [
      "How much money did the Foxglove shop bring in during June?",
      only(where(sales, { branch: "Foxglove", month: "June" })).sales,
    ],
    [
      "My manager wants a revenue figure for the flagship stores, whole year, both together. Do we have one?",
      sum(where(sales, { tier: "Flagship" }), "sales"),
    ],
    [
      "How many purchases went through the tills at Quayside in December?",
      only(where(sales, { branch: "Quayside", month: "December" })).transactions,
    ],
  ]);
}

function abstention(): Draft[] {
  return category("abstention", [
    ["What was Kingsway's average customer satisfaction score?", null],
    ["How much of Canal Street's cost went on rent?", null],
    ["What share of net sales in the East was made online?", null],
    ["Which day of the week is busiest at Orchard Park?", null],
  ]);
}

function dataQuality(sales: Sale[]): Draft[] {
  const months = groups(sales, "month").length;
  return category("data-quality", [
    ["How many rows have no cost filled in?", where(sales, { cost: null }).length],
    ["One branch had a month with net sales below zero. Which branch?", only(sales.filter((s) => s.sales < 0)).branch],
    [
      "Which branch doesn't have a row for every month of the year?",
      only(groups(sales, "branch").filter(({ rows }) => rows.length < months)).name,
    ],
  ]);
}
