import { nearest } from "../../table/index.js";
import type { Cell } from "../../table/types.js";
import { FUNCTIONS } from "../dialect/functions.js";
import { clip, mistake, unsupported } from "../mistakes.js";
import type { RunOptions, Select } from "../tree.js";
import { expressionsOf, fieldsIn, selectsOf, standsAlone } from "../walk.js";
import { DuckDbError } from "./connection.js";
import { DIVIDED_BY_ZERO, FAILED } from "./macros.js";
import { Printer } from "./print.js";
import type { Session } from "./session.js";

export async function runOnDuckDb(select: Select, session: Session, options: RunOptions): Promise<Cell[][]> {
  const { dropsDuplicates, onDivisionByZero, signal } = options;
  const selects = selectsOf(select);
  const stored = fieldsIn(selects.flatMap(expressionsOf)).flatMap((field) => field.stored ?? []);
  for (const { relation } of selects.flatMap(({ from }) => from)) {
    if (relation.kind !== "table") continue;
    const columns = stored.filter(({ table }) => table === relation.table).map(({ column }) => column);
    await session.copy(relation.table, columns, signal);
  }

  const printer = new Printer((table) => session.rowsOf(table, dropsDuplicates(table)), Boolean(onDivisionByZero));
  try {
    return (await session.run(printer.query(select), signal)).rows;
  } catch (error) {
    if (!(error instanceof DuckDbError)) throw error;
    const [, check, value = ""] = new RegExp(`${FAILED}(\\d+) (.*?)' to INT32`, "s").exec(error.original) ?? [];
    const explain = printer.checks[Number(check)]?.explain;
    if (explain) {
      // DuckDB runs subqueries side by side. Run in turn, the same one is blamed every time, so a recording replays.
      const subqueries = selects.filter((each) => each !== select && each.isImplied && standsAlone(each));
      for (const subquery of subqueries) await runOnDuckDb(subquery, session, options);
      mistake(explain(value));
    }
    // DuckDB can tell of a division by zero only by failing. The second run lets it give NULL.
    if (!onDivisionByZero || !error.original.includes(DIVIDED_BY_ZERO)) throw inOurWords(error);
    onDivisionByZero();
    return runOnDuckDb(select, session, { dropsDuplicates, signal });
  }
}

function inOurWords(error: DuckDbError): Error {
  const [, name] = /Function with name (.+?) does not exist/.exec(error.original) ?? [];
  if (name === undefined) return error;
  const closest = nearest(clip(name), FUNCTIONS.keys());
  return unsupported(`The function ${clip(name).toUpperCase()}`, closest && `Did you mean ${closest.toUpperCase()}?`);
}
