import { InputError } from "../errors.js";
import type { Text } from "./decode.js";
import { type Grid, toGrid } from "./grid.js";
import { checkHeap, checkLimit } from "./limits.js";
import { isObject, recordsToGrid, toRawCell } from "./records.js";
import type { LoadOptions } from "./types.js";
import { badFile, layoutNote, list, quote } from "./wording.js";

/** A JSON array of records or of rows, an object that holds one or holds columns, or JSON Lines. */
export function readJson({ pieces, bytes }: Text, options: LoadOptions): Grid {
  checkLimit("bytes in a JSON file", bytes, "Save it as CSV.");
  checkHeap("jsonBytes", bytes);
  try {
    return fromText([...pieces()].join("").trimEnd(), options);
  } catch (error) {
    throw error instanceof RangeError
      ? new InputError("too_large", "The JSON is nested too deeply to be a table.")
      : error;
  }
}

function fromText(text: string, options: LoadOptions): Grid {
  if (text === "") throw new InputError("empty_table", "The file is empty.");
  // Only in JSON Lines does a value end on one line and the next begin with no comma between them.
  if (/\}[ \t]*[\r\n]\s*\{/.test(text)) return recordsToGrid(parseLines(text), options);
  if (/\][ \t]*[\r\n]\s*\[/.test(text)) return fromList([...parseLines(text)], options);
  const value = parse(text, "The file");
  if (Array.isArray(value)) return fromList(value, options);
  return isObject(value) ? fromObject(value, options) : recordsToGrid([value], options);
}

function* parseLines(text: string): Generator<unknown> {
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) if (line.trim()) yield parse(line, `Line ${index + 1}`);
}

function parse(text: string, what: string): unknown {
  try {
    return JSON.parse(/(?<![.\d])\d{16}|NaN|Infinity/.test(text) ? text.replace(TOKEN, quoteToken) : text);
  } catch (error) {
    const position = /position \d+/.exec(String(error))?.[0];
    throw badFile(`${what} is not valid JSON${position ? ` (near ${position})` : ""}.`);
  }
}

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|[-+.\w]+/g;

/** JSON.parse would round a long id, and refuses the NaN and Infinity that Python writes. */
function quoteToken(token: string): string {
  return /^(?:-?\d{16,}|NaN|-?Infinity)$/.test(token) ? `"${token}"` : token;
}

function fromList(items: unknown[], options: LoadOptions): Grid {
  if (items.length === 0 || !items.every(Array.isArray)) return recordsToGrid(items, options);
  return { ...toGrid([items.map((row) => row.map(toRawCell))], items.length, options), usualMark: "." };
}

const isTable = (value: unknown): boolean => Array.isArray(value) && (isObject(value[0]) || Array.isArray(value[0]));

function fromObject(object: Record<string, unknown>, options: LoadOptions): Grid {
  const { columns, data = object.rows } = object;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    const header = columns.map((column) => (isObject(column) && column.name) || column);
    return fromList([header, ...data], { ...options, headerRow: 1 });
  }

  const entries = Object.entries(object);
  const lists = entries.filter(([, value]) => isTable(value));
  if (lists.length > 1) {
    throw badFile(`The file holds several tables (${list(lists.map(([key]) => quote(key)))}): keep one.`);
  }
  if (lists[0]) {
    const grid = fromList(lists[0][1] as unknown[], options);
    return { ...grid, notes: [layoutNote(`The records are read from ${quote(lists[0][0])}.`), ...grid.notes] };
  }
  // Columns come as lists, or as pandas writes them: objects keyed by row number.
  const isColumn = (value: unknown): boolean =>
    Array.isArray(value) || (isObject(value) && /^\d+$/.test(Object.keys(value)[0] ?? ""));
  if (entries.every(([, value]) => isColumn(value)))
    return recordsToGrid(byRow(entries as [string, object][]), options);
  // Records keyed by name have their fields in common, where "meta" and "result" do not.
  const parts = Object.values(object).filter(isObject);
  const fields = parts.flatMap(Object.keys);
  const [wrapper, another] = parts.filter((part) => Object.values(part).some(isTable));
  if (wrapper && !another && new Set(fields).size === fields.length) return fromObject(wrapper, options);
  if (entries.length > 1 && entries.every(([, value]) => isObject(value))) {
    const records = entries.map(([key, value]) => ({ _key: key, ...(value as object) }));
    return recordsToGrid(records, options);
  }
  const [only] = entries;
  return entries.length === 1 && isObject(only?.[1]) ? fromObject(only[1], options) : recordsToGrid([object], options);
}

function byRow(columns: [string, object][]): Iterable<object> {
  const records = new Map<string, Record<string, unknown>>();
  for (const [name, cells] of columns) {
    for (const [row, cell] of Object.entries(cells)) {
      const record = records.get(row) ?? Object.create(null);
      record[name] = cell;
      records.set(row, record);
    }
  }
  return records.values();
}
