import { MONTHS } from "../../../engine/english.js";
import { usesOnly } from "../../../lib/analyst.js";
import { absent, example, sql, TOOL_USE, type WorkedExample } from "../../../lib/examples.js";
import type { Tool } from "../../../lib/types.js";
import { gridAxes } from "../grid.js";
import {
  AS_SHARES,
  type AskedOfTable,
  groupsAsked,
  requestIn,
  SIDE_BY_SIDE,
  TABLE_SHAPES,
  WITH_FIGURES,
} from "../groups.js";
import { BY_SHAPE } from "./by-shape.js";
import { FOR_GROUPS } from "./for-groups.js";
import { FOR_RECORDS } from "./for-records.js";

const MONTH = MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join("|");
const IN_A_MONTH = new RegExp(`\\b(in|during|for) (${MONTH})\\b`, "i");
const EACH = /\b(each|every)\b/i;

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
  const { shape } = mentions;
  const { column, top } = groupsAsked(asked) ?? {};
  if (top || (shape === "list" && WITH_FIGURES.test(question))) return FOR_GROUPS.ranking;
  if (!TABLE_SHAPES.includes(shape)) return undefined;

  if (column?.type === "date") return FOR_GROUPS.byMonth;
  if (!column && IN_A_MONTH.test(question) && table.columns.some(({ type }) => type === "date")) {
    return SIDE_BY_SIDE.test(question) ? FOR_GROUPS.someMonths : FOR_GROUPS.oneMonth;
  }
  // "Each store" asks for groups even when the column is called `branch`.
  if (!column && !EACH.test(requestIn(question))) return undefined;
  if (AS_SHARES.test(question)) return FOR_GROUPS.shares;
  return mentions.values.some((named) => named.column === column) ? FOR_GROUPS.comparison : FOR_GROUPS.breakdown;
}
