import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { findColumn, loadTable } from "../../engine/table/index.js";
import { cells, notes } from "./files.js";

const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const cases = ["", "exports/"].flatMap((folder) =>
  JSON.parse(readFileSync(fixture(`${folder}cases.json`), "utf8")).map((each) => ({
    ...each,
    file: folder + each.file,
  })),
);
/** These stay text, with a warning. Every other case must give its exact value. */
const WARNED = ["flagged-figures", "padded-figures"];

function measure(table, { op, column: name }) {
  if (op === "rows") return table.rows;
  const column = findColumn(table, name);
  if (column.ambiguity) throw new Error(column.ambiguity);
  if (op === "missing" || op === "distinct") return column[op];
  const filled = cells(table, name).filter((cell) => cell !== null);
  if (op === "max") return filled.sort((a, b) => (a < b ? -1 : 1)).at(-1);
  return Number(filled.reduce((sum, number) => sum + number).toFixed(6));
}

test.each(cases)("$id: $what", async ({ id, file, check, expect: right, ambiguous }) => {
  const table = await loadTable(fixture(file));
  if (ambiguous) expect(() => measure(table, check)).toThrow(ambiguous);
  else if (WARNED.includes(id)) expect(notes(table, "text_order")[0]).toMatch(`${check.column} is text`);
  else expect(measure(table, check)).toBe(right);
});
