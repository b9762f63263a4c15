import type { Line } from "./branch-sales.js";

function isFor(line: Line, branch: string, ...months: string[]): boolean {
  return line.branch === branch && months.includes(line.month);
}

function lateOpening(line: Line): Line[] {
  return isFor(line, "Thornfield", "January", "February") ? [] : [line];
}

function negativeMonth(line: Line): Line {
  const mostlyRefunds = { net_sales: "-4218.65", cost: "6930.40", transactions: "212", items_returned: "388" };
  return isFor(line, "Quayside", "September") ? { ...line, ...mostlyRefunds } : line;
}

function missingCosts(line: Line): Line {
  const missing = isFor(line, "Stonebridge", "April", "October") || isFor(line, "Foxglove", "July");
  return missing ? { ...line, cost: "" } : line;
}

function threeSpellings(line: Line): Line {
  if (isFor(line, "Mill Lane", "March", "April", "August")) return { ...line, branch: "MILL LANE" };
  if (isFor(line, "Mill Lane", "June", "November", "December")) return { ...line, branch: "Mill-Lane" };
  return line;
}

function thousandsSeparators(line: Line): Line {
  return { ...line, net_sales: line.net_sales.replace(/(?<=\d)(?=(\d{3})+\.)/g, ",") };
}

function duplicatedRow(line: Line): Line[] {
  return isFor(line, "Kingsway", "May") ? [line, line] : [line];
}

/** The same year as a careless export would give it. */
export function withTraps(lines: Line[]): Line[] {
  return lines
    .flatMap(lateOpening)
    .map(negativeMonth)
    .map(missingCosts)
    .map(threeSpellings)
    .map(thousandsSeparators)
    .flatMap(duplicatedRow);
}
