import { InputError } from "../errors.js";

const MB = 1_000_000;

/** Each is far above an ordinary spreadsheet, and low enough that a file within all of them fits in Node's heap. */
const LIMITS = {
  "bytes in a file": 500 * MB,
  "bytes in a JSON file": 200 * MB,
  "bytes in an unpacked workbook": 200 * MB,
  "cells in a workbook": 20_000_000,
  "characters in a row": 2 * MB,
  columns: 5_000,
  rows: 10_000_000,
  cells: 50_000_000,
};

type Limit = keyof typeof LIMITS;

export function checkLimit(limit: Limit, found: number, advice = "Split the file, or keep only what you need."): void {
  if (found <= LIMITS[limit]) return;
  throw new InputError("too_large", `The limit is ${LIMITS[limit].toLocaleString("en-US")} ${limit}. ${advice}`);
}
