// Nothing here comes from the project's reader or SQL layer, so a fault in them cannot hide in a gold.
import { readdirSync, readFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";

const figure = (column) => `regexp_replace(replace(${column}, '(', '-'), '[^-.0-9]', '', 'g')::DOUBLE AS ${column}`;
const oneSpelling = (column, name) =>
  `if(${column} ILIKE '${name.replace(" ", "_")}', '${name}', ${column}) AS ${column}`;

/** How each dirty file is read as it was meant. DuckDB reads the others as they are. */
const CLEANED = {
  "branch_sales_dirty.csv": `SELECT * REPLACE (${figure("net_sales")}, ${oneSpelling("branch", "Mill Lane")}) FROM file`,
  "firewood_dirty.csv": `SELECT * REPLACE (${figure("amount_billed")}, ${oneSpelling("yard", "Cinder Wharf")}) FROM file`,
  "hires_dirty.csv": `SELECT * REPLACE (${figure("net_charge")}, ${oneSpelling("depot", "Gorse Hill")}) FROM file`,
  "honey_markets.csv": `SELECT * REPLACE (
    strptime(date, ['%Y-%m-%d', '%d %b %Y'])::DATE::VARCHAR AS date,
    ${figure("weight")}, ${figure("profit")}, nullif(temperature, -999) AS temperature
  ) FROM file WHERE market <> 'Total'`,
};

const database = await (await DuckDBInstance.create(":memory:", { threads: "1" })).connect();
for (const table of readdirSync("data").filter((name) => name.endsWith(".csv")))
  await database.run(`CREATE TABLE "${table}" AS FROM read_csv('data/${table}')`);

async function rowsOf(sql) {
  const rows = (await database.runAndReadAll(sql)).getRowsJS();
  return rows.map((row) => row.map((cell) => (typeof cell === "bigint" ? Number(cell) : cell)));
}

function runReference({ table, duplicates, reference }) {
  return rowsOf(`WITH
    file AS (FROM "${table}"),
    cleaned AS (${CLEANED[table] ?? "FROM file"}),
    data AS (SELECT ${duplicates === "dropped" ? "DISTINCT" : ""} * FROM cleaned)
    ${reference}`);
}

const questions = readdirSync("data")
  .filter((name) => name.endsWith(".jsonl") && name !== "long_replies.jsonl")
  .flatMap((name) => readFileSync(`data/${name}`, "utf8").trimEnd().split("\n"))
  .map((line) => JSON.parse(line));

test.each(questions.filter(({ answer }) => answer !== null))("DuckDB gives the gold of $id", async (question) => {
  const { answer } = question;
  const gold = answer.rows ?? [answer].flat().map((item) => [item]);
  const inOrder = (rows) => (answer.ordered ? rows : rows.toSorted(([a], [b]) => `${a}`.localeCompare(`${b}`)));
  const nearly = (cell) => (typeof cell === "number" ? expect.closeTo(cell, 5) : cell);
  expect(inOrder(await runReference(question))).toEqual(inOrder(gold).map((row) => row.map(nearly)));
});

test("only an abstention question has no gold and no reference query", () => {
  for (const { id, category, answer, reference } of questions) {
    const isAbstention = category === "abstention";
    expect([answer === null, reference === null], id).toEqual([isAbstention, isAbstention]);
  }
});

test("only a top list is graded on its order, and no tie leaves that order open", () => {
  for (const { id, category, answer } of questions.filter(({ answer }) => answer?.rows)) {
    expect(answer.ordered ?? false, id).toBe(category === "top-list");
    if (answer.ordered) expect(new Set(answer.rows.map(([, value]) => value)).size, id).toBe(answer.rows.length);
  }
});

test.each([
  ["branch_sales", "net_sales", "branch", "mill_lane", "cost", "Thornfield", "strptime(month, '%B')"],
  ["hires", "net_charge", "depot", "gorse_hill", "service_cost", "Tanyard", "hire_date"],
  ["firewood", "amount_billed", "yard", "cinder_wharf", "total_cost", "Skelwick", "delivery_date"],
])("%s has the six traps only in its dirty copy", async (table, amount, name, misspelt, cost, late, date) => {
  const traps = (file) =>
    rowsOf(`SELECT
      bool_or(${amount}::VARCHAR LIKE '%,%'),
      count(DISTINCT ${name}) FILTER (${name} ILIKE '${misspelt}'),
      count(*) - count(${cost}),
      count(*) - count(DISTINCT file),
      count(*) FILTER (${amount}::VARCHAR LIKE '-%'),
      min(month(${date})) FILTER (${name} = '${late}')
    FROM "${file}" AS file`);
  expect(await traps(`${table}.csv`)).toEqual([[false, 1, 0, 0, 0, 1]]);
  expect(await traps(`${table}_dirty.csv`)).toEqual([[true, 3, 3, 1, 1, 3]]);
});
