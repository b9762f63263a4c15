import { InputError } from "../errors.js";
import { counted, startOf } from "../text.js";
import type { Note } from "./types.js";

/** With more findings of one kind than this, a column gets a single note for all of them. */
export const NOTED_ONE_BY_ONE = 5;

export const badFile = (message: string): InputError => new InputError("bad_file", message);
export const badOption = (message: string): InputError => new InputError("bad_option", message);

export function shorten(text: string, most = 40): string {
  return text.length > most ? `${startOf(text, most - 1)}…` : text;
}

/** A cell as a message quotes it: short, and on one line. */
export function quote(text: string): string {
  return JSON.stringify(shorten(text));
}

/** The first few items, and how many were left out. */
export function list(items: readonly string[], most = 4): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

export function layoutNote(text: string, ...columns: string[]): Note {
  return { kind: "layout", text, columns };
}

/** A row of the file: its number from 1, and the text by which a note names it. */
export interface NamedRow {
  number: number;
  label: string;
}

const labelsOf = (rows: NamedRow[]): string =>
  list([...new Set(rows.map(({ label }) => (label ? quote(label) : "unlabelled")))], 3);
const numbersOf = (rows: NamedRow[]): string =>
  rows.slice(0, 12).map(({ number }) => number) + (rows.length > 12 ? ",…" : "");

export function leftOutText(noun: string, rows: NamedRow[]): string {
  return `Left out ${counted(rows.length, noun)} (${labelsOf(rows)}); --keep-rows ${numbersOf(rows)} changes that.`;
}

export function doubtText(noun: string, rows: NamedRow[]): string {
  const kept = `${counted(rows.length, `possible ${noun}`)} (${labelsOf(rows)})`;
  return `Counted ${kept} among the records; --skip-rows ${numbersOf(rows)} changes that.`;
}

/** `--type` as it must be typed in a shell. */
export function typeFlag(name: string, type: string): string {
  const setting = `${name}=${type}`;
  return `--type ${/^[\p{L}\d_.=-]+$/u.test(setting) ? setting : `'${setting.replaceAll("'", "'\\''")}'`}`;
}

/** No flag is advised, as none could convert one unit into another. */
export function mixedUnits(name: string, examples: string[]): string {
  return `${name} mixes units (${list(examples.map(quote), 3)}): convert them to one, or give the unit a column of its own.`;
}
