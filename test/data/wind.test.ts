import { readFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import { describe, expect, test } from "vitest";

/** A database with the file as written in `raw`, and tidied in `wind`. */
async function load(table) {
  const database = await (await DuckDBInstance.create(":memory:")).connect();
  await database.run(`
    CREATE TABLE raw AS FROM read_csv('data/${table}', types = {net_energy_mwh: 'VARCHAR'});
    CREATE TABLE wind AS SELECT DISTINCT * REPLACE (
      replace(net_energy_mwh, ',', '')::DOUBLE AS net_energy_mwh,
      CASE WHEN farm ILIKE 'crannock_ridge' THEN 'Crannock Ridge' ELSE farm END AS farm
    ), month(strptime(month, '%B')) AS month_number FROM raw`);
  return async (select) => {
    const rows = (await database.runAndReadAll(`SELECT ${select}`)).getRowsJS();
    expect(rows).toHaveLength(1);
    return typeof rows[0][0] === "bigint" ? Number(rows[0][0]) : rows[0][0];
  };
}

async function open(name, table) {
  const lines = readFileSync(`data/${name}`, "utf8").trimEnd().split("\n");
  return { table, questions: lines.map((line) => JSON.parse(line)), selectOne: await load(table) };
}

const clean = await open("wind_clean_30.jsonl", "wind_farms.csv");
const dirty = await open("wind_dirty_30.jsonl", "wind_farms_dirty.csv");

const energy = (condition) => `sum(net_energy_mwh) FILTER (${condition})`;
/** A tie for first place gives two rows, which fails. */
const first = (order) => `QUALIFY rank() OVER (ORDER BY ${order}) = 1`;
const farmTotal = (place) =>
  `(SELECT sum(net_energy_mwh) FROM wind GROUP BY farm ORDER BY 1 DESC LIMIT 1 OFFSET ${place - 1})`;

const SELECTS = {
  "wind-01": "sum(net_energy_mwh) FROM wind WHERE terrain = 'Offshore'",
  "wind-02": "sum(upkeep_cost) FROM wind WHERE farm = 'Skelmer Shoal' AND month_number >= 10",
  "wind-03": "avg(downtime_hours) FROM wind WHERE month = 'August'",
  "wind-04": `${energy("month = 'May'")} - ${energy("month = 'June'")} FROM wind WHERE farm = 'Ulverby'`,
  "wind-05": "upkeep_cost / net_energy_mwh FROM wind WHERE farm = 'Varrow Bank' AND month = 'March'",
  "wind-06": "sum(net_energy_mwh) FROM wind WHERE grid_zone = 'Corvane' AND month_number <= 3",
  "wind-07": `grid_zone FROM wind GROUP BY grid_zone ${first("sum(net_energy_mwh)")}`,
  "wind-08": "max(net_energy_mwh) FROM wind",
  "wind-09": `month FROM wind GROUP BY month ${first("sum(upkeep_cost) DESC")}`,
  "wind-10": "max(net_energy_mwh) - min(net_energy_mwh) FROM wind WHERE terrain = 'Coastal'",
  "wind-11": "sum(service_visits) FROM wind WHERE farm = 'Crannock Ridge'",
  "wind-12": "avg(net_energy_mwh) FROM wind WHERE farm = 'Crannock Ridge'",
  "wind-13": "upkeep_cost FROM wind WHERE farm = 'Crannock Ridge' AND month = 'September'",
  "wind-14": `farm FROM wind WHERE terrain = 'Upland' GROUP BY farm ${first("sum(net_energy_mwh) DESC")}`,
  "wind-15": `farm FROM wind GROUP BY farm ${first("sum(upkeep_cost) / sum(net_energy_mwh)")}`,
  "wind-16": `sum(service_visits) FROM wind GROUP BY month ${first("sum(net_energy_mwh) DESC")}`,
  "wind-17": `count(*) FROM wind a JOIN wind b USING (month)
    WHERE a.farm = 'Ulverby' AND b.farm = 'Marrowsand' AND a.net_energy_mwh > b.net_energy_mwh`,
  "wind-18": `100 * ${energy("month_number IN (6, 7, 8)")} / sum(net_energy_mwh) FROM wind WHERE grid_zone = 'Averlow'`,
  "wind-19": `${farmTotal(1)} - ${farmTotal(2)}`,
  "wind-20": "downtime_hours FROM wind WHERE farm = 'Tarnwick Point' AND month = 'April'",
  "wind-21": "sum(net_energy_mwh) FROM wind WHERE terrain = 'Offshore' AND month = 'November'",
  "wind-22": "sum(upkeep_cost) FROM wind WHERE farm = 'Hethermoor'",
  "wind-27": "count(*) FROM wind WHERE downtime_hours IS NULL",
  "wind-28": "count(*) FROM wind WHERE net_energy_mwh < 0",
  "wind-29": `count(*) FROM (
    SELECT farm, n FROM wind, range(1, 13) AS months(n) EXCEPT SELECT farm, month_number FROM wind)`,
  "wind-30": "count(*) - (SELECT count(*) FROM wind) FROM raw",
};

test("both sets ask the same questions under the same ids", () => {
  const wording = ({ questions }) => questions.map(({ id, category, question }) => ({ id, category, question }));
  expect(wording(clean)).toEqual(wording(dirty));
  expect(clean.questions.map(({ id }) => id)).toEqual(
    Array.from({ length: 30 }, (_, index) => `wind-${String(index + 1).padStart(2, "0")}`),
  );
});

describe.each([clean, dirty])("on $table", ({ table, questions, selectOne }) => {
  test("each question names the table, only abstentions lack a gold, and only the last keeps duplicates", () => {
    for (const question of questions) {
      expect(question.table, question.id).toBe(table);
      expect(question.answer === null, question.id).toBe(question.category === "abstention");
      expect(question.duplicates, question.id).toBe(question.id === "wind-30" ? "kept" : "dropped");
    }
  });

  test.each(questions.filter(({ answer }) => answer !== null))(
    "DuckDB gives the gold of $id",
    async ({ id, answer }) => {
      expect(await selectOne(SELECTS[id])).toEqual(typeof answer === "number" ? expect.closeTo(answer, 5) : answer);
    },
  );
});

test.each([
  ["8 farms", "count(DISTINCT farm) FROM wind", 8, 8],
  ["a row for each farm and month, but for two", "count(DISTINCT (farm, month)) FROM wind", 96, 94],
  ["numbers as text", "count(*) FROM raw WHERE try_cast(net_energy_mwh AS DOUBLE) IS NULL", 0, 94],
  ["one farm spelled three ways", "count(DISTINCT farm) FROM raw WHERE farm ILIKE 'crannock%'", 1, 3],
  ["three missing downtimes", "count(*) - count(downtime_hours) FROM raw", 0, 3],
  ["a duplicated row", "count(*) - count(DISTINCT raw) FROM raw", 0, 1],
  ["a negative month", "count(*) FROM wind WHERE net_energy_mwh < 0", 0, 1],
  ["a farm that starts in March", "min(month_number) FROM wind WHERE farm = 'Pellow Edge'", 1, 3],
])("the dirty table has %s", async (_trait, select, whenClean, whenDirty) => {
  expect(await clean.selectOne(select)).toBe(whenClean);
  expect(await dirty.selectOne(select)).toBe(whenDirty);
});
