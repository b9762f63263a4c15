import { readFile } from "node:fs/promises";
import { buildTable } from "./build.js";
import { decode } from "./decode.js";
import { recordsToGrid } from "./records.js";
import type { LoadOptions, Table } from "./types.js";

export async function fromFile(path: string, options: LoadOptions): Promise<Table> {
  const text = await decode(await readFile(path), options.encoding, options.onProgress);
  const { readCsv } = await import("./csv.js");
  return buildTable(readCsv(text, options.headerRow), options);
}

export function fromRecords(records: readonly object[], options: LoadOptions): Promise<Table> {
  return buildTable(recordsToGrid(records), options);
}
