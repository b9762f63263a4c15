import type { ColumnRef, FuncCall, Node, SelectStmt } from "libpg-query";
import type { Cell } from "../table/types.js";
import { mistake } from "./mistakes.js";

type Merged<U> = (U extends unknown ? (part: U) => void : never) extends (all: infer All) => void ? All : never;

/** The parser wraps each node in its kind, as in `{ FuncCall: … }`. This maps a kind to what it wraps. */
export type Nodes = Merged<Node>;

export function unwrap<Kind extends keyof Nodes>(node: Node | undefined, kind: Kind): Nodes[Kind] | undefined {
  return (node as Partial<Nodes> | undefined)?.[kind];
}

export function unwrapAll<Kind extends keyof Nodes>(nodes: Node[] | undefined, kind: Kind): Nodes[Kind][] {
  return (nodes ?? []).flatMap((node) => unwrap(node, kind) ?? []) as Nodes[Kind][];
}

export function selectOf(node: Node | undefined): SelectStmt {
  return unwrap(node, "SelectStmt") ?? mistake("Expected a SELECT.");
}

export function namesOf(nodes: Node[] | undefined): string[] {
  return unwrapAll(nodes, "String").map((part) => part.sval ?? "");
}

export function lastName(nodes: Node[] | undefined): string {
  return namesOf(nodes).at(-1) ?? "";
}

export function functionName(call: FuncCall): string {
  return lastName(call.funcname).toLowerCase();
}

export function isStar(reference: ColumnRef | undefined): boolean {
  return unwrapAll(reference?.fields, "A_Star").length > 0;
}

/** The name, if the node is a name alone. */
export function bareName(node: Node | undefined): string | undefined {
  const fields = unwrap(node, "ColumnRef")?.fields;
  return fields?.length === 1 ? namesOf(fields)[0] : undefined;
}

/** The value, if the node is a literal. The parser leaves out zero and false. */
export function literalOf(node: Node | undefined): Cell | undefined {
  const constant = unwrap(node, "A_Const");
  if (constant?.ival) return constant.ival.ival ?? 0;
  if (constant?.fval) return Number(constant.fval.fval);
  if (constant?.sval) return constant.sval.sval ?? "";
  if (constant?.boolval) return constant.boolval.boolval ?? false;
  return constant?.isnull ? null : undefined;
}

export const POSITION_KEY = /location$|^rexpr_list_/;

/** Equal for two expressions that differ only in where they stand, or in what `identify` ignores of their names. */
export function fingerprint(node: Node, identify = (reference: ColumnRef): unknown => reference): string {
  return JSON.stringify(node, (key, value) => {
    if (key === "ColumnRef") return identify(value);
    return POSITION_KEY.test(key) ? undefined : value;
  });
}

/** Every node of a kind at or under `root`, in the order written. */
export function findAll<Kind extends keyof Nodes>(root: unknown, kind: Kind, found: Nodes[Kind][] = []): Nodes[Kind][] {
  for (const [key, child] of Object.entries(typeof root === "object" && root !== null ? root : {})) {
    if (key === kind) found.push(child);
    findAll(child, kind, found);
  }
  return found;
}
