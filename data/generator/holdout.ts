import { groups, highest, mean, median, only, sum, topGroup, where } from "./arithmetic.js";
import { category, type Draft } from "./questions.js";
import type { Sale } from "./sales.js";

const SECOND_QUARTER = ["April", "May", "June"];

/** Twenty-four questions on the clean table, written blind to the prompts and tools. Tune nothing on these. */
export function holdoutQuestions(sales: Sale[]): Draft[] {
  return [
    ...category("lookup", lookups(sales)),
    ...category("arithmetic", arithmetic(sales)),
    ...category("multi-step", multiStep(sales)),
    ...category("abstention", [
      ["How much money did we refund on the items returned to Foxglove in March?", null],
      ["In what year did Quayside first open its doors?", null],
      ["What was the biggest single transaction at Kingsway in June worth?", null],
      ["How many different customers shopped at Stonebridge over the year?", null],
      ["By what percentage were Mill Lane's December net sales up or down on the December before?", null],
      ["For the insurers: what was the stock on Thornfield's shelves worth at the end of September?", null],
    ]),
  ];
}

type Questions = [question: string, answer: Draft["answer"]][];

function lookups(sales: Sale[]): Questions {
  const at = (branch: string, month: string): Sale => only(where(sales, { branch, month }));

  return [
    ["Can you pull up the September cost figure for Foxglove?", at("Foxglove", "September").cost],
    ["The May slide is missing Thornfield's net sales. What number goes there?", at("Thornfield", "May").sales],
    [
      "What's the name of our Express branch in the East?",
      only(groups(where(sales, { tier: "Express", region: "East" }), "branch")).name,
    ],
    [
      "Kingsway's cost was at its lowest in which month?",
      highest(where(sales, { branch: "Kingsway" }), (sale) => -sum([sale], "cost")).month,
    ],
    [
      "Is it true that Orchard Park had more than 1,000 transactions in June?",
      at("Orchard Park", "June").transactions > 1_000,
    ],
  ];
}

function arithmetic(sales: Sale[]): Questions {
  const stonebridgeInNovember = where(sales, { branch: "Stonebridge", month: "November" });
  const transactions = (wanted: Partial<Sale>): number => sum(where(sales, wanted), "transactions");

  return [
    [
      "Total up the cost of the Flagship branches for April, May and June.",
      sum(where(sales, { tier: "Flagship", month: SECOND_QUARTER }), "cost"),
    ],
    ["What's the full-year transaction count for the Standard tier?", transactions({ tier: "Standard" })],
    ["What did net sales average per branch in February?", mean(where(sales, { month: "February" }), "sales")],
    [
      "At Stonebridge in November, cost came to what percentage of net sales?",
      (100 * sum(stonebridgeInNovember, "cost")) / sum(stonebridgeInNovember, "sales"),
    ],
    [
      "Looking at December only, what's the median number of items returned across the branches?",
      median(where(sales, { month: "December" }), "returned"),
    ],
    [
      "Kingsway says it out-traded Canal Street this year. How many more transactions did it have?",
      transactions({ branch: "Kingsway" }) - transactions({ branch: "Canal Street" }),
    ],
  ];
}

function multiStep(sales: Sale[]): Questions {
  const profit = (rows: Sale[]): number => sum(rows, "sales") - sum(rows, "cost");
  const total = (rows: Sale[], wanted: Partial<Sale>): number => sum(where(rows, wanted), "sales");
  const returned = (rows: Sale[]): number => sum(rows, "returned");
  const fewestReturns = topGroup(sales, "branch", (branch) => -returned(branch));
  const mostReturns = topGroup(sales, "month", returned);
  const otherMonths = sales.filter((sale) => sale.month !== mostReturns);

  return [
    [
      "Which region spends the most per transaction, going by its total cost and total transactions for the year?",
      topGroup(sales, "region", (region) => sum(region, "cost") / sum(region, "transactions")),
    ],
    [
      "Keeping a running total from January, in which month did Mill Lane's net sales pass 400,000?",
      monthPassing(where(sales, { branch: "Mill Lane" }), 400_000),
    ],
    [
      "What were the average monthly net sales of the branch that had the fewest items returned over the year?",
      mean(where(sales, { branch: fewestReturns }), "sales"),
    ],
    [
      "How many of our branches did better on net sales in June than they had in May?",
      groups(sales, "branch").filter(({ rows }) => total(rows, { month: "June" }) > total(rows, { month: "May" }))
        .length,
    ],
    [
      "Call net sales minus cost our profit. What percentage of the year's profit did the Express branches earn?",
      (100 * profit(where(sales, { tier: "Express" }))) / profit(sales),
    ],
    [
      "If the three Express branches were one shop, would its net sales for the year beat those of our best-selling single branch?",
      total(sales, { tier: "Express" }) > Math.max(...groups(sales, "branch").map(({ rows }) => sum(rows, "sales"))),
    ],
    [
      "Chain-wide, which month had the second-highest number of items returned?",
      topGroup(otherMonths, "month", returned),
    ],
  ];
}

/** The month that takes a branch's running net sales over the mark. Its rows are in calendar order. */
function monthPassing(branch: Sale[], mark: number): string {
  const over = branch.filter((_sale, index) => sum(branch.slice(0, index + 1), "sales") > mark);
  return only(over.slice(0, 1)).month;
}
