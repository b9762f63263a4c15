import { isAverage, type LabelStrength } from "./total-labels.js";

/** A row that may be a total, because of its label, because it has no label, or because it is first or last. */
export interface PossibleTotal {
  row: number;
  strength: LabelStrength | "unlabelled" | "none";
  label: string;
  /** Whether it has no other text, where most records do, or is named after the group above it. */
  standsApart: boolean;
  /** Whether it stands apart, and no row without a total's label does. */
  isUnlikeRecords: boolean;
}

/** How many digits must equal a sum to rule out chance. Standing apart saves two, and ending the table one. */
const DIGITS_NEEDED = { certain: 0, bare: 1, worded: 2, hint: 3, unlabelled: 4, none: 5 };
export const isStronger = (a: PossibleTotal["strength"], b: PossibleTotal["strength"]): boolean =>
  DIGITS_NEEDED[a] < DIGITS_NEEDED[b];
/** How many earlier subtotals a total may cover. For example, a quarter's total covers three monthly ones. */
const REACH = 60;

/** Consecutive records, with the sum of each column of numbers. */
interface Block {
  rows: number;
  sums: number[];
}

export interface JudgedRow extends PossibleTotal {
  verdict: "total" | "doubtful" | "record";
  addsUp: boolean;
}

/** Judges the rows from the top, leaving each total out of later sums. `names` are labels of ordinary records. */
export function judgeTotals(
  candidates: PossibleTotal[],
  columns: Float64Array[],
  length: number,
  names: Set<string>,
): JudgedRow[] {
  const labelled = candidates.filter(({ strength }) => isStronger(strength, "unlabelled")).map(({ row }) => row);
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
    const { row, strength, label } = candidate;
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
    const digits = Math.max(...[...blocks, ...below].map((block) => agreeingDigits(candidate, numbers, block)));

    const isLast = row >= foot || row === length - 1;
    const isEmpty = columns.length > 0 && columns.every((column) => Number.isNaN(column[row]));
    const isLarge = (isEmpty && strength === "bare") || blocks.some((block) => isAsLarge(numbers, block));
    let verdict: JudgedRow["verdict"] =
      row >= foot && underTotal ? "total" : verdictOn(candidate, digits, isLast, isLarge);
    // A name such as "Total" still gets a warning, and may also label a true total in the last row.
    if (names.has(label) && !(digits > 0 && row === length - 1))
      verdict = isStronger(strength, "worded") ? "doubtful" : "record";
    end = verdict === "total" ? row + 1 : row;
    if (verdict === "total") blocks = [blocks[0] as Block, ...blocks.slice(1).slice(-REACH), blockOf(0, 0)];
    return { ...candidate, verdict, addsUp: digits > 0 };
  });
}

/** A row is a total if it adds up beyond chance, or if it has a total's label and also a total's place or size. */
function verdictOn(candidate: PossibleTotal, digits: number, isLast: boolean, isLarge: boolean): JudgedRow["verdict"] {
  const { row, strength, label, standsApart, isUnlikeRecords } = candidate;
  const lacking = DIGITS_NEEDED[strength] - digits - (standsApart ? 2 : 0) - (isLast ? 1 : 0);
  if (strength === "certain" || (digits > 0 && lacking <= 0)) return "total";
  const isWorded = isStronger(strength, "hint");
  if (isUnlikeRecords && (isWorded ? isLast || row === 0 || isLarge : isLast && isLarge)) return "total";
  // In a list of words, "total" may come last by chance, but it has no capital there.
  if (isLast && ((strength === "bare" && isLarge) || (isWorded && standsApart && /\p{Lu}/u.test(label))))
    return "total";
  const isNear = strength === "bare" || (isWorded && (standsApart || isLast)) || (digits > 0 && lacking <= 2);
  return isNear ? "doubtful" : "record";
}

/** A total that is out of date, or covers rows that are not listed, is still about as large as its records together. */
function isAsLarge(numbers: number[], { rows, sums }: Block): boolean {
  const large = numbers.filter((number, at) => (sums[at] as number) > 0 && number >= (sums[at] as number) * 0.8);
  return rows > 1 && large.length * 2 > numbers.filter(Boolean).length;
}

/** The significant digits in which the row equals the block's sums, up to 3 a column. */
function agreeingDigits(
  { strength, label, standsApart }: PossibleTotal,
  numbers: number[],
  { rows, sums }: Block,
): number {
  const isWorded = isStronger(strength, "hint");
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
  return rows === 1 ? 1 : agreeing.reduce((sum, number) => sum + Math.min(digits(number), 3), 0);
}
