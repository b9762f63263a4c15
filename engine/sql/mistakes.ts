import { InputError } from "../errors.js";
import type { Cell } from "../table/types.js";
import { startOf } from "../text.js";

export function mistake(message: string): never {
  throw new InputError("invalid_query", message);
}

export function unsupported(what: string, hint = "Write the query without it."): never {
  throw new InputError("unsupported_sql", `${what} is not supported. ${hint}`);
}

export function clip(text: string, length = 60): string {
  return text.length > length ? `${startOf(text, length)}…` : text;
}

/** A value as messages show it. */
export function show(value: Cell): string {
  return value === null ? "NULL" : JSON.stringify(typeof value === "string" ? clip(value) : value);
}

/** Looks up a key among an object's own properties, so that a name such as `constructor` finds nothing. */
export function lookUp<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
