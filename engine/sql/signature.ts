import { commonType, convert } from "./convert.js";
import { mistake } from "./mistakes.js";
import type { Expr, Type } from "./plan.js";

/**
 * A function's types, as in `"text number number? -> text"`. `?` marks an optional argument and `*` any number of them.
 * Those marked `same` are brought to one type, and `any` is left as it is.
 */
export type Signature = `${string}-> ${Type | "same"}`;

/** Checks the number of arguments, and converts each to the type that the signature wants. */
export function matchSignature(name: string, signature: Signature, given: Expr[]): { args: Expr[]; type: Type } {
  const [takes = "", returns = ""] = signature.split("-> ");
  const parameters = takes.split(" ").filter(Boolean);
  const least = parameters.filter((parameter) => /\w$/.test(parameter)).length;
  const most = takes.includes("*") ? Number.POSITIVE_INFINITY : parameters.length;
  if (given.length < least || given.length > most) {
    const form = parameters
      .join(", ")
      .replace(/same|any/g, "value")
      .replace(/(\w+)\?/g, "[$1]")
      .replace(/\w+\*/, "…");
    mistake(`Wrong number of arguments. The form is ${name.toUpperCase()}(${form}).`);
  }
  const wanted = given.map((_, i) => (parameters[i] ?? parameters.at(-1) ?? "").replace(/\W$/, ""));
  const same = commonType(given.filter((_, i) => wanted[i] === "same"));
  const resolve = (type = ""): Type => (type === "same" ? same : (type as Type));
  return {
    args: given.map((arg, i) => (wanted[i] === "any" ? arg : convert(arg, resolve(wanted[i])))),
    type: resolve(returns),
  };
}

/** Gives an entry to each of several spellings, written as `"ceil ceiling"`. */
export function bySpelling<T>(table: Record<string, T>): ReadonlyMap<string, T> {
  return new Map(Object.entries(table).flatMap(([names, entry]) => names.split(" ").map((name) => [name, entry])));
}
