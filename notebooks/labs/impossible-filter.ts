// A practice lab: a check for filters that no row can meet, tried on the untrained model's queries.
import { quoteValue } from "../../dist/engine/sql/index.js";
import type { Case, Lab } from "./check.js";
import { type Condition, conditionsIn } from "./conditions.js";
import { ATTEMPTS } from "./untrained-calls.js";

export { type Condition, conditionsIn, quoteValue };
export type FilterCheck = (conditions: Condition[]) => string | undefined;

/** A column, and the values that a query wants it to have all at once. */
type Clash = [column: string, ...values: (string | number)[]];

const filtered = (filter: string): string => `SELECT SUM(transactions) FROM data WHERE ${filter}`;

/** The untrained model wrote these two. */
const RECORDED: [filter: string, Clash][] = [
  ["month = 'June' AND month = 'July'", ["month", "June", "July"]],
  ["branch = 'Thornfield' AND month = 'January' AND month = 'April'", ["month", "January", "April"]],
];

const IMPOSSIBLE: typeof RECORDED = [
  ["branch = 'Kingsway' AND month = 'May' AND branch = 'Foxglove'", ["branch", "Kingsway", "Foxglove"]],
  ["tier = 'Express' OR (region = 'North' AND region = 'South')", ["region", "North", "South"]],
  ["month = 'May' OR (month = 'June' AND month = 'July')", ["month", "June", "July"]],
  ["month = 'May' AND month = 'June' AND month = 'July'", ["month", "May", "June", "July"]],
  ["transactions = 1415 AND transactions = 2283", ["transactions", 1415, 2283]],
];

const POSSIBLE = [
  "month = 'June' OR month = 'July'",
  "month = 'June' AND month = 'June'",
  "month = 'June' AND month <> 'July'",
  "month = 'June' AND NOT month = 'July'",
  "NOT (month = 'June' AND month = 'July')",
  "month IN ('June', 'July') AND month = 'July'",
  "cost > 10000 AND cost < 20000",
  "month = 'June' AND branch = 'Kingsway'",
  "month = 'June' AND cost > (SELECT AVG(cost) FROM data WHERE month = 'July')",
];

const RIGHT_QUERIES = ATTEMPTS.flatMap(({ args, isRight }) => (isRight && args.sql ? args.sql : []));

export const filterLab: Lab<FilterCheck> = {
  measure: "Recorded impossible filters that get a hint",
  starter: () => undefined,
  cases: RECORDED.map(getsHint),
  rules: [...IMPOSSIBLE.map(getsHint), ...[...RIGHT_QUERIES, ...POSSIBLE.map(filtered)].map(getsNoHint)],
};

/** Whether a hint has `column IN (a, b)` or `column = a OR column = b`, with the clash's values and no others. */
function mends(hint: string, [column, ...values]: Clash): boolean {
  const literal = String.raw`(?:'[^']*'|\d+)`;
  const equality = String.raw`\b${column}\s*=\s*${literal}`;
  const condition = String.raw`\b${column}\s+IN\s*\([^)]*\)|${equality}(?:\s+OR\s+${equality})+`;
  const wanted = values.map(quoteValue).sort().join();
  const suggested = hint.match(new RegExp(condition, "gi")) ?? [];
  return suggested.some((text) => [...new Set(text.match(new RegExp(literal, "g")))].sort().join() === wanted);
}

function getsHint([filter, clash]: [string, Clash]): Case<FilterCheck> {
  const [column, ...values] = clash;
  const mended = `${column} IN (${values.map(quoteValue).join(", ")})`;
  return {
    name: filtered(filter),
    fault(check) {
      const hint = check(conditionsIn(filtered(filter)));
      if (typeof hint !== "string")
        return `No row can have all these values of ${column}, but you gave no hint (rule 1).`;
      return mends(hint, clash) ? undefined : `Your hint should suggest ${mended} (rule 2). It says: ${hint}`;
    },
  };
}

function getsNoHint(sql: string): Case<FilterCheck> {
  return {
    name: sql,
    fault(check) {
      const hint = check(conditionsIn(sql));
      return hint ? `A row can meet this filter, but your check gave a hint (rule 3): ${hint}` : undefined;
    },
  };
}
