// A trial of constrained decoding for every question: the embedded model may write only a SELECT, with the table's own column names.
import { AGGREGATES } from "../../engine/sql/aggregates.js";
import { FUNCTIONS } from "../../engine/sql/functions.js";
import type { Model, Reply, Table } from "../../index.js";
import { find } from "../../lib/finding.js";
import { shownName } from "../../lib/summary.js";

/**
 * At temperature 0, a grammar changes only a reply that would have broken it.
 * So a query is written again under the grammar only if it fails, and every other reply can be replayed.
 */
export function withValidSql(model: Model, table: Table): Model {
  const complete: Model["complete"] = async (request, signal) => {
    const reply = await model.complete(request, signal);
    if (!(await hasFailingQuery(reply, table))) return reply;
    const { message } = await model.complete(
      { ...request, toolChoice: "required", grammar: sqlGrammar(table) },
      signal,
    );
    return { ...reply, message };
  };
  return { ...model, complete };
}

async function hasFailingQuery({ message }: Reply, table: Table): Promise<boolean> {
  const call = message.tool_calls?.[0]?.function;
  if (call?.name !== "query_data") return false;
  try {
    await find(table, JSON.parse(call.arguments).sql);
    return false;
  } catch {
    return true;
  }
}

/** In llama.cpp's GBNF notation. Lists have a longest length, so that the model cannot go on for ever. */
function sqlGrammar(table: Table): string {
  const anyOf = (texts: string[]): string => texts.map((text) => JSON.stringify(text)).join(" | ");
  const functions = [...AGGREGATES.keys(), ...FUNCTIONS.keys()].flatMap((name) => [name, name.toUpperCase()]);
  return `
root ::= " " select
select ::= "SELECT " "DISTINCT "? item (", " item){0,5} from?
from ::= " FROM " ("data" | "(" select ")") (" WHERE " test)? (" GROUP BY " key (", " key)?)? (" HAVING " test)? order? limit?
order ::= " ORDER BY " key (" ASC" | " DESC")?
limit ::= " LIMIT " [0-9]+ (" OFFSET " [0-9]+)?
item ::= "*" | test (" AS " alias)?
key ::= sum | alias
alias ::= ${anyOf(["month", "percent", "total", "count", "average"])}
test ::= comparison ((" AND " | " OR ") comparison){0,3}
comparison ::= "NOT "? sum (operator sum | " IS " "NOT "? "NULL" | " NOT"? " IN (" (select | list) ")" | " BETWEEN " sum " AND " sum)?
operator ::= ${anyOf(["=", "!=", "<>", "<", "<=", ">", ">=", "LIKE"].map((sign) => ` ${sign} `))}
sum ::= term (" " [-+*/] " " term){0,3}
list ::= test (", " test){0,11}
term ::= column | number | text | "COUNT(*)" | function "(" "DISTINCT "? list ")" | "(" (select | test) ")" | "true" | "false"
number ::= "-"? [0-9]+ ("." [0-9]+)?
text ::= "'" ([^'\\n] | "''")* "'"
function ::= ${anyOf(functions)}
column ::= ${anyOf(["rowid", ...table.columns.map((column) => shownName(table, column))])}
`;
}
