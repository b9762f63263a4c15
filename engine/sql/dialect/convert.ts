import type { Cell } from "../../table/types.js";
import { textsOf } from "../columns.js";
import { mistake } from "../mistakes.js";
import { argumentsOf, call, type Expr, literal, storedIn, type Type, test } from "../tree.js";
import { inUtc, offsetOf, readBoolean, readNumber, readTimestamp } from "../values.js";
import { wrongType } from "./wrong-type.js";

const READERS: Partial<Record<Type, (text: string) => Cell>> = {
  number: readNumber,
  timestamp: readTimestamp,
  boolean: readBoolean,
};

/** Stops the query if the value is not NULL. */
export function failIf(value: Expr, explain: (value: string) => string, type: Type = "text"): Expr {
  return { ...call("fail", type, value), explain };
}

/**
 * Converts a value. One that does not fit is an error, or NULL if `isLenient`. Where a date is wanted, a timestamp
 * stays one, as an integer does where a number is wanted.
 */
export function convert(input: Expr, type: Type, isLenient = false): Expr {
  const from = input.type;
  // DuckDB's functions take the difference of two times as an interval.
  const times = argumentsOf(input, "days_between");
  if (times.length > 0 && (type === "unknown" || type === "date")) return call("-", "unknown", ...times);
  if (from === type || from === "unknown" || type === "unknown" || type === "null") return input;
  if (from === "null") return literal(null, type);
  if (`${from} ${type}` === "integer number" || `${from} ${type}` === "timestamp date") return input;
  if (type === "text") return input.kind === "literal" ? literal(String(input.value)) : call("as_text", type, input);
  if (from === "text") return convert(fromText(input, type, isLenient), type);
  if (from === "date" && type === "timestamp")
    return input.kind === "literal"
      ? { ...literal(input.value && `${input.value}T00:00:00`, type), isDay: true }
      : call("as_timestamp", type, input);
  if (/date|timestamp/.test(from + type))
    mistake(wrongType(input, type, input.kind === "literal" ? input.value : null));
  return type === "boolean" ? test("<>", input, literal(0)) : call("as_integer", "integer", input);
}

/** Which row fails first depends on the engine and its threads, and a message must be the same on every run. */
function commonestUnreadable(input: Expr, type: Type): string | undefined {
  const stored = storedIn(input);
  return stored && [...textsOf(stored.table, stored.column)].find((text) => READERS[type]?.(text.trim()) === null);
}

function fromText(input: Expr, wanted: Type, isLenient: boolean): Expr {
  const type = wanted === "integer" ? "number" : wanted === "date" ? "timestamp" : wanted;
  if (input.kind !== "literal") {
    const read = call(`read_${type}`, type, input);
    const failure = failIf(input, (text) => wrongType(input, type, commonestUnreadable(input, type) ?? text), type);
    return isLenient ? read : call("coalesce", type, read, failure);
  }
  const text = String(input.value).trim();
  const value = input.value === null ? null : (READERS[type]?.(text) ?? null);
  if (value === null && input.value !== null && !isLenient) mistake(wrongType(input, type, input.value));
  if (value === null) return literal(null, type);
  if (type === "timestamp" && offsetOf(text)) return { ...literal(value, type), inUtc: inUtc(text, offsetOf(text)) };
  return type !== "timestamp" ? literal(value) : text.length > 10 ? literal(value, type) : literal(text, "date");
}

const PRECEDENCE: Type[] = ["unknown", "timestamp", "date", "number", "integer", "boolean", "text", "null"];

function widestType(inputs: Expr[]): Type {
  return PRECEDENCE.find((type) => inputs.some((input) => input.type === type)) ?? "null";
}

/** Brings values to one type, to compare them. Text is converted, so '5' can be a number and '2024-03-31' a date. */
export function aligned(inputs: Expr[]): Expr[] {
  const type = widestType(inputs);
  const read = inputs.map((input) =>
    input.type === "text" ? convert(input, type.replace("integer", "number") as Type) : input,
  );
  return read.map((input) => convert(input, widestType(read)));
}

/** Brings values to one type, to share a column, as in a CASE. It is text if they have no other type in common. */
export function unified(inputs: Expr[]): { values: Expr[]; type: Type } {
  const widest = widestType(inputs);
  const fits = (input: Expr): boolean => {
    if (input.type === widest || input.type === "null" || widest === "unknown") return true;
    if (input.type !== "text") return input.type === "date" || !/date|timestamp/.test(widest);
    const read = input.kind === "literal" && fromText(input, widest, true);
    return read && read.kind === "literal" && read.value !== null;
  };
  const values = inputs.every(fits) ? aligned(inputs) : inputs.map((input) => convert(input, "text"));
  return { values, type: widestType(values) };
}
