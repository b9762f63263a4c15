import { usesOnly } from "../../../lib/analyst.js";
import { absent, example, sql, TOOL_USE, type WorkedExample } from "../../../lib/examples.js";
import type { Tool } from "../../../lib/types.js";
import { gridAxes } from "../grid.js";
import { AS_SHARES, type AskedOfTable, tableAsked, valuesAsked } from "../groups.js";
import { monthsAsked } from "../months.js";
import { BY_SHAPE } from "./by-shape.js";
import { FOR_GROUPS } from "./for-groups.js";
import { FOR_RECORDS } from "./for-records.js";

const ALWAYS = [
  ...TOOL_USE,
  example(
    "Which port had the most cars?",
    "",
    sql(
      "SELECT port FROM data GROUP BY port ORDER BY SUM(cars) DESC LIMIT 1",
      "Note: 1 duplicate row (rowid 7) is left out; with it: Uig.\nResult: Oban",
    ),
    "Oban",
  ),
  example("Which captain carried the most cars?", "", absent("captain"), "cannot answer"),
];

/** Few-shot examples that end with some of the question's own kind. */
export function examplesFor(asked: AskedOfTable, tools: Tool[]): WorkedExample[] {
  const byShape = gridAxes(asked.table) ? BY_SHAPE : { ...BY_SHAPE, ...FOR_RECORDS };
  const shaped = (forGroups(asked) ?? byShape[asked.mentions.shape]).filter((each) => usesOnly(tools, each));
  return [...ALWAYS, ...(shaped.length > 0 ? shaped : BY_SHAPE.other)];
}

function forGroups(asked: AskedOfTable): WorkedExample[] | undefined {
  const { table, question, mentions } = asked;
  const groups = tableAsked(asked);
  const months = monthsAsked(question).length;
  if (!groups) {
    const inOneMonth = months === 1 && ["share", "ratio", "count", "other"].includes(mentions.shape);
    return inOneMonth && table.columns.some(({ type }) => type === "date") ? FOR_GROUPS.oneMonth : undefined;
  }
  const { column, top } = groups;
  if (top) return FOR_GROUPS.ranking;
  if (column?.type === "date") return months === 2 ? FOR_GROUPS.someMonths : FOR_GROUPS.byMonth;
  if (AS_SHARES.test(question)) return FOR_GROUPS.shares;
  return column && valuesAsked(asked, column).length > 0 ? FOR_GROUPS.comparison : FOR_GROUPS.breakdown;
}
