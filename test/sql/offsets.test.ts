import { describe, expect, test } from "vitest";
import { loadDatabase } from "../../engine/sql/duckdb/open.js";
import { query } from "../../engine/sql/index.js";
import { write } from "../duckdb/files.js";
import { load } from "../table/files.js";
import { onDuckDb, rowsOf } from "./helpers.js";

// The clocks go forward during the first trip, which takes 6 hours. The second crosses zones, and takes 12.
const TRIPS = [
  "trip,start,stop",
  "a,2025-03-29T23:00:00+01:00,2025-03-30T06:00:00+02:00",
  "b,2025-03-31T23:00:00+02:00,2025-04-01T05:00:00-04:00",
];
const table = await load(TRIPS);
const direct = await loadDatabase(write("trips.csv", TRIPS.join("\n")), { cleanUpToMb: 0 });

describe.each([
  ["as usual", table],
  ["on DuckDB", onDuckDb(table)],
  ["read directly", direct],
])("the time between two offsets, %s", (_, on) => {
  test.each([
    ["SELECT (stop - start) * 24 FROM data", [6, 12]],
    ["SELECT DATE_DIFF('hour', start, stop), DATE_SUB('minute', start, stop) FROM data", [6, 360, 12, 720]],
    ["SELECT EPOCH(stop - start) / 3600, (EPOCH(stop) - EPOCH(start)) / 3600 FROM data", [6, 6, 12, 12]],
    [
      "SELECT ROUND((JULIANDAY(stop) - JULIANDAY(start)) * 24), AGE(stop, start) FROM data",
      [6, "06:00:00", 12, "12:00:00"],
    ],
    ["SELECT ROUND((MAX(stop) - MIN(start)) * 24) FROM data", [59]],
    ["SELECT ROUND((start - LAG(start) OVER (ORDER BY start)) * 24) FROM data", [null, 47]],
    ["SELECT ROUND((start - (SELECT MIN(start) FROM data)) * 24) FROM data", [0, 47]],
    ["WITH t AS (SELECT start, MAX(stop) AS stop FROM data GROUP BY 1) SELECT (stop - start) * 24 FROM t", [6, 12]],
    ["SELECT ROUND((MAX(t) - MIN(t)) * 24) FROM (SELECT start AS t FROM data UNION SELECT stop FROM data)", [59]],
    ["SELECT (stop - '2025-03-29T22:00Z') * 24 FROM data LIMIT 1", [6]],
    // Days, and a time with no offset, still go by the clock.
    ["SELECT DATE_DIFF('day', start, stop), MONTH(stop) FROM data", [1, 3, 1, 4]],
    ["SELECT (stop - '2025-03-30') * 24 FROM data LIMIT 1", [6]],
  ])("%s", async (sql, cells) => {
    expect((await rowsOf(on, sql)).flat()).toEqual(cells);
  });
});

test("a query that only subtracts times still reads their columns", async () => {
  expect((await query(table, "SELECT stop - start FROM data")).used.columns).toEqual(["start", "stop"]);
});

test("a time with no offset among several cannot be subtracted", async () => {
  const mixed = await load([...TRIPS, "c,2025-04-02T10:00:00+02:00,2025-04-02T11:00:00"]);
  await expect(query(mixed, "SELECT stop - start FROM data")).rejects.toThrow("stop has several offsets");
});
