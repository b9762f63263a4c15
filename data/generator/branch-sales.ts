import { seededRandom } from "./random.js";

export const BRANCH_COLUMNS = [
  "branch",
  "region",
  "tier",
  "month",
  "net_sales",
  "cost",
  "transactions",
  "items_returned",
] as const;

/** One line of the file, each cell as it will be written. */
export type Line = Record<(typeof BRANCH_COLUMNS)[number], string>;

const BRANCHES = [
  { branch: "Canal Street", region: "North", tier: "Flagship", usualSales: 91_000, costShare: 0.66, basket: 47 },
  { branch: "Foxglove", region: "North", tier: "Express", usualSales: 27_000, costShare: 0.71, basket: 19 },
  { branch: "Kingsway", region: "South", tier: "Flagship", usualSales: 86_000, costShare: 0.59, basket: 38 },
  { branch: "Mill Lane", region: "South", tier: "Standard", usualSales: 54_000, costShare: 0.63, basket: 33 },
  { branch: "Orchard Park", region: "East", tier: "Standard", usualSales: 61_000, costShare: 0.68, basket: 55 },
  { branch: "Quayside", region: "East", tier: "Express", usualSales: 33_000, costShare: 0.74, basket: 16 },
  { branch: "Stonebridge", region: "West", tier: "Standard", usualSales: 49_000, costShare: 0.61, basket: 36 },
  { branch: "Thornfield", region: "West", tier: "Express", usualSales: 30_000, costShare: 0.69, basket: 24 },
];

/** Each month's trade beside a usual month's. */
const SEASON = {
  January: 0.86,
  February: 0.82,
  March: 0.95,
  April: 0.99,
  May: 1.03,
  June: 1.01,
  July: 1.06,
  August: 0.97,
  September: 0.94,
  October: 1.02,
  November: 1.13,
  December: 1.24,
};

/** A year of an invented chain of shops: one line for each branch and month. */
export function branchSales(): Line[] {
  const between = seededRandom(20_240_611);
  return BRANCHES.flatMap(({ branch, region, tier, usualSales, costShare, basket }) =>
    Object.entries(SEASON).map(([month, season]) => {
      const sales = usualSales * season * between(0.88, 1.12);
      const transactions = (sales / basket) * between(0.94, 1.06);
      return {
        branch,
        region,
        tier,
        month,
        net_sales: sales.toFixed(2),
        cost: (sales * costShare * between(0.95, 1.05)).toFixed(2),
        transactions: transactions.toFixed(0),
        items_returned: (transactions * between(0.015, 0.05)).toFixed(0),
      };
    }),
  );
}
