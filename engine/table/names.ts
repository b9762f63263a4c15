import leven from "leven";
import { InputError } from "../errors.js";
import type { Column } from "./types.js";
import { list, quote, shorten } from "./wording.js";

const LISTED_COLUMNS = 25;
const LONGEST_COMPARED = 200;

type Named = Pick<Column, "name" | "repeats">;

const tidy = (name: string): string => name.normalize().trim().replace(/\s+/g, " ");
const fold = (name: string): string => tidy(name).toLowerCase();
const partsOf = (name: string): string[] => fold(name.slice(0, LONGEST_COMPARED)).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/**
 * The candidate that `name` most likely means, allowing for typing mistakes and missing words. Undefined if none.
 * @example nearest("sales", ["net_sales", "cost"]) // "net_sales"
 */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = partsOf(name);
  const joined = wanted.join("");
  if (joined === "") return undefined;
  const allowedEdits = joined.length < 3 ? 0 : Math.max(1, Math.round(joined.length / 3));
  let best: { candidate: string; distance: number } | undefined;
  for (const candidate of candidates) {
    const offered = partsOf(candidate);
    const edits = leven(joined, offered.join(""));
    // A match by shared words ranks below any match with only typing mistakes.
    const distance =
      edits <= allowedEdits ? edits : within(wanted, offered) || within(offered, wanted) ? allowedEdits + edits : NaN;
    if (distance < (best?.distance ?? Infinity)) best = { candidate, distance };
  }
  return best?.candidate;
}

function within(part: string[], whole: string[]): boolean {
  return part.join("").length > 2 && part.every((word) => whole.includes(word));
}

/**
 * A header without the spaces and punctuation that need quoting. Signs that carry meaning, such as % and +, stay.
 * @example plainName("Length (m)") // "Length_m"
 */
export function plainName(name: string): string {
  return name
    .split(/[\s()[\].,:?/]+/)
    .filter(Boolean)
    .join("_");
}

/**
 * The column of that name, in any letter case. The error for an unknown name gives the nearest one and the list.
 * @example findColumn(table, "Net_Sales").type // "number"
 */
export function findColumn<C extends Named>(table: { columns: readonly C[] }, name: string): C {
  const wanted = fold(name);
  const found = table.columns.find((column) => fold(column.name) === wanted);
  if (found) return found;
  const [plain, ...others] = table.columns.filter((column) => fold(plainName(column.name)) === wanted);
  if (plain && others.length === 0) return plain;

  const sharing = table.columns.filter(({ repeats }) => repeats !== undefined && fold(repeats) === wanted);
  if (sharing.length > 0) throw new InputError("ambiguous_column", repeatedHeader(name, sharing));

  const names = table.columns.map((column) => column.name);
  const near = nearest(name, names);
  const hint = near === undefined ? "" : ` Did you mean ${JSON.stringify(near)}?`;
  const shortNames = names.map((each) => shorten(each, 60));
  const listed = list(shortNames, LISTED_COLUMNS);
  throw new InputError("unknown_column", `No column ${quote(name)}.${hint} Columns: ${listed}.`);
}

export function repeatedHeader(header: string, sharing: readonly Named[]): string {
  return `${quote(header)} is a duplicate column name: use one of ${list(sharing.map(({ name }) => name))}.`;
}

/** Names that differ in more than letter case, as SQL cannot tell `Amount` from `amount`. */
export function uniqueNames(headers: readonly string[]): Named[] {
  const uses = new Map<string, number>();
  for (const header of headers) uses.set(fold(header), (uses.get(fold(header)) ?? 0) + 1);

  const taken = new Set(uses.keys());
  const numbered = (stem: string, from: number): string => {
    let n = from;
    while (taken.has(fold(`${stem}_${n}`))) n++;
    taken.add(fold(`${stem}_${n}`));
    return `${stem}_${n}`;
  };
  const seen = new Map<string, number>();
  return headers.map(tidy).map((header, index) => {
    const key = fold(header);
    if (header === "") return { name: numbered("column", index + 1) };
    if (uses.get(key) === 1) return { name: header };
    const nth = (seen.get(key) ?? 0) + 1;
    seen.set(key, nth);
    return { name: numbered(header, nth), repeats: header };
  });
}
