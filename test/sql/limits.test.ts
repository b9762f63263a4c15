import { expect, test } from "vitest";
import { query } from "../../engine/sql/index.js";
import { tableFromRecords } from "../../engine/table/index.js";
import { rowsOf } from "./helpers.js";

const table = await tableFromRecords(Array.from({ length: 20_000 }, (_, id) => ({ id, kind: id % 7 })));

const chain = (length: number, link: (i: number) => string) => Array.from({ length }, (_, i) => link(i)).join(", ");

test.each([
  ["a long query", `SELECT ${"1, ".repeat(7000)}1`, "longer than"],
  ["deep calls", `SELECT ${"abs(".repeat(3000)}1${")".repeat(3000)}`, "nested more than"],
  ["a long chain of operators", `SELECT ${"1+".repeat(9000)}1`, "nested more than"],
  ["deep subqueries", `SELECT ${"(SELECT ".repeat(100)}1${")".repeat(100)}`, "nested more than"],
  ["aliases that double", `SELECT 1 AS a0, ${chain(40, (i) => `a${i} + a${i} AS a${i + 1}`)}`, "operations"],
  [
    "a text that squares",
    `SELECT ${"replace(".repeat(4)}'a'${`, 'a', '${"a".repeat(100)}')`.repeat(4)}`,
    "builds a text",
  ],
  [
    "a long text for each row",
    `SELECT ${Array(5)
      .fill(`'${"a".repeat(100)}'`)
      .join(" || ")} || replace('${"a".repeat(200)}', 'a', '${"b".repeat(200)}') || id FROM data`,
    "too large",
  ],
  [
    "subqueries that each compute the last twice",
    `SELECT ${"(SELECT ".repeat(40)}1${" IN (0, 1))".repeat(40)}`,
    "operations",
  ],
  ["a wide result", `SELECT ${"id, ".repeat(2000)}id FROM data`, "too large"],
  [
    "unions that double",
    `WITH t0 AS (SELECT * FROM data), ${chain(30, (i) => `t${i + 1} AS (SELECT * FROM t${i} UNION ALL SELECT * FROM t${i})`)} SELECT * FROM t30`,
    "operations",
  ],
  [
    "tests that each compute the last twice",
    `SELECT ${"(".repeat(60)}id${" IN (0, 1))".repeat(60)} FROM data`,
    "operations",
  ],
  ["aliases that nest", `SELECT 1 AS a0, ${chain(900, (i) => `a${i} AS a${i + 1}`)} WHERE a900`, "nested more than"],
])("%s is refused", async (_, sql, message) => {
  await expect(query(table, sql)).rejects.toMatchObject({
    kind: "query_limit",
    message: expect.stringContaining(message),
  });
});

test("LIKE does not backtrack", async () => {
  expect(await rowsOf(table, `SELECT '${"a".repeat(1000)}' LIKE '${"%a".repeat(50)}%b'`)).toEqual([[false]]);
});

test("a correlated subquery is answered on a large table", async () => {
  const sql = "SELECT COUNT(*) FROM data a WHERE id = (SELECT MAX(id) FROM data WHERE kind = a.kind)";
  expect(await rowsOf(table, sql)).toEqual([[7]]);
});

test("a running total is answered on a large table", async () => {
  expect(await rowsOf(table, "SELECT MAX(t) FROM (SELECT SUM(id) OVER (ORDER BY id) AS t FROM data)")).toEqual([
    [199_990_000],
  ]);
});
