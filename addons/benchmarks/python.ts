// The official graders are Python programs. These functions copy the Python behaviour that their rules depend on.
import type { Cell } from "../../engine/table/index.js";

/** A finite number as `float()` reads one. Unlike `Number()`, it takes neither "" nor "0x10". */
export function toFloat(text: string): number | undefined {
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : undefined;
}

/** A value as `str()` writes it: `True`, `None`, `['a', 'b']`. */
export function toText(value: Cell | Cell[]): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (!Array.isArray(value)) return String(value);
  return `[${value.map((item) => (typeof item === "string" ? `'${item}'` : toText(item))).join(", ")}]`;
}
