import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadDatabase, openFiles } from "../../engine/sql/duckdb/open.js";
import { query } from "../../engine/sql/index.js";
import { loadTable } from "../../engine/table/index.js";
import { folder, orders, shops, write, writeParquet } from "./files.js";

const table = await loadDatabase(orders, { tables: { shops } });
const queryFiles = async (path, sql, options) => query(await openFiles(path, { ...options, engine: "duckdb" }), sql);
const rowsOf = async (sql, on = table) => (await query(on, sql)).rows;
const failure = (sql, on = table) => query(on, sql).then(null, (error) => error);
const BY_REGION = "SELECT region, SUM(Net_sales_EUR) FROM data JOIN shops USING (shop) GROUP BY 1 ORDER BY 1";

describe("files that our reader cleans", () => {
  test("join with exact sums, merged spellings and the notes on what was read", async () => {
    const { rows, notes, used } = await query(table, BY_REGION);
    expect(rows).toEqual([
      ["North", 1200.3],
      ["South", 140],
    ]);
    expect(notes).toContain("In data: 1 duplicate row (rowid 5) is included; without it: South, 70.");
    expect(notes).toContain('In data: 1 row with no "Net sales (EUR)" (rowid 3) was skipped.');
    expect(used).toEqual({ columns: ["shop", "Net sales (EUR)", "region"], rows: 7, skipped: 1 });
    expect((await query(table, "SELECT region FROM shops")).notes).toEqual([]);
  });

  test("leave out duplicates when asked", async () => {
    expect((await queryFiles(orders, BY_REGION, { tables: { shops }, dropDuplicates: true })).rows[1][1]).toBe(70);
  });

  test.each(["data/branch_sales_dirty.csv"])("hold the same values on both engines: %s", async (path) => {
    const all = "SELECT * FROM data";
    expect((await queryFiles(path, all)).rows).toEqual(await rowsOf(all, await loadTable(path)));
  });

  test("keep clock times, booleans and long fractions", async () => {
    const path = write("kinds.csv", "at,zoned,ok,x\n2024-01-01 09:30,2024-01-01T09:30+02:00,true,1.23456789e-9\n");
    expect((await queryFiles(path, "FROM data")).rows).toEqual([
      ["2024-01-01T09:30:00", "2024-01-01T09:30:00", true, 1.23456789e-9],
    ]);
  });

  test("keep every row and character across batches", async () => {
    const records = Array.from({ length: 100_002 }, (_, n) => ({ n, text: `é "${n}" \\ [null], 😀` }));
    const path = write("batches.json", JSON.stringify(records));
    expect((await queryFiles(path, "SELECT SUM(n), COUNT(DISTINCT text), arg_max(text, n) FROM data")).rows).toEqual([
      [(100_001 * 100_002) / 2, 100_002, records.at(-1).text],
    ]);
  });

  test("refuse an ambiguous column, but not its namesake in another table", async () => {
    expect((await failure("SELECT MAX(s.day) FROM shops s")).kind).toBe("ambiguous_column");
    expect((await failure("SELECT 1 FROM data JOIN shops USING (day)")).kind).toBe("ambiguous_column");
    expect(await rowsOf("SELECT MAX(d.day) FROM data d JOIN shops USING (shop)")).toEqual([["2024-01-09"]]);
  });

  test("take a spelling that was merged away", async () => {
    const { rows, notes } = await query(
      table,
      "SELECT COUNT(*) FROM data JOIN shops USING (shop) WHERE shop = 'old town'",
    );
    expect([rows, notes[0]]).toEqual([[[3]], "'old town' was read as 'Old Town'."]);
  });

  test("are copied in as queries need their columns, also by queries that run at once", async () => {
    const fresh = await loadDatabase(orders, { engine: "duckdb" });
    const maxima = await Promise.all(
      ["id", "shop", "day"].map((name) => rowsOf(`SELECT MAX(${name}) FROM data`, fresh)),
    );
    expect(maxima.flat(2)).toEqual([4, "Quay", "2024-01-09"]);
  });

  test("take a column's plain name, except inside quotes", async () => {
    expect(await rowsOf("SELECT 'Net_sales_EUR', MIN(d.net_sales_eur) FROM data d")).toEqual([["Net_sales_EUR", 0.2]]);
  });

  test.each(["data", "DATA", "a b", ""])("a table cannot be called %j", async (name) => {
    await expect(loadDatabase(orders, { tables: { [name]: shops } })).rejects.toMatchObject({ kind: "bad_option" });
  });
});

describe("a query", () => {
  test.each([
    ["9007199254740993", "9007199254740993"],
    ["9007199254740991", 9007199254740991],
    ["1000::HUGEINT", 1000],
    ["1.50::DECIMAL(9, 2)", 1.5],
    ["1 / 0", null],
    ["acos(2e0 - 1) + ln(-1)", null],
    ["DATE '2024-02-29'", "2024-02-29"],
    ["(WITH RECURSIVE t(n) AS (SELECT 1 UNION SELECT n + 1 FROM t WHERE n < 4) SELECT SUM(n) FROM t)", 10],
    ["INTERVAL 3 DAY", "3 days"],
    ["{a: [1::BIGINT, NULL], b: DATE '2024-01-01'}", '{"a":[1,null],"b":"2024-01-01"}'],
  ])("gives %s as %j", async (expression, cell) => {
    expect(await rowsOf(`SELECT ${expression}`)).toEqual([[cell]]);
  });

  test.each([
    ["SELECT profit FROM data", "unknown_column"],
    ["SELECT d.profit FROM data d", "unknown_column"],
    ["SELECT shop FROM data, shops", "ambiguous_column"],
    ["SELECT * FROM sales", "unknown_table"],
    ["SELEC 1", "invalid_query"],
    ["", "invalid_query"],
    ["SELECT 1; SELECT 2", "invalid_query"],
    ["DROP TABLE shops", "unsupported_sql"],
    ["WITH gone AS (DELETE FROM shops RETURNING *) SELECT 1", "invalid_query"],
    ["WITH more AS (INSERT INTO shops FROM shops RETURNING *) SELECT 1", "invalid_query"],
    [`WITH saved AS (COPY data TO '${shops}') SELECT 1`, "invalid_query"],
    ["SELECT 1\0; DROP TABLE shops", "invalid_query"],
    ["SET memory_limit = '1TB'", "unsupported_sql"],
    [`COPY data TO '${join(folder, "copy.csv")}'`, "unsupported_sql"],
    [`SELECT * FROM read_text('${shops}')`, "unsupported_sql"],
    [`SELECT * FROM '${shops}'`, "unknown_table"],
    [`SELECT * FROM '${shops}', (WITH "${shops}" AS (SELECT 1) SELECT 1)`, "invalid_query"],
    ["SELECT [1] FROM copy0", "unknown_table"],
  ])("%s is refused as %s", async (sql, kind) => {
    expect(await failure(sql)).toMatchObject({ name: "InputError", kind });
    expect(await rowsOf("SELECT COUNT(*) FROM shops")).toEqual([[2]]);
  });

  test("cannot load extensions or reach outside", async () => {
    const settings = ["enable_external_access", "autoload_known_extensions", "autoinstall_known_extensions"];
    expect(await rowsOf(`SELECT ${settings.map((name) => `current_setting('${name}')`)}`)).toEqual([
      [false, false, false],
    ]);
  });

  test("stops at the memory limit", async () => {
    const hungry = queryFiles(shops, "SELECT COUNT(DISTINCT range) FROM range(50000000)", { memoryLimitMb: 30 });
    await expect(hungry).rejects.toMatchObject({
      kind: "query_limit",
      message: expect.stringMatching(/^(?!.*SET).*--memory-limit/),
    });
  });

  test("stops when its signal fires, and leaves other queries alone", async () => {
    const endless = query(table, "SELECT SUM(hash(range)) FROM range(1000000000000000)", AbortSignal.timeout(100));
    const [stopped, other] = await Promise.allSettled([endless, rowsOf("SELECT COUNT(*) FROM data")]);
    expect([stopped.reason.name, other.value]).toEqual(["TimeoutError", [[5]]]);
  });
});

describe("files that DuckDB reads directly", () => {
  const direct = (content, sql, options = {}) =>
    queryFiles(write("large.csv", content), sql, { cleanUpToMb: 0, ...options });

  test("Parquet has exact counts, and its first rows never stand in for the whole", async () => {
    const path = await writeParquet(
      "many.parquet",
      "SELECT range AS n, nullif(range // 1000, 0) AS k FROM range(3000)",
    );
    const many = await loadDatabase(path, { tables: { again: path } });
    expect(many).toMatchObject({ rows: 3000, isSample: true });
    expect(many.columns[1]).toMatchObject({ name: "k", type: "number", missing: 1000, distinct: 2 });
    expect(await rowsOf("SELECT MAX(n) FROM data", many)).toEqual([[2999]]);
    expect((await failure("SELECT MAX(n) FROM data", many.database.tables[0].table)).message).toMatch(/first rows/);
    await expect(loadDatabase(path, { headerRow: 2 })).rejects.toMatchObject({ kind: "bad_option" });
  });

  test("every result says that the file was not cleaned, and what was guessed", async () => {
    const { notes } = await direct(`day,it's\n03/04/2024,"1,200.50"\n05/06/2024,"9,100.00"\n`, "FROM data");
    expect(notes.join("\n")).toMatch(/no cleaning.*\nday was guessed to be %d\/%m\/%Y.\nit's looks like numbers/);
  });

  test.each([
    ["1", "1.5", 1.5],
    ["10001", "02134", "02134"],
    ["7", "n/a", "n/a"],
    ["2026-01-01", "2026-01-02 23:30:00", "2026-01-02T23:30:00"],
  ])("after many cells like %s, %s is refused, and the advice reads it right", async (early, late, cell) => {
    const content = `x,name\n${`${early},a\n`.repeat(30_000)}${late},"b, c"\n`;
    const sql = "SELECT x, name FROM data WHERE rowid = 30001";
    const { message } = await direct(content, sql).catch((error) => error);
    const [, column, type] = /Give --type '(.+)=(\w+)'/.exec(message);
    expect((await direct(content, sql, { types: { [column]: type } })).rows).toEqual([[cell, "b, c"]]);
  });

  test.each(["2026-01-01 10:00:00", "2026-01-01 10:00:00+01:00"])(
    "after %s, a time keeps the clock that it wrote",
    async (early) => {
      const content = `at,n\n${`${early},1\n`.repeat(30_000)}2026-01-31 23:30:00-05:00,2\n`;
      expect((await direct(content, "SELECT MAX(at) FROM data")).rows).toEqual([["2026-01-31T23:30:00"]]);
    },
  );

  test("NaN is a missing value, and a FLOAT has the digits that were meant", async () => {
    const path = await writeParquet(
      "nan.parquet",
      "SELECT unnest(['nan', '2', '19.99'])::FLOAT AS x, x::DOUBLE AS y, [1] AS list",
    );
    const { rows, remarks } = await query(
      await loadDatabase(path),
      "SELECT COUNT(*) FILTER (y > 3), SUM(x), COUNT(list) FROM data",
    );
    expect(rows).toEqual([[1, 21.99, 3]]);
    expect(remarks.map(({ kind }) => kind)).toEqual(["gaps", "layout"]);
    expect((await direct("x\nNaN\n2.5\n4\n", "SELECT MAX(x) FROM data")).rows).toEqual([[4]]);
  });

  test("a median keeps its digits, a sum its cents, and groups the file's order", async () => {
    const path = await writeParquet("marks.parquet", "SELECT unnest([3.5, 4.0, 1.0, 9.0]) AS x, {town: 'Ash'} AS home");
    expect((await queryFiles(path, "SELECT MEDIAN(x), MAX(home.town) FROM data")).rows).toEqual([[3.75, "Ash"]]);
    const content = `k,x\n${"z,0.1\nb,9999.99\nm,0.7\n".repeat(10_000)}`;
    expect((await direct(content, "SELECT k, SUM(x) FROM data GROUP BY k")).rows).toEqual([
      ["z", 1000],
      ["b", 99_999_900],
      ["m", 7000],
    ]);
  });

  test("a broken row is an error that holds no path", async () => {
    const error = await direct(`n,x\n${"1,0.5\n".repeat(30_000)}2,n/a\n`, "SELECT SUM(x) FROM data").catch((e) => e);
    expect(error).toMatchObject({ kind: "bad_file", message: expect.stringContaining("Line: 30002") });
    expect(error.message).not.toContain(folder);
  });

  test("a damaged Parquet file is a bad file", async () => {
    await expect(loadDatabase(write("cut.parquet", "PAR1\x15 cut short"))).rejects.toMatchObject({ kind: "bad_file" });
  });

  test("a name with brackets is that file, not a pattern", async () => {
    write("sales1.csv", "n\n2\n");
    expect((await queryFiles(write("sales[1].csv", "n\n1\n"), "FROM data", { cleanUpToMb: 0 })).rows).toEqual([[1]]);
  });

  test("a reading option that needs our reader gets it", async () => {
    expect((await direct("day\n03/04/2024\n", "FROM data", { locale: "en-US" })).rows).toEqual([["2024-03-04"]]);
  });

  test("a file past our reader's limits is read", async () => {
    const names = Array.from({ length: 5001 }, (_, i) => `c${i}`);
    const { rows, notes } = await queryFiles(
      write("wide.csv", `${names}\n${names.map(() => "x")}\n`),
      "SELECT c5000 FROM data",
    );
    expect([rows, notes]).toEqual([[["x"]], [expect.stringContaining("no cleaning")]]);
  });
});
