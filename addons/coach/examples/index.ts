import type { WorkedExample } from "../../../lib/examples.js";
import type { Tool } from "../../../lib/types.js";
import { AS_SHARES, groupAsked } from "../breakdown.js";
import type { CheckedQuery } from "../checked-query.js";
import { gridAxes } from "../grid.js";
import { IN_A_MONTH } from "../months.js";
import { ALWAYS } from "./always.js";
import { BY_SHAPE } from "./by-shape.js";
import { FOR_GROUPS } from "./for-groups.js";
import { FOR_RECORDS } from "./for-records.js";

type AskedOfTable = Pick<CheckedQuery, "table" | "question" | "mentions">;

const WITH_FIGURES = /\b(with (the|their)|includ\w+|and (how|what))\b/i;

/** A small model's few-shot examples for a question, leaving out any that call a tool the agent lacks. */
export function examplesFor(asked: AskedOfTable, tools: Tool[]): WorkedExample[] {
  const isUsable = ({ calls = [] }: WorkedExample): boolean =>
    calls.every((call) => tools.some(({ name }) => name === call.tool));
  const byShape = gridAxes(asked.table) ? BY_SHAPE : { ...BY_SHAPE, ...FOR_RECORDS };
  const shaped = (forGroups(asked) ?? byShape[asked.mentions.shape]).filter(isUsable);
  return [...ALWAYS.filter(isUsable), ...(shaped.length > 0 ? shaped : BY_SHAPE.other)];
}

function forGroups(asked: AskedOfTable): WorkedExample[] | undefined {
  const { table, question, mentions } = asked;
  const { shape } = mentions;
  if (shape === "list" && WITH_FIGURES.test(question)) return FOR_GROUPS.ranking;
  if (!["share", "ratio", "count", "other"].includes(shape)) return undefined;

  const group = groupAsked(asked);
  const hasDates = table.columns.some(({ type }) => type === "date");
  if (!group) return hasDates && IN_A_MONTH.test(question) ? FOR_GROUPS.oneMonth : undefined;
  if (group.type === "date") return FOR_GROUPS.byMonth;
  if (AS_SHARES.test(question)) return FOR_GROUPS.shares;
  return mentions.values.some(({ column }) => column === group) ? FOR_GROUPS.comparison : FOR_GROUPS.breakdown;
}
