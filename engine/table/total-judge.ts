import { type Claim, isAverage } from "./total-labels.js";

/** A row that may sum up others: by its label, by lacking one, or by standing first or last. */
export interface Candidate {
  row: number;
  claim: Claim | "unlabelled" | "none";
  label: string;
  /** Whether it has no other text, where records do, or is named after the group above it. */
  standsApart: boolean;
}

/** Each sign of a total gives points. No sign but a label such as "Subtotal" reaches `SURE` alone. */
export const LABEL_POINTS = { certain: 5, bare: 3, worded: 2, hint: 1, unlabelled: 0, none: -1 };
export const SURE = 5;
export const DOUBTFUL = 3;
/** How many earlier totals a total may reach back over: a quarter's covers three months'. */
const REACH = 60;

/** Consecutive records, with the sum of each column of numbers. */
interface Run {
  rows: number;
  sums: number[];
}

export interface Verdict extends Candidate {
  points: number;
  addsUp: boolean;
}

/** Gives points from the top down, so that a total is no part of the sums under it. `names` are labels of records. */
export function judgeTotals(
  candidates: Candidate[],
  columns: Float64Array[],
  length: number,
  names: Set<string>,
): Verdict[] {
  const labelled = candidates.filter(({ claim }) => LABEL_POINTS[claim] > 0).map(({ row }) => row);
  const nextLabelled = new Map(labelled.map((row, index) => [row, labelled[index + 1]]));
  let foot = length;
  while (nextLabelled.has(foot - 1)) foot--;
  const runOf = (from: number, to: number): Run => ({
    rows: to - from,
    sums: columns.map((numbers) => numbers.subarray(from, to).reduce((sum, number) => sum + (number || 0), 0)),
  });

  // One run starts at the top and one under each total. They all end at `end`.
  let runs = [runOf(0, 0)];
  let end = 0;
  return candidates.map((candidate) => {
    const { row, claim, label, standsApart } = candidate;
    const underTotal = runs.length > 1 && row === end;
    const latest = runOf(end, row);
    runs = runs.map(({ rows, sums }) => ({
      rows: rows + latest.rows,
      sums: sums.map((sum, at) => sum + (latest.sums[at] as number)),
    }));
    const numbers = columns.map((column) => column[row] || 0);
    // A report may put each total above its records.
    const leads = row === 0 || (runs.length > 1 && nextLabelled.has(row));
    const below = leads ? [runOf(row + 1, nextLabelled.get(row) ?? length)] : [];
    if (row === 0) below.push(runOf(1, length));
    const agreement = Math.max(...[...runs, ...below].map((run) => sumPoints(candidate, numbers, run)));

    const isLast = row >= foot || row === length - 1;
    const { rows, sums } = runs[0] as Run;
    // A total that is out of date, or covers rows that are not listed, is still about as large as all the records.
    const isLarge = isLast && rows > 1 && sums.some((sum, at) => sum > 0 && (numbers[at] as number) >= sum * 0.8);
    const isEmpty = claim === "bare" && columns.length > 0 && columns.every((column) => Number.isNaN(column[row]));
    const signs = (standsApart ? 2 : 0) + (isLast ? 1 : 0) + (agreement || (isLarge || isEmpty ? 1 : 0));
    let points = row >= foot && underTotal ? SURE : LABEL_POINTS[claim] + signs;
    // A name such as "Total" still gets a warning, and may also label a true total in the last row.
    if (names.has(label) && !(agreement > 0 && row === length - 1)) points = Math.min(LABEL_POINTS[claim], DOUBTFUL);
    end = points >= SURE ? row + 1 : row;
    if (points >= SURE) runs = [runs[0] as Run, ...runs.slice(1).slice(-REACH), runOf(0, 0)];
    return { ...candidate, points, addsUp: agreement > 0 };
  });
}

/** One point for adding up, and one for each digit that agrees, up to three a column: short numbers agree by chance. */
function sumPoints({ claim, label, standsApart }: Candidate, numbers: number[], { rows, sums }: Run): number {
  const isWorded = LABEL_POINTS[claim] >= LABEL_POINTS.worded;
  if (rows < (isWorded ? 1 : claim === "none" && !standsApart ? 3 : 2)) return 0;
  const divisor = isAverage(label) ? rows : 1;
  const agreeing = numbers.filter((stated, at) => {
    const error = Math.abs((sums[at] as number) / divisor - stated) - Math.abs(stated) * 1e-9;
    // Each row may have been rounded to the total's last digit, but small numbers get no such allowance.
    const lastDigit = (): number => 10 ** -(String(stated).split(".")[1]?.length ?? 0);
    return stated !== 0 && error <= Math.abs(stated) / 500 && error <= lastDigit() * Math.sqrt(rows);
  });
  // Prices, rates and years do not add up even in a true total.
  const needed = rows === 1 ? 1 : isWorded ? 0 : 0.5;
  if (agreeing.length === 0 || agreeing.length < numbers.filter(Boolean).length * needed) return 0;
  const digits = (number: number): number => number.toExponential().replace(/^-|\.|e.*/g, "").length;
  return rows === 1 ? 2 : agreeing.reduce((points, number) => points + Math.min(digits(number), 3), 1);
}
