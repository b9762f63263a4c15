import { calendarDate } from "./calendar-date.js";
import { toFloat } from "./python.js";

const NULLS = new Set(["", "nan", "np.nan", "None"]);
const TRUTHS = [/^(true|yes|y)$/i, /^(false|no|n)$/i];

/** DataBench's rule (SemEval-2025 Task 8), for a prediction and a gold in Python's notation. */
export function matchesDataBench(predicted: string, gold: string, type: string): boolean {
  const [value, truth] = [trim(predicted), trim(gold)];
  if (NULLS.has(value) || NULLS.has(truth)) return NULLS.has(value) && NULLS.has(truth);
  switch (type) {
    case "boolean":
      return TRUTHS.some((words) => words.test(value) && words.test(truth));
    case "number":
      return sameSet([hundredths(value)], [hundredths(truth)]);
    case "category":
      return sameCategories([value], [truth]);
    case "list[number]":
      return sameSet(numbers(predicted), numbers(gold));
    default:
      return sameCategories(categories(predicted), categories(gold));
  }
}

function trim(text: string): string {
  return text.replace(/^[[\]'" ]+|[[\]'" ]+$/g, "");
}

/** Every comma splits, even one inside an item. */
function items(list: string): string[] {
  return list.replace(/^[[\]]+|[[\]]+$/g, "").split(",");
}

function numbers(list: string): (number | undefined)[] {
  return items(list)
    .filter((item) => item.trim() !== "")
    .map(hundredths);
}

function categories(list: string): string[] {
  return items(list)
    .map(trim)
    .map((item) => (NULLS.has(item) ? "" : item));
}

/** Truncated, not rounded, and in floating point: 0.29 gives 28. */
function hundredths(text: string): number | undefined {
  const number = toFloat(text.replace(/[^\d.-]/g, ""));
  return number === undefined ? undefined : Math.trunc(number * 100);
}

function sameCategories(values: string[], truths: string[]): boolean {
  return sameSet(values, truths) || sameSet(values.map(calendarDate), truths.map(calendarDate));
}

/** The same length and the same members, in any order. An item that could not be read matches nothing. */
function sameSet<Item>(a: (Item | undefined)[], b: (Item | undefined)[]): boolean {
  if (a.length !== b.length || a.includes(undefined)) return false;
  return a.every((item) => b.includes(item)) && b.every((item) => a.includes(item));
}
