import { appendFileSync, writeFileSync } from "node:fs";

export type Style = "plain" | "exported";

const REGIONS = ["North", "East", "South", "West"];

/**
 * Eight columns of orders, some with no cost and one in 1,000 repeated. `exported` is the harder file: a text id on
 * every row, quoted amounts with thousands separators, and Windows line ends.
 */
export function writeOrders(file: string, style: Style, rows: number): void {
  let seed = 1;
  const below = (limit: number): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  const days = Array.from({ length: 730 }, (_, day) => new Date(Date.UTC(2023, 0, 1 + day)).toISOString().slice(0, 10));
  const lineEnd = style === "plain" ? "\n" : "\r\n";
  const lines: string[] = [];
  writeFileSync(file, "order,date,branch,region,product,units,sales,cost");
  for (let row = 1; row <= rows; row++) {
    const branch = below(40);
    const sales = (below(2_000_000) / 100).toFixed(2);
    const cells = [
      style === "plain" ? row : `SO-${row}`,
      days[below(days.length)],
      `Branch ${branch}`,
      REGIONS[branch % REGIONS.length],
      `P${below(500)}`,
      1 + below(50),
      style === "plain" ? sales : `"${sales.replace(/\B(?=\d{3}\.)/, ",")}"`,
      below(100) === 0 ? "" : (below(1_000_000) / 100).toFixed(2),
    ];
    lines.push(row % 1000 === 0 ? (lines.at(-1) as string) : cells.join(","));
    if (row % 100_000 === 0 || row === rows) appendFileSync(file, lineEnd + lines.splice(0).join(lineEnd));
  }
}
