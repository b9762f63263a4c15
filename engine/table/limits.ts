import { getHeapStatistics } from "node:v8";
import { InputError } from "../errors.js";

const MB = 1_000_000;

/** Each is far above an ordinary spreadsheet. */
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

/** The bytes of heap that the rest of a load needs for each different text or date, and for each byte of JSON or XML. */
const HEAP_COSTS = { texts: 150, dates: 400, jsonBytes: 8, xmlBytes: 3 };
/** The part of the limit that is for new objects, and cannot hold a table. */
const YOUNG_HEAP = 50 * MB;

/** Node cannot recover from a full heap, so a load stops while there is still room. */
export function checkHeap(kind: keyof typeof HEAP_COSTS, count: number): void {
  const needed = count * HEAP_COSTS[kind];
  const { heap_size_limit: limit, used_heap_size: used } = getHeapStatistics();
  // A small table is not to blame for a heap that is nearly full.
  if (needed < MB || used + needed < (limit - YOUNG_HEAP) * 0.85) return;
  const advice = `Split the file, or set NODE_OPTIONS=--max-old-space-size=${Math.ceil(limit / MB / 1000) * 2000}`;
  const heap = `Node's heap of ${Math.round(limit / MB)} MB`;
  throw new InputError("too_large", `The file is too large for ${heap}. ${advice}.`);
}

export function checkTexts(columns: { forms: string[] }[]): void {
  const texts = columns.reduce((sum, { forms }) => sum + forms.length, 0);
  checkHeap("texts", texts);
}
