import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AGGREGATES, OTHER_AGGREGATES } from "../../engine/sql/dialect/functions.js";
import { sessionOf } from "../../engine/sql/duckdb/session.js";
import { query, quoteName, quoteValue } from "../../engine/sql/index.js";
import { tableFromRecords } from "../../engine/table/index.js";
import { onDuckDb, rowsOf, shops } from "./helpers.js";

const plain = await shops();
const ENGINES = [
  ["as usual", plain],
  ["on DuckDB", onDuckDb(plain)],
] as const;

describe.each(ENGINES)("expressions %s", (_, table) => {
  test.each([
    ["7 / 2", 3.5],
    ["0.1 + 0.2", 0.3],
    ["1000000.10 - 1000000", 0.1],
    ["1.1 * 3", 3.3],
    ["0.3 / 0.1", 3],
    ["1 / 0", null],
    ["sqrt(-1)", null],
    ["1e999", null],
    ["0 * -1", 0],
    ["2 ** 10", 1024],
    ["3!=-3", true],
    ["1 == 1", true],
    ["round(1.005, 2)", 1.01],
    ["round(-2.5)", -3],
    ["round(1250, -2)", 1300],
    ["round(1.5, 1000)", 1.5],
    ["trunc(0.29, 2)", 0.29],
    ["CAST(2.5 AS INTEGER)", 3],
    ["TRY_CAST('n/a' AS DOUBLE)", null],
    ["CAST(REPLACE('57,689.21', ',', '') AS REAL)", 57689.21],
    ["max(1, 5, 3)", 5],
    ["iif(1 > 2, 'yes', 'no')", "no"],
    ["CASE WHEN 1 = 1 THEN 5 ELSE 'none' END", "5"],
    ["CASE WHEN 1 = 2 THEN CAST('x' || 'y' AS INT) ELSE 1 END", 1],
    ["'#1' || '--' /* a comment */ || '\"'", '#1--"'],
    ["strftime('%Y', '2024-03-31') = 2024", true],
    ["date('2024-03-31', 'start of month', '-1 day')", "2024-02-29"],
    ["datetime('2024-03-31')", "2024-03-31T00:00:00"],
    ["julianday('2024-03-01') - julianday('2024-02-01')", 29],
    ["to_char(DATE '2024-03-05', 'DD Mon YYYY \"Q\"Q')", "05 Mar 2024 Q1"],
    ["TIMESTAMP '2024-01-01 01:00:00+02:00' = '2024-01-01T01:00:00'", true],
    ["date('2024-01-31', '+1 month')", "2024-02-29"],
    ["DATE '2024-01-31' + INTERVAL 1 MONTH - 1", "2024-02-28"],
    ["extract(epoch FROM TIMESTAMP '2024-01-01 01:00' - DATE '2024-01-01')", 3600],
    ["29 / 100 * 100", 29],
    ["0.3 % 0.1", 0],
    ["-7 // 2", -3],
    ["2000000000 * 2000000000 * 10", 4e19],
    ["CAST(1234567.89 AS REAL) + 0.01", 1234567.9],
    ["2.50 * 2 || '!'", "5!"],
    ["trim(LEADING '0' FROM '00700')", "700"],
    ["upper('Straße')", "STRAẞE"],
    ["TIMESTAMP '2024-01-01 01:00:00.123456' > '2024-01-01 01:00:00.123'", true],
    ["TIMESTAMP '2024-01-01 12:00' - DATE '2023-12-31'", 1.5],
  ])("SELECT %s is %s", async (expression, value) => {
    expect(await rowsOf(table, `SELECT ${expression}`)).toEqual([[value]]);
  });
});

describe.each([
  ["as usual", (table) => table],
  ["on DuckDB", onDuckDb],
])("sums %s", (_, prepare) => {
  test("a sum of many prices is exact to the cent", async () => {
    const prices = await tableFromRecords(Array.from({ length: 100_000 }, (_, id) => ({ id, price: 9999.99 })));
    expect(await rowsOf(prepare(prices), "SELECT SUM(price), AVG(price) FROM data")).toEqual([[999_999_000, 9999.99]]);
  });

  test("sums agree with whole-cent arithmetic", async () => {
    const cents = fc.array(fc.integer({ min: -1e11, max: 1e11 }), { minLength: 1 });
    const property = fc.asyncProperty(cents, async (amounts) => {
      const prices = await tableFromRecords(amounts.map((amount) => ({ price: amount / 100 })));
      expect(await rowsOf(prepare(prices), "SELECT SUM(price) FROM data")).toEqual([
        [amounts.reduce((a, b) => a + b) / 100],
      ]);
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });
});

describe.each(ENGINES)("what models write, %s", (_, table) => {
  test.each([
    ["SELECT `branch` FROM [data] WHERE [Net Sales] < 0;", [["Old Town"]]],
    ['SELECT COUNT(*) FROM DATA WHERE Branch IN ("Hill", "Airport")', [[6]]],
    ["SELECT COUNT(*) FROM data WHERE cost >= '600'", [[2]]],
    ["SELECT SUM(open), AVG(cost > 400) FROM data WHERE branch = 'Airport'", [[3, 1]]],
    ["SELECT SUM(open = 0), SUM(open = 'false'), SUM(open IS FALSE) FROM data", [[2, 2, 2]]],
    ["SELECT rowid FROM data LIMIT 3, 2", [[4], [5]]],
    ["SELECT branch FROM data ORDER BY rowid DESC LIMIT 1", [["Hill"]]],
    ["SELECT net_sales - cost AS gain, gain * 2 FROM data WHERE gain > 2000", [[2400.3, 4800.6]]],
    ["SELECT region, SUM(cost) AS cost FROM data GROUP BY 1 HAVING cost > 2000", [["South", 2810]]],
    ["SELECT branch, month, MAX(net_sales) FROM data", [["Harbour", "March", 3000.3]]],
    [
      "SELECT month, MIN(cost) FROM data WHERE region = 'South' GROUP BY branch",
      [
        ["January", 100],
        ["January", 450],
      ],
    ],
    ["SELECT region, SUM(cost), COUNT(*) FROM data WHERE branch = 'Hill'", [["North", 110, 2]]],
    ["SELECT region, COUNT(*) FROM data WHERE cost < 0", [[null, 0]]],
    ["SELECT SUM(CAST(IIF(open, '2', month) || '0' AS INT)) FILTER (WHERE open) FROM data", [[260]]],
    ["SELECT FIRST(cost ORDER BY month), LAST(cost) FROM data WHERE rowid <= 3", [[400, 400]]],
    ["SELECT COUNT(NULLIF(cost, '')) FROM data", [[13]]],
    ["SELECT COUNT(*) FROM data WHERE cost IS NULL OR cost = ''", [[2]]],
    ["SELECT GROUP_CONCAT(DISTINCT region) FROM data", [["North,South"]]],
    ["SELECT mode() WITHIN GROUP (ORDER BY branch) FROM data", [["Harbour"]]],
  ])("%s", async (sql, rows) => {
    expect(await rowsOf(table, sql)).toEqual(rows);
  });

  test("columns are named by their alias, their header or their text", async () => {
    const { columns } = await query(
      table,
      'SELECT BRANCH, SUM(net_sales), avg( cost ) * 2, 1 AS One, 2 "a b", 3 Three FROM data GROUP BY 1',
    );
    expect(columns).toEqual(["branch", "SUM(net_sales)", "avg( cost ) * 2", "One", "a b", "Three"]);
  });

  test("rowid is not in *, and gives way to a column of that name", async () => {
    expect((await query(table, "SELECT * FROM data")).columns).not.toContain("rowid");
    expect(await rowsOf(await tableFromRecords([{ RowId: 7 }]), "SELECT rowid FROM data")).toEqual([[7]]);
  });
});

describe.each(ENGINES)("order %s", (_, table) => {
  test("gaps come last in both directions, and ties keep the file's order", async () => {
    const last = async (order: string) =>
      (await rowsOf(table, `SELECT rowid FROM data ORDER BY ${order}`)).flat().slice(-2);
    expect(await last("cost")).toEqual([2, 3]);
    expect(await last("cost DESC")).toEqual([2, 3]);
    expect(await last("cost NULLS FIRST")).toEqual([4, 5]);
    expect(await last("region DESC")).toEqual([14, 15]);
  });

  test("groups come in the order in which they first appear", async () => {
    expect((await rowsOf(table, "SELECT month FROM data GROUP BY month")).flat()).toEqual([
      "January",
      "February",
      "March",
      "April",
    ]);
  });
});

describe("ordinary queries", () => {
  test("show the verbs that made their result", async () => {
    const sql =
      "SELECT branch, SUM(net_sales - cost) AS gain FROM data WHERE open GROUP BY 1 ORDER BY gain DESC LIMIT 2";
    expect((await query(plain, sql)).verbs).toEqual([
      "filter(open)",
      "groupby(branch)",
      "derive(net_sales - cost)",
      "rollup(SUM(net_sales - cost))",
      "orderby(desc(SUM(net_sales - cost)))",
      "slice(0, 2)",
      "select(branch, SUM(net_sales - cost))",
    ]);
    expect((await query(plain, "SELECT (SELECT 1)")).verbs).toBeUndefined();
  });

  test("give no group for no rows, and keep two sums apart", async () => {
    expect(await rowsOf(plain, "SELECT region, COUNT(*) FROM data WHERE cost < 0 GROUP BY 1")).toEqual([]);
    expect(await rowsOf(plain, "SELECT SUM(net_sales) / SUM(cost) FROM data WHERE branch = 'Hill'")).toEqual([
      [300 / 110],
    ]);
  });
});

describe("any other SELECT runs with no flag, in the same dialect", () => {
  test.each([
    ["SELECT COUNT(*) FROM data a JOIN data b ON b.rowid = a.rowid + 1 WHERE a.branch = 'old town'", [[4]]],
    ["SELECT branch FROM data WHERE cost > (SELECT AVG(cost) FROM data) GROUP BY ALL", [["Harbour"], ["Airport"]]],
    ["SELECT SUM(net_sales) OVER (ROWS UNBOUNDED PRECEDING) FROM data LIMIT 2", [[1000.1], [3000.3]]],
    ["SELECT rowid FROM data QUALIFY ROW_NUMBER() OVER (PARTITION BY region ORDER BY open) = 1", [[1], [6]]],
    ["SELECT branch FROM data GROUP BY 1 QUALIFY RANK() OVER (ORDER BY SUM(cost) / COUNT(*)) = 1", [["Hill"]]],
    [
      "SELECT region, COUNT(*) FROM data GROUP BY ROLLUP (region)",
      [
        ["North", 7],
        ["South", 8],
        [null, 15],
      ],
    ],
    ["SELECT region FROM data UNION SELECT 'East' UNION SELECT 'North'", [["North"], ["South"], ["East"]]],
    ["SELECT month FROM data EXCEPT SELECT month FROM data WHERE branch = 'Hill'", [["January"], ["February"]]],
    ["WITH t(x) AS (SELECT cost FROM data ORDER BY cost DESC) SELECT x FROM t LIMIT 2", [[650], [600]]],
    ["SELECT (SELECT COUNT(*) FROM data b WHERE b.cost < a.cost) FROM data a WHERE branch = 'Hill'", [[0], [1]]],
    ["SELECT MEDIAN(net_sales) FROM (SELECT * EXCLUDE (cost) FROM data WHERE rowid IN (1, 6))", [[750.075]]],
    ["SELECT DISTINCT branch FROM data WHERE branch ~ 'H.*'", [["Harbour"], ["Hill"]]],
    ["SELECT part FROM data, unnest(string_split(branch, ' ')) AS t(part) WHERE rowid = 6", [["Old"], ["Town"]]],
  ])("%s", async (sql, rows) => {
    expect(await rowsOf(plain, sql)).toEqual(rows);
  });

  test("syntax that only DuckDB knows runs as written, and says so", async () => {
    const sql =
      "PIVOT (FROM data WHERE branch IN ('Hill', 'old-town')) ON region IN ('North', 'South') USING SUM(cost) GROUP BY open";
    const { rows, remarks } = await query(plain, `${sql} ORDER BY open`);
    expect(rows).toEqual([
      [false, null, 100],
      [true, 110, 850],
    ]);
    expect(remarks.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["verbatim", "respelled"]));
  });

  test("a division by zero is no large number in a query that runs as written", async () => {
    const sql = "SELECT COUNT(*) FILTER (a / b > 5), SUM(a / b) FROM (VALUES (0, 0), (1, 0), (4, 2)) AS t(a, b)";
    expect((await query(plain, sql)).rows).toEqual([[0, 2]]);
  });

  test("a function outside its domain gives NULL on DuckDB", async () => {
    const sql = "SELECT SQRT(-x), LN(x - 1), LOG(x, 5), LOG(2, 8 * x), POWER(-x, 0.5) FROM (SELECT 1 AS x)";
    expect((await query(plain, sql)).rows).toEqual([[null, null, null, 3, null]]);
  });

  test("every aggregate of DuckDB's is known to group its rows", async () => {
    const { rows } = await sessionOf(plain).run(
      "SELECT function_name FROM duckdb_functions() WHERE function_type = 'aggregate'",
    );
    expect(rows.flat().filter((name) => !AGGREGATES.has(name) && !OTHER_AGGREGATES.test(name))).toEqual([]);
  });
});

describe("headers and cells are data", () => {
  test("headers that are keywords need no quotes", async () => {
    const words = await tableFromRecords([
      { order: 1, group: "a", end: 5, user: "x", desc: "p", from: "q", like: 3 },
      { order: 2, group: "a", end: 6, user: "y", desc: "r", from: "s", like: 4 },
    ]);
    const sql = `SELECT group, SUM(CASE WHEN end > 5 THEN end ELSE order END), MAX(user), MIN(desc), MAX(data.from), SUM(like)
      FROM data WHERE desc NOT LIKE 'z' AND order IS DISTINCT FROM 9 GROUP BY group ORDER BY MAX(desc) DESC`;
    expect(await rowsOf(words, sql)).toEqual([["a", 7, "y", "p", "s", 7]]);
    expect(await rowsOf(words, "SELECT * FROM data ORDER BY desc DESC LIMIT 1")).toEqual([
      [2, "a", 6, "y", "r", "s", 4],
    ]);
  });

  test("long headers that start alike stay apart", async () => {
    const [first, second] = ["a", "b"].map((end) => `${"How satisfied are you ".repeat(5)}${end}`);
    const survey = await tableFromRecords([{ [first]: 1, [second]: 2, Größe: 3, "2024_sales": 4 }]);
    expect(await rowsOf(survey, `SELECT "${second}", GRÖßE, 2024_sales FROM data`)).toEqual([[2, 3, 4]]);
  });

  test("any header and any cell can be quoted", async () => {
    const awkward = fc.constantFrom(
      "__proto__",
      "constructor",
      '"',
      "'",
      "#0",
      "a.b",
      "*",
      "null",
      "row",
      "between",
      "interval",
      "[x]",
      "`",
      "\\",
    );
    const text = fc.oneof(awkward, fc.string({ unit: "grapheme", minLength: 1 }));
    const property = fc.asyncProperty(text, text, async (header, cell) => {
      const odd = await tableFromRecords([{ [header]: `x${cell}x` }], { asIs: true });
      const name = quoteName(odd.columns[0].name);
      const sql = `SELECT ${name}, COUNT(*) FROM data WHERE ${name} = ${quoteValue(`x${cell}x`)} GROUP BY ${name} ORDER BY ${name} DESC`;
      expect(await rowsOf(odd, sql)).toEqual([[`x${cell}x`, 1]]);
    });
    await fc.assert(property, { seed: 2, numRuns: 200 });
  });

  test("cells cannot forge another group's key", async () => {
    const cells = await tableFromRecords([
      { a: 'x"|"y', b: "z" },
      { a: "x", b: 'y"|"z' },
    ]);
    expect(await rowsOf(cells, "SELECT COUNT(*) FROM data GROUP BY a, b")).toEqual([[1], [1]]);
  });

  test("names are quoted only where needed", () => {
    expect(["net_sales", "Cost", "Net sales", "order", 'a"b', "2024"].map(quoteName)).toEqual([
      "net_sales",
      "Cost",
      '"Net sales"',
      '"order"',
      '"a""b"',
      '"2024"',
    ]);
    expect([1.5, "O'Neil", true, null].map(quoteValue)).toEqual(["1.5", "'O''Neil'", "TRUE", "NULL"]);
  });
});
