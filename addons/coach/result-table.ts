import { isTable, readValue, splitReply } from "../../lib/answer.js";
import type { Finding } from "../../lib/finding.js";
import { type AskedOfTable, tableAsked } from "./groups.js";

/** A small model may retype only part of a breakdown. When the last result has the groups asked for, it is the answer. */
export function withResultTable(asked: AskedOfTable, answer: string, finding: Finding | undefined): string {
  const groups = tableAsked(asked);
  const isGrouped = finding?.facts?.groupBy.some((name) => name === (groups?.column?.name ?? name));
  if (!groups || !finding || !isGrouped || finding.columns.length < 2) return answer;

  const { prose, written } = splitReply(answer);
  if (written === undefined) return answer;
  const { value, declined } = readValue(written, finding);
  return declined || isTable(value) ? answer : `${prose}\n\nFinal answer: table`.trim();
}
