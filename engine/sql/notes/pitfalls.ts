import type { Note } from "../../table/types.js";
import { type Call, type Expr, fingerprint, type Select } from "../tree.js";
import { callsIn, expressionsOf, mapOutputs, mapParts } from "../walk.js";
import { DATE_RULES, dateKeyDoubts } from "./date-pitfalls.js";
import type { Evidence } from "./evidence.js";
import { VALUE_RULES } from "./value-pitfalls.js";

const RULES = [...VALUE_RULES, ...DATE_RULES];
/** Each proof costs a run or two, so a very long query gets only its first doubts looked into. */
const MOST_PROOFS = 20;

export async function pitfallNotes(evidence: Evidence): Promise<Note[]> {
  const remarks: Note[] = [];
  let proofs = 0;
  for (const select of evidence.selects) {
    const doubts = [
      ...callsIn(expressionsOf(select)).flatMap((call) =>
        RULES.map((rule) => ({ call, doubt: rule(call, select, select === evidence.select) })),
      ),
      ...dateKeyDoubts(select).map((doubt) => ({ call: undefined, doubt })),
    ];
    for (const { call, doubt } of doubts) {
      if (!doubt || remarks.some(({ text }) => text === doubt.text)) continue;
      const { meant, proof, ...remark } = doubt;
      if ((meant ?? proof) && (!evidence.separable.includes(select) || ++proofs > MOST_PROOFS)) continue;
      if (proof && !(await evidence.finds(proof))) continue;
      if (call && meant && !(await changesResult(select, call, meant, evidence))) continue;
      remarks.push(remark);
    }
  }
  return remarks;
}

async function changesResult(select: Select, written: Call, meant: Expr, evidence: Evidence): Promise<boolean> {
  const print = fingerprint(written);
  const swap = (expr: Expr): Expr => (fingerprint(expr) === print ? meant : mapParts(expr, swap));
  const { from, where, groupBy } = select;
  const other = await evidence.rowsOf({
    ...mapOutputs(select, swap),
    from: from.map((source) => ({ ...source, on: source.on && swap(source.on) })),
    where: where && swap(where),
    groupBy: groupBy?.map(swap),
  });
  const rows = select === evidence.select ? evidence.rows : await evidence.rowsOf(select);
  return other !== undefined && JSON.stringify(other) !== JSON.stringify(rows);
}
