import { expect, test } from "vitest";
import { query } from "../../engine/sql/index.js";
import { tableFromRecords } from "../../engine/table/index.js";

const table = await tableFromRecords([
  { id: 1, at: "2024-01-31 09:30", month: "2024-01" },
  { id: 2, at: "2024-03-31 10:00", month: "2024-03" },
]);

test.each([
  ["at BETWEEN '2024-01-01' AND '2024-03-31'", [1], ["Use DATE(at)"]],
  ["at <= '2024-03-30'", [1], []],
  ["at < '2024-03-31'", [1], []],
  ["DATE(at) <= '2024-03-31'", [1, 2], []],
  ["at LIKE '2024-01-31 09:%'", [1], []],
  ["month >= '2024-01-01'", [2], ["Compare it with '2024-01'"]],
])("%s", async (condition, ids, remarks) => {
  const { rows, remarks: found } = await query(table, `SELECT id FROM data WHERE ${condition}`);
  expect(rows.flat()).toEqual(ids);
  expect(found.flatMap(({ text, isBackground }) => (isBackground ? [] : text))).toEqual(
    remarks.map((text) => expect.stringContaining(text)),
  );
});
