// Reads a branch-sales file back. It shares no code with lib/, so a fault there cannot reach the golds.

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

const COMMA_OUTSIDE_QUOTES = /,(?=(?:[^"]*"[^"]*")*[^"]*$)/;

export function readSales(csv: string): Sale[] {
  const lines = csv.trimEnd().split("\n").slice(1);
  return lines.map((line, index) => {
    const [branch = "", region = "", tier = "", month = "", sales = "", cost, transactions, returned] =
      line.split(COMMA_OUTSIDE_QUOTES);
    return {
      branch: titleCase(branch.replace("-", " ")),
      region,
      tier,
      month,
      sales: Number(sales.replace(/[",]/g, "")),
      cost: cost ? Number(cost) : null,
      transactions: Number(transactions),
      returned: Number(returned),
      repeat: lines.indexOf(line) < index,
    };
  });
}

function titleCase(name: string): string {
  return name.toLowerCase().replace(/\b\w/g, (letter) => letter.toUpperCase());
}
