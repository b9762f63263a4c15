// Stage 4's labs: the two decisions that the cleaner rests on.
import type { Cell } from "../../dist/index.js";
import type { Case, Lab } from "./check.js";
import { expecting, notWritten } from "./expect.js";

export type AsNumbers = (cells: Cell[]) => Cell[] | undefined;
export type KeyOf = (text: string) => string;

function reads(cells: Cell[], numbers?: Cell[]): Case<AsNumbers> {
  // JSON would show a failed conversion, NaN, as a missing value.
  const shown = (result?: Cell[]): string => result?.map(String).join(" | ") ?? "undefined";
  return expecting(JSON.stringify(cells), shown(numbers), (asNumbers) => {
    const result = asNumbers([...cells]);
    return result?.some((cell) => typeof cell === "string") ? "a list with text in it" : shown(result);
  });
}

export const numbersLab: Lab<AsNumbers> = {
  measure: "Columns that are converted, or left, as they should be",
  starter: notWritten,
  cases: [
    reads(["87,034.36", "950"], [87034.36, 950]),
    reads(["1,044,116.23"], [1044116.23]),
    reads(["-4,218.65", "0"], [-4218.65, 0]),
    reads(["1,200", null], [1200, null]),
    reads(["1,200", "12,5"]),
    reads(["1,200", "1234,567"]),
    reads(["1,200", "1.200,50"]),
    reads(["1,200", "30 kg"]),
    reads(["1,200", "about 30"]),
    reads(["Mill Lane"]),
  ],
};

function keys(a: string, b: string, areSame: boolean): Case<KeyOf> {
  const verdict = (same: boolean): string => (same ? "the same key" : "different keys");
  return expecting(`"${a}" and "${b}"`, verdict(areSame), (keyOf) => verdict(keyOf(a) === keyOf(b)));
}

export const keyLab: Lab<KeyOf> = {
  measure: "Pairs that are merged, or kept apart, as they should be",
  starter: notWritten,
  cases: [
    keys("Mill Lane", "MILL LANE", true),
    keys("Mill Lane", "Mill-Lane", true),
    keys("Mill Lane", " mill_lane ", true),
    keys("Old Mill Lane", "old-mill  lane", true),
    keys("A B C", "a-b-c", true),
    keys("Mill Lane", "Mill Line", false),
    keys("Mill Lane", "Mill Lane East", false),
    keys("Grade A", "Grade A-", false),
    keys("Unit 1-2", "Unit 12", false),
    keys("C", "C++", false),
  ],
};
