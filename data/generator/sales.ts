import { plainName, plainNumber, splitCsv } from "./csv.js";

export interface Sale {
  branch: string;
  region: string;
  tier: string;
  month: string;
  sales: number;
  cost: number | null;
  transactions: number;
  returned: number;
  /** Whether the whole line repeats an earlier one. */
  repeat: boolean;
}

/** Reads a branch-sales file back. */
export function readSales(csv: string): Sale[] {
  return splitCsv(csv).map(({ cells, repeat }) => {
    const [branch = "", region = "", tier = "", month = "", sales = "", cost, transactions, returned] = cells;
    return {
      branch: plainName(branch),
      region,
      tier,
      month,
      sales: plainNumber(sales),
      cost: cost ? Number(cost) : null,
      transactions: Number(transactions),
      returned: Number(returned),
      repeat,
    };
  });
}
