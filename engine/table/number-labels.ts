// Cells that can be read as numbers, but may be labels: releases such as 1.10, and ticked options such as 2,4.
import type { ColumnDraft } from "./reading.js";

const MOST_OPTIONS = 20;
const MANY_LISTS = 8;

/** The column's different cells, each cut at its mark. None, as soon as one does not pass the test. */
function pairsOf(draft: ColumnDraft, shape: RegExp, test: (left: string, right: string) => boolean): string[][] {
  if (!draft.everyFilled((text) => /^\d+$/.test(text) || shape.test(text))) return [];
  const marked = new Set(draft.formsWhere((text) => shape.test(text)));
  const pairs = new Map<string, string[]>();
  for (let row = 0; marked.size > 0 && row < draft.raw.length; row++) {
    if (!marked.has(draft.raw.codes[row] as number)) continue;
    const [left = "", right = ""] = draft.raw.text(row).split(/[.,]/);
    if (!test(left, right)) return [];
    pairs.set(`${left} ${right}`, [left, right]);
  }
  return [...pairs.values()];
}

/** A cell such as 1.10 beside 1.9, where the part after the point counts up: it is never 05, and it leaves no great gap. */
export function releaseLabel(draft: ColumnDraft): string | undefined {
  if (!draft.raw.forms.some((form) => /^\d+\.\d$/.test(form))) return undefined;
  const pairs = pairsOf(draft, /^\d+\.\d\d?$/, (_, minor) => !/^0./.test(minor));
  const minors = new Set(pairs.map(([, minor]) => Number(minor)));
  if (Math.max(...minors) > minors.size + 30) return undefined;
  const counting = new Set(pairs.filter(([, minor]) => minor?.length === 1 || minor === "11").map(([major]) => major));
  return pairs.find(([major, minor = ""]) => counting.has(major) && /^\d0$/.test(minor))?.join(".");
}

/** The column's different cells with a comma, if each could be two different options. */
export function optionLists(draft: ColumnDraft): number[][] {
  const areOptions = (a: string, b: string): boolean => a !== b && Math.max(Number(a), Number(b)) <= MOST_OPTIONS;
  const pairs = pairsOf(draft, /^[1-9]\d?,\d\d?$/, (a, b) => b[0] !== "0" && areOptions(a, b));
  return pairs.map((pair) => pair.map(Number));
}

/** Whether cells that could be lists are likely to be. Forms list options in rising order, which decimals do by chance. */
export function areInRisingOrder(lists: number[][], isCommaUsual: boolean): boolean {
  return lists.every(([a = 0, b = 0]) => a < b) && (!isCommaUsual || lists.length >= MANY_LISTS);
}
