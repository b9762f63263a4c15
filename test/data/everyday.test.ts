import { readFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";

const database = await (await DuckDBInstance.create(":memory:")).connect();
await database.run(`
  CREATE TABLE orders AS SELECT *, strftime(order_date, '%Y-%m') AS month FROM 'data/orders.csv';
  CREATE TABLE visits AS SELECT *, strftime(visit_date, '%Y-%m') AS month FROM 'data/clinic.csv';
  CREATE TABLE bookings AS SELECT *, strftime(swim_date, '%Y-%m') AS month FROM 'data/pool.csv';
  CREATE TABLE jobs AS SELECT *, strftime(delivery_date, '%Y-%m') AS month FROM 'data/translations.csv';
  CREATE TABLE report AS FROM 'data/branch_sales.csv';
  CREATE TABLE survey AS SELECT *, strftime(response_date, '%Y-%m') AS month FROM 'data/survey.csv'`);

const share = (figure) => `100 * ${figure} / sum(${figure}) OVER ()`;
const top = (size, direction = "DESC") => `GROUP BY 1 ORDER BY 2 ${direction} LIMIT ${size}`;

const SELECTS = {
  "orders-01": "category, sum(amount) FROM orders GROUP BY 1",
  "orders-02": "country, count(*) FROM orders GROUP BY 1",
  "orders-03": "channel, avg(amount) FROM orders GROUP BY 1",
  "orders-04": "category, sum(quantity) FROM orders WHERE channel = 'Online' GROUP BY 1",
  "orders-05": "month, sum(amount) FROM orders GROUP BY 1",
  "orders-06": "month, count(*) FROM orders GROUP BY 1",
  "orders-07": "sum(amount) FROM orders WHERE month(order_date) = 3",
  "orders-08": "month, sum(amount) FROM orders WHERE category = 'Kitchen' GROUP BY 1",
  "orders-09": `product, sum(amount) FROM orders ${top(5)}`,
  "orders-10": `country, count(*) FROM orders ${top(3)}`,
  "orders-11": `product, sum(quantity) FROM orders ${top(3)}`,
  "orders-12": "country, sum(amount) FROM orders WHERE country IN ('Germany', 'France') GROUP BY 1",
  "orders-13": "channel, avg(amount) FROM orders WHERE channel IN ('Online', 'Store') GROUP BY 1",
  "orders-14": "product, sum(quantity) FROM orders WHERE product IN ('Kettle', 'Teapot', 'Frying Pan') GROUP BY 1",
  "orders-15": `category, ${share("sum(amount)")} FROM orders GROUP BY 1`,
  "orders-16": `channel, ${share("count(*)")} FROM orders GROUP BY 1`,
  "report-01": "region, sum(net_sales) FROM report GROUP BY 1",
  "report-02": "branch, avg(cost) FROM report GROUP BY 1",
  "report-03": "tier, sum(transactions) FROM report GROUP BY 1",
  "report-04": "region, sum(items_returned) FROM report WHERE month = 'December' GROUP BY 1",
  "report-05": "month, sum(net_sales) FROM report GROUP BY 1",
  "report-06": "month, sum(cost) FROM report WHERE region = 'South' GROUP BY 1",
  "report-07": "sum(net_sales) FROM report WHERE month = 'August'",
  "report-08": `branch, sum(net_sales) FROM report ${top(3)}`,
  "report-09": `month, sum(transactions) FROM report ${top(5)}`,
  "report-10": `branch, sum(cost) FROM report ${top(2, "ASC")}`,
  "report-11": "branch, sum(net_sales) FROM report WHERE branch IN ('Kingsway', 'Canal Street') GROUP BY 1",
  "report-12": "region, sum(items_returned) FROM report WHERE region IN ('East', 'West') GROUP BY 1",
  "report-13": "month, sum(cost) FROM report WHERE month IN ('October', 'November', 'December') GROUP BY 1",
  "report-14": `region, ${share("sum(net_sales)")} FROM report GROUP BY 1`,
  "report-15": `tier, ${share("sum(cost)")} FROM report GROUP BY 1`,
  "report-16": `branch, ${share("sum(transactions)")} FROM report GROUP BY 1`,
  "survey-01": "department, avg(satisfaction) FROM survey GROUP BY 1",
  "survey-02": "office, count(*) FROM survey GROUP BY 1",
  "survey-03": "work_mode, sum(training_hours) FROM survey GROUP BY 1",
  "survey-04": "office, avg(workload_rating) FROM survey WHERE work_mode = 'Remote' GROUP BY 1",
  "survey-05": "department, count(*) FILTER (would_recommend = 'Yes') FROM survey GROUP BY 1",
  "survey-06": "month, count(*) FROM survey GROUP BY 1",
  "survey-07": "month, avg(satisfaction) FROM survey GROUP BY 1",
  "survey-08": "count(*) FROM survey WHERE month(response_date) = 6",
  "survey-09": `department, avg(satisfaction) FROM survey ${top(3)}`,
  "survey-10": `office, sum(training_hours) FROM survey ${top(2)}`,
  "survey-11": `department, count(*) FROM survey ${top(4)}`,
  "survey-12": "work_mode, avg(satisfaction) FROM survey WHERE work_mode IN ('Remote', 'Onsite') GROUP BY 1",
  "survey-13": `department, avg(training_hours) FROM survey
    WHERE department IN ('Engineering', 'Marketing', 'Finance') GROUP BY 1`,
  "survey-14": "office, count(*) FROM survey WHERE office IN ('Lisbon', 'Toronto') GROUP BY 1",
  "survey-15": `work_mode, ${share("count(*)")} FROM survey GROUP BY 1`,
  "survey-16": `department, ${share("sum(training_hours)")} FROM survey GROUP BY 1`,
  "clinic-01": "clinic, sum(fee) FROM visits GROUP BY 1",
  "clinic-02": "treatment, avg(duration_minutes) FROM visits GROUP BY 1",
  "clinic-03": "species, count(*) FROM visits GROUP BY 1",
  "clinic-04": "treatment, sum(supplies_cost) FROM visits WHERE clinic = 'Maltings' GROUP BY 1",
  "clinic-05": "payment_method, avg(fee) FROM visits GROUP BY 1",
  "clinic-06": "clinic, count(*) FILTER (species = 'Cat') FROM visits GROUP BY 1",
  "clinic-07": "month, sum(fee) FROM visits GROUP BY 1",
  "clinic-08": "month, count(*) FILTER (species = 'Dog') FROM visits GROUP BY 1",
  "clinic-09": "month, sum(supplies_cost) FROM visits WHERE visit_date < '2025-07-01' GROUP BY 1",
  "clinic-10": "month, avg(duration_minutes) FROM visits GROUP BY 1",
  "clinic-11": `treatment, sum(fee) FROM visits ${top(3)}`,
  "clinic-12": `species, count(*) FROM visits ${top(4)}`,
  "clinic-13": `month, sum(fee) FROM visits ${top(3, "ASC")}`,
  "clinic-14": `clinic, avg(fee) FROM visits ${top(2)}`,
  "clinic-15": `treatment, sum(duration_minutes) FROM visits WHERE species = 'Dog' ${top(4)}`,
  "clinic-16": "species, avg(fee) FROM visits WHERE species IN ('Cat', 'Dog') GROUP BY 1",
  "clinic-17": "clinic, count(*) FROM visits WHERE clinic IN ('Ashgrove', 'Heron Bridge', 'Westcombe') GROUP BY 1",
  "clinic-18": "treatment, sum(supplies_cost) FROM visits WHERE treatment IN ('Dental', 'Surgery') GROUP BY 1",
  "clinic-19": "month, sum(fee) FROM visits WHERE month(visit_date) IN (9, 10) GROUP BY 1",
  "clinic-20": `clinic, avg(duration_minutes) FROM visits
    WHERE treatment = 'Checkup' AND clinic IN ('Otter Vale', 'Maltings') GROUP BY 1`,
  "clinic-21": `payment_method, ${share("count(*)")} FROM visits GROUP BY 1`,
  "clinic-22": `clinic, ${share("sum(fee)")} FROM visits GROUP BY 1`,
  "clinic-23": `treatment, ${share("sum(supplies_cost)")} FROM visits GROUP BY 1`,
  "clinic-24": `species, ${share("count(*) FILTER (clinic = 'Heron Bridge')")} FROM visits GROUP BY 1`,
  "pool-01": "pool, sum(hire_charge) FROM bookings GROUP BY 1",
  "pool-02": "slot, count(*) FROM bookings GROUP BY 1",
  "pool-03": "activity, avg(swimmers) FROM bookings GROUP BY 1",
  "pool-04": "pool, sum(hours_booked) FILTER (customer_group = 'School') FROM bookings GROUP BY 1",
  "pool-05": "customer_group, avg(hire_charge) FROM bookings GROUP BY 1",
  "pool-06": "activity, count(*) FILTER (slot = 'Evening') FROM bookings GROUP BY 1",
  "pool-07": "month, sum(swimmers) FROM bookings WHERE year(swim_date) = 2024 GROUP BY 1",
  "pool-08": "month, count(*) FILTER (pool = 'Corn Street') FROM bookings GROUP BY 1",
  "pool-09": "month, sum(hire_charge) FROM bookings WHERE swim_date >= '2024-07-01' GROUP BY 1",
  "pool-10": "month, avg(hire_charge) FROM bookings GROUP BY 1",
  "pool-11": `activity, sum(hire_charge) FROM bookings ${top(4)}`,
  "pool-12": `customer_group, count(*) FROM bookings ${top(3)}`,
  "pool-13": `month, sum(hours_booked) FROM bookings ${top(4, "ASC")}`,
  "pool-14": `pool, sum(swimmers) FROM bookings WHERE activity = 'Lessons' ${top(3)}`,
  "pool-15": `activity, avg(hours_booked) FROM bookings ${top(2)}`,
  "pool-16": "pool, sum(hire_charge) FROM bookings WHERE pool IN ('Fernhill', 'Kiln Park') GROUP BY 1",
  "pool-17": "slot, avg(swimmers) FROM bookings WHERE slot IN ('Morning', 'Evening') GROUP BY 1",
  "pool-18": `customer_group, sum(hours_booked) FROM bookings
    WHERE customer_group IN ('School', 'Club', 'Charity') GROUP BY 1`,
  "pool-19": "month, count(*) FROM bookings WHERE month(swim_date) IN (3, 4) GROUP BY 1",
  "pool-20": `activity, avg(hire_charge) FROM bookings
    WHERE pool = 'Northgate' AND activity IN ('Lessons', 'Lane Training') GROUP BY 1`,
  "pool-21": `customer_group, ${share("sum(hire_charge)")} FROM bookings GROUP BY 1`,
  "pool-22": `activity, ${share("sum(hours_booked)")} FROM bookings GROUP BY 1`,
  "pool-23": `pool, ${share("count(*)")} FROM bookings GROUP BY 1`,
  "pool-24": `slot, ${share("count(*) FILTER (customer_group = 'Club')")} FROM bookings GROUP BY 1`,
  "translations-01": "language, sum(word_count) FROM jobs GROUP BY 1",
  "translations-02": "service, avg(turnaround_days) FROM jobs GROUP BY 1",
  "translations-03": "client_sector, sum(amount_billed) FROM jobs GROUP BY 1",
  "translations-04": "client_sector, count(*) FILTER (priority = 'Urgent') FROM jobs GROUP BY 1",
  "translations-05": "priority, avg(amount_billed) FILTER (client_sector = 'Legal') FROM jobs GROUP BY 1",
  "translations-06": "service, count(*) FROM jobs GROUP BY 1",
  "translations-07": "month, sum(amount_billed) FROM jobs GROUP BY 1",
  "translations-08": "month, count(*) FROM jobs WHERE delivery_date BETWEEN '2025-01-01' AND '2025-06-30' GROUP BY 1",
  "translations-09": "month, avg(turnaround_days) FROM jobs GROUP BY 1",
  "translations-10": "month, sum(word_count) FILTER (priority = 'Standard') FROM jobs GROUP BY 1",
  "translations-11": `language, sum(amount_billed) FROM jobs ${top(5)}`,
  "translations-12": `client_sector, avg(word_count) FROM jobs ${top(3)}`,
  "translations-13": `service, sum(amount_billed) FROM jobs ${top(2, "ASC")}`,
  "translations-14": `month, sum(word_count) FROM jobs ${top(3)}`,
  "translations-15": `language, count(*) FROM jobs WHERE service = 'Subtitling' ${top(3)}`,
  "translations-16": "priority, avg(turnaround_days) FROM jobs WHERE priority IN ('Express', 'Standard') GROUP BY 1",
  "translations-17": "language, count(*) FROM jobs WHERE language IN ('French', 'German', 'Spanish') GROUP BY 1",
  "translations-18": "month, sum(amount_billed) FROM jobs WHERE month(delivery_date) IN (10, 11) GROUP BY 1",
  "translations-19": `client_sector, sum(word_count) FROM jobs
    WHERE language = 'German' AND client_sector IN ('Medical', 'Finance') GROUP BY 1`,
  "translations-20": `service, avg(amount_billed) FROM jobs
    WHERE service IN ('Subtitling', 'Transcription') GROUP BY 1`,
  "translations-21": `priority, ${share("count(*)")} FROM jobs GROUP BY 1`,
  "translations-22": `client_sector, ${share("sum(amount_billed)")} FROM jobs GROUP BY 1`,
  "translations-23": `service, ${share("sum(word_count)")} FROM jobs GROUP BY 1`,
  "translations-24": `language, ${share("sum(amount_billed) FILTER (client_sector = 'Medical')")} FROM jobs GROUP BY 1`,
};

const questions = [
  "everyday_orders",
  "everyday_report",
  "everyday_survey",
  "clinic_everyday",
  "pool_everyday",
  "translations_everyday",
]
  .flatMap((name) => readFileSync(`data/${name}.jsonl`, "utf8").trimEnd().split("\n"))
  .map((line) => JSON.parse(line));

test.each(questions)("DuckDB gives the gold of $id", async ({ id, category, answer }) => {
  const found = (await database.runAndReadAll(`SELECT ${SELECTS[id]}`)).getRowsJS();
  const rows = found.map((row) => row.map((cell) => (typeof cell === "bigint" ? Number(cell) : cell)));
  if (typeof answer === "number") return expect(rows).toEqual([[expect.closeTo(answer, 5)]]);

  const inOrder = (list) => (answer.ordered ? list : list.toSorted(([a], [b]) => a.localeCompare(b)));
  expect(inOrder(rows)).toEqual(inOrder(answer.rows).map(([label, figure]) => [label, expect.closeTo(figure, 5)]));
  expect(answer.ordered ?? false).toBe(category === "top-list");
  expect(rows.length).toBeLessThanOrEqual(12);
});
