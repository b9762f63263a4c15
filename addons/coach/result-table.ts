import { isTable, readValue, splitReply } from "../../lib/answer.js";
import type { Finding } from "../../lib/finding.js";
import { type AskedOfTable, groupsAsked, SUPERLATIVE, TABLE_SHAPES } from "./groups.js";

/** A small model may retype only part of a breakdown. When the last result has the groups asked for, it is the answer. */
export function withResultTable(asked: AskedOfTable, answer: string, finding: Finding | undefined): string {
  const groups = groupsAsked(asked);
  const isBreakdown = TABLE_SHAPES.includes(asked.mentions.shape) && !SUPERLATIVE.test(asked.question);
  if (!groups || !(groups.top || isBreakdown)) return answer;
  if (!finding?.facts?.groupBy.includes(groups.column.name) || finding.columns.length < 2) return answer;

  const { prose, written } = splitReply(answer);
  if (written === undefined) return answer;
  const { value, declined } = readValue(written, finding);
  return declined || isTable(value) ? answer : `${prose}\n\nFinal answer: table`.trim();
}
