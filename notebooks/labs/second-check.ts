// Stage 4's lab: a check for filters that no row can meet, tried on the recorded model's queries.
import { loadTable, type QueryResult, type Table } from "../../dist/index.js";
import { runSql } from "../../dist/lib/result.js";
import { inData } from "../support/recorded.js";
import type { Case, Lab } from "./check.js";
import { type Condition, conditionsIn } from "./conditions.js";
import { isGold, recordedQueries } from "./recorded-queries.js";

export { type Condition, conditionsIn };
export type FilterCheck = (conditions: Condition[]) => string | undefined;

const IMPOSSIBLE = [
  "branch = 'Kingsway' AND month = 'May' AND branch = 'Foxglove'",
  "tier = 'Express' OR (region = 'North' AND region = 'South')",
  "transactions = 1415 AND transactions = 2283",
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

export async function secondCheck(): Promise<Lab<FilterCheck>> {
  const recorded = [...(await recordedQueries("dev.jsonl", 3)), ...(await recordedQueries("dirty_30.jsonl", 4))];
  const right = recorded.filter(({ question, result }) => isGold(question, result)).map(({ result }) => result);
  const impossible = recorded.map(({ result }) => result).filter((result) => clash(result).length > 0);
  const table = await loadTable(inData("branch_sales.csv"));
  return {
    measure: "Recorded impossible filters that get a hint",
    starter: () => undefined,
    cases: impossible.map(getsHint),
    rules: [
      ...(await filteredBy(table, IMPOSSIBLE)).map(getsHint),
      ...[...right, ...(await filteredBy(table, POSSIBLE))].map(getsNoHint),
    ],
  };
}

function filteredBy(table: Table, filters: string[]): Promise<QueryResult[]> {
  return Promise.all(filters.map((filter) => runSql(table, `SELECT SUM(cost) FROM data WHERE ${filter}`)));
}

/** What a hint must name: the column and its two values. Empty when the filter is possible. */
function clash(result: QueryResult): string[] {
  const equalities = conditionsIn(result.sql).filter(({ operator, negated }) => operator === "=" && !negated);
  for (const { column, conjunction, values } of equalities) {
    const rival = equalities.find(
      (other) => other.column === column && other.conjunction === conjunction && other.values[0] !== values[0],
    );
    if (rival) return [column, values[0], rival.values[0]].map(String);
  }
  return [];
}

function getsHint(result: QueryResult): Case<FilterCheck> {
  return {
    name: result.sql,
    fault(check) {
      const hint = check(conditionsIn(result.sql));
      if (typeof hint !== "string") return "No row can meet this filter, but your check gave no hint (rule 1).";
      const unnamed = clash(result).find((word) => !hint.includes(word));
      return unnamed && `Your hint does not name ${unnamed} (rule 2): ${hint}`;
    },
  };
}

function getsNoHint(result: QueryResult): Case<FilterCheck> {
  return {
    name: result.sql,
    fault(check) {
      const hint = check(conditionsIn(result.sql));
      return hint ? `A row can meet this filter, but your check gave a hint (rule 3): ${hint}` : undefined;
    },
  };
}
