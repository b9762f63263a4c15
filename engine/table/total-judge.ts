import { isAverage, type LabelStrength } from "./total-labels.js";

/** A row that may be a total, because of its label, because it has no label, or because it is first or last. */
export interface PossibleTotal {
  row: number;
  strength: LabelStrength | "unlabelled" | "none";
  label: string;
  /** Whether it has no other text, where records do, or is named after the group above it. */
  standsApart: boolean;
}

/** Each sign of a total gives points. No sign but a label such as "Subtotal" reaches `SURE` alone. */
export const LABEL_POINTS = { certain: 5, bare: 3, worded: 2, hint: 1, unlabelled: 0, none: -1 };
export const SURE = 5;
export const DOUBTFUL = 3;
/** How many earlier subtotals a total may cover. For example, a quarter's total covers three monthly ones. */
const REACH = 60;

/** Consecutive records, with the sum of each column of numbers. */
interface Block {
  rows: number;
  sums: number[];
}

export interface ScoredRow extends PossibleTotal {
  points: number;
  addsUp: boolean;
}

/** Scores the rows from the top, leaving each total out of later sums. `names` are labels of ordinary records. */
export function judgeTotals(
  candidates: PossibleTotal[],
  columns: Float64Array[],
  length: number,
  names: Set<string>,
): ScoredRow[] {
  const labelled = candidates.filter(({ strength }) => LABEL_POINTS[strength] > 0).map(({ row }) => row);
  const nextLabelled = new Map(labelled.map((row, index) => [row, labelled[index + 1]]));
  let foot = length;
  while (nextLabelled.has(foot - 1)) foot--;
  const blockOf = (from: number, to: number): Block => ({
    rows: to - from,
    sums: columns.map((numbers) => numbers.subarray(from, to).reduce((sum, number) => sum + (number || 0), 0)),
  });

  // One block starts at the top and one under each total. They all end at `end`.
  let blocks = [blockOf(0, 0)];
  let end = 0;
  return candidates.map((candidate) => {
    const { row, strength, label, standsApart } = candidate;
    const underTotal = blocks.length > 1 && row === end;
    const latest = blockOf(end, row);
    blocks = blocks.map(({ rows, sums }) => ({
      rows: rows + latest.rows,
      sums: sums.map((sum, at) => sum + (latest.sums[at] as number)),
    }));
    const numbers = columns.map((column) => column[row] || 0);
    // A report may put each total above its records.
    const leads = row === 0 || (blocks.length > 1 && nextLabelled.has(row));
    const below = leads ? [blockOf(row + 1, nextLabelled.get(row) ?? length)] : [];
    if (row === 0) below.push(blockOf(1, length));
    const agreement = Math.max(...[...blocks, ...below].map((block) => sumPoints(candidate, numbers, block)));

    const isLast = row >= foot || row === length - 1;
    const { rows, sums } = blocks[0] as Block;
    // A total that is out of date, or covers rows that are not listed, is still about as large as all the records.
    const isLarge = isLast && rows > 1 && sums.some((sum, at) => sum > 0 && (numbers[at] as number) >= sum * 0.8);
    const isEmpty = strength === "bare" && columns.length > 0 && columns.every((column) => Number.isNaN(column[row]));
    const signs = (standsApart ? 2 : 0) + (isLast ? 1 : 0) + (agreement || (isLarge || isEmpty ? 1 : 0));
    let points = row >= foot && underTotal ? SURE : LABEL_POINTS[strength] + signs;
    // A name such as "Total" still gets a warning, and may also label a true total in the last row.
    if (names.has(label) && !(agreement > 0 && row === length - 1)) points = Math.min(LABEL_POINTS[strength], DOUBTFUL);
    end = points >= SURE ? row + 1 : row;
    if (points >= SURE) blocks = [blocks[0] as Block, ...blocks.slice(1).slice(-REACH), blockOf(0, 0)];
    return { ...candidate, points, addsUp: agreement > 0 };
  });
}

/** Gives 1 point if the row equals the sums, and 1 per digit (up to 3 a column), as short numbers match by chance. */
function sumPoints({ strength, label, standsApart }: PossibleTotal, numbers: number[], { rows, sums }: Block): number {
  const isWorded = LABEL_POINTS[strength] >= LABEL_POINTS.worded;
  if (rows < (isWorded ? 1 : strength === "none" && !standsApart ? 3 : 2)) return 0;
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
