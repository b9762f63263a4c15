import { readFile, stat } from "node:fs/promises";
import { InputError } from "../errors.js";
import { buildTable } from "./build.js";
import { decode } from "./decode.js";
import type { Grid } from "./grid.js";
import { checkLimit } from "./limits.js";
import { recordsToGrid } from "./records.js";
import type { LoadOptions, Table } from "./types.js";
import { badFile, badOption } from "./wording.js";

const ZIP = "PK\x03\x04";
/** Files that people take for tables, by their first bytes. */
const OTHER_FORMATS = [
  ["\xd0\xcf\x11\xe0", "an old .xls or a password-protected workbook"],
  ["%PDF-", "a PDF"],
  ["\x1f\x8b", "compressed with gzip"],
  ["PAR1\x15", "Parquet"],
  ["SQLite format", "an SQLite database"],
] as const;
const FAULTS: Record<string, string> = { ENOENT: "no such file", EACCES: "permission denied" };

export async function fromFile(path: string, options: LoadOptions): Promise<Table> {
  const { headerRow = 0, latestYear = 2000 } = options;
  if (!/^[1-9]\d{3}$/.test(String(latestYear))) throw badOption("--latest-year takes a year such as 2030.");
  if (!Number.isInteger(headerRow) || headerRow < 0)
    throw badOption("--header-row takes a row number from 1, or 0 for no header.");
  const table = await buildTable(await readGrid(path, options), options);
  options.onProgress?.(1);
  return table;
}

export function fromRecords(records: readonly object[], options: LoadOptions): Promise<Table> {
  return buildTable(recordsToGrid(records, options), options);
}

/** A file's content decides how it is read, because the extension is often wrong: many ".xls" files are text. */
async function readGrid(path: string, options: LoadOptions): Promise<Grid> {
  const bytes = await readBytes(path);
  const magic = bytes.toString("latin1", 0, 16);
  if (magic.startsWith(ZIP)) return (await import("./xlsx.js")).readWorkbook(bytes, options);
  const [, format] = OTHER_FORMATS.find(([start]) => magic.startsWith(start)) ?? [];
  if (format) throw badFile(`The file is ${format}: save it as CSV, xlsx or JSON.`);
  if (options.sheet !== undefined) throw badOption("--sheet is for xlsx files, and this is not one.");

  const text = await decode(bytes, options.encoding, options.onProgress);
  if (/^\s*<(?:[?!]|html|table)/i.test(text.start)) {
    throw badFile("The file is HTML or XML: save it as CSV, xlsx or JSON.");
  }
  const isJson = /\.(?:jsonl?|ndjson)$/i.test(path) || /^\s*(?:\{\s*"|\[\s*[{[])/.test(text.start);
  const grid = isJson
    ? (await import("./json.js")).readJson(text, options)
    : (await import("./csv.js")).readCsv(text, options);
  return { ...grid, notes: [...text.notes, ...grid.notes] };
}

async function readBytes(path: string): Promise<Buffer> {
  const refuse = (reason: string): never => {
    throw new InputError("unreadable_file", `Cannot read ${path}: ${reason}.`);
  };
  const explain = ({ code = "unknown error" }: NodeJS.ErrnoException): never => refuse(FAULTS[code] ?? code);
  const file = await stat(path).catch(explain);
  // A device or a pipe has no size to check, and may never end.
  if (!file.isFile()) refuse(file.isDirectory() ? "it is a folder" : "it is not a regular file");
  checkLimit("bytes in a file", file.size);
  return readFile(path).catch(explain);
}
