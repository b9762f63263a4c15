import { InputError } from "../../errors.js";
import type { Cell, Note, Table } from "../../table/types.js";
import { runSelect } from "../run.js";
import { allOf, type Expr, type Field, literal, type NamedTable, type RunOptions, type Select } from "../tree.js";
import { expressionsOf, fieldsIn, selectsOf, standsAlone } from "../walk.js";

const ROWS_NAMED = 3;
const WITH_DUPLICATES = { dropsDuplicates: () => false };

/** Names rows, which count from 0, as a query can find them: `WHERE rowid = 4`. */
export function rowsText(rows: number[]): string {
  const named = rows.slice(0, ROWS_NAMED).map((row) => row + 1);
  return `(rowid ${named.join(", ")}${rows.length > ROWS_NAMED ? ", ..." : ""})`;
}

/** A SELECT on the same sources as another. */
export function probe({ from }: Pick<Select, "from">, where: Expr | undefined, ...targets: Expr[]): Select {
  return { from, where, targets, orderBy: [], fileOrder: [] };
}

/** A SELECT that has a row for each of another's groups that passes a test. */
export function groupProbe(select: Pick<Select, "from" | "where" | "groupBy">, having: Expr): Select {
  return { ...probe(select, select.where, literal(1)), groupBy: select.groupBy, having };
}

/** A query that has run. The notes learn more about it by small queries of their own, so they are the same on both engines. */
export class Evidence {
  /** Its SELECTs, the inner ones first. */
  readonly selects: Select[];
  /** Those of them that can run by themselves. */
  readonly separable: Select[];
  readonly fields: Field[];

  constructor(
    readonly select: Select,
    readonly rows: Cell[][],
    readonly tables: NamedTable[],
    private readonly options: RunOptions,
  ) {
    this.selects = selectsOf(select);
    this.separable = this.selects.filter(standsAlone);
    this.fields = fieldsIn(this.selects.flatMap(expressionsOf));
  }

  /** Undefined if it fails, as it may on a row that the query itself never computed. */
  async rowsOf(select: Select, changes?: Partial<RunOptions>): Promise<Cell[][] | undefined> {
    try {
      return (await runSelect(select, this.tables[0]?.table as Table, { ...this.options, ...changes })).rows;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  async finds(select: Select): Promise<boolean> {
    return (await this.rowsOf({ ...select, orderBy: [], fileOrder: [], limit: literal(1) }))?.length === 1;
  }

  /** The records, counted from 0, that `rowid` names in those rows of a SELECT's sources where the conditions hold. */
  async records(
    select: Pick<Select, "from">,
    rowid: Field,
    conditions: (Expr | undefined)[],
    withDuplicates = false,
  ): Promise<number[]> {
    const rows = await this.rowsOf(probe(select, allOf(...conditions), rowid), withDuplicates ? WITH_DUPLICATES : {});
    return (rows ?? []).filter(([id]) => id !== null).map(([id]) => Number(id) - 1);
  }
}

/** These only say how the file was read. */
const BACKGROUND: Note["kind"][] = ["encoding", "converted", "spellings"];

/** A remark about one table. Where there are several, it says which. */
export function remarkOn({ name }: NamedTable, tables: NamedTable[], { kind, text }: Note): Note {
  return {
    kind,
    text: tables.length > 1 ? `In ${name}: ${text}` : text,
    ...(BACKGROUND.includes(kind) && { isBackground: true }),
  };
}
