// Writes the tables and question sets: npx tsx data/generate.ts [FOLDER]
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BRANCH_COLUMNS, branchSales } from "./generator/branch-sales.js";
import { BRANCH_TRAPS } from "./generator/branch-traps.js";
import { capstoneFiles } from "./generator/capstone.js";
import { everydayVisitQuestions } from "./generator/clinic/everyday-questions.js";
import { readVisits } from "./generator/clinic/read.js";
import { VISIT_COLUMNS, visits } from "./generator/clinic/records.js";
import { toCsv } from "./generator/csv.js";
import { devQuestions } from "./generator/dev.js";
import { dirtyQuestions } from "./generator/dirty.js";
import { orderQuestions } from "./generator/everyday/order-questions.js";
import { ORDER_COLUMNS, orders, readOrders } from "./generator/everyday/orders.js";
import { reportQuestions } from "./generator/everyday/report-questions.js";
import { readSurvey, SURVEY_COLUMNS, survey } from "./generator/everyday/survey.js";
import { surveyQuestions } from "./generator/everyday/survey-questions.js";
import { cleanHireQuestions } from "./generator/hires/clean-questions.js";
import { dirtyHireQuestions } from "./generator/hires/dirty-questions.js";
import { everydayHireQuestions } from "./generator/hires/everyday-questions.js";
import { readHires } from "./generator/hires/read.js";
import { HIRE_COLUMNS, hires } from "./generator/hires/records.js";
import { HIRE_TRAPS } from "./generator/hires/traps.js";
import { holdoutQuestions } from "./generator/holdout.js";
import { planningQuestions } from "./generator/planning.js";
import { everydayBookingQuestions } from "./generator/pool/everyday-questions.js";
import { readBookings } from "./generator/pool/read.js";
import { BOOKING_COLUMNS, bookings } from "./generator/pool/records.js";
import { type Draft, toJsonLines } from "./generator/questions.js";
import { readSales } from "./generator/sales.js";
import { everydayJobQuestions } from "./generator/translations/everyday-questions.js";
import { readJobs } from "./generator/translations/read.js";
import { JOB_COLUMNS, jobs } from "./generator/translations/records.js";
import { withTraps } from "./generator/traps.js";
import { WIND_COLUMNS, windFarms } from "./generator/wind/farms.js";
import { windQuestions } from "./generator/wind/questions.js";
import { readReadings } from "./generator/wind/readings.js";
import { WIND_TRAPS } from "./generator/wind/traps.js";

const folder = process.argv[2] ?? import.meta.dirname;

function write(name: string, text: string): void {
  writeFileSync(join(folder, name), text);
  console.log(`wrote ${name}`);
}

/** Golds come from the file as written, so none can rest on a cell that the agent cannot see. */
function writeQuestions<Row>(
  name: string,
  prefix: string,
  table: string,
  read: (csv: string) => Row[],
  ask: (rows: Row[]) => Draft[],
): void {
  const rows = read(readFileSync(join(folder, table), "utf8"));
  write(name, toJsonLines(prefix, table, ask(rows)));
}

mkdirSync(folder, { recursive: true });
write("branch_sales.csv", toCsv(BRANCH_COLUMNS, branchSales()));
write("branch_sales_dirty.csv", toCsv(BRANCH_COLUMNS, withTraps(branchSales(), BRANCH_TRAPS)));
writeQuestions("dev.jsonl", "dev", "branch_sales.csv", readSales, devQuestions);
writeQuestions("holdout.jsonl", "holdout", "branch_sales.csv", readSales, holdoutQuestions);
writeQuestions("dirty_30.jsonl", "dirty", "branch_sales_dirty.csv", readSales, dirtyQuestions);
for (const [name, text] of capstoneFiles()) write(name, text);
writeQuestions("planning_30.jsonl", "planning", "branch_sales.csv", readSales, planningQuestions);

write("wind_farms.csv", toCsv(WIND_COLUMNS, windFarms()));
write("wind_farms_dirty.csv", toCsv(WIND_COLUMNS, withTraps(windFarms(), WIND_TRAPS)));
writeQuestions("wind_clean_30.jsonl", "wind", "wind_farms.csv", readReadings, windQuestions);
writeQuestions("wind_dirty_30.jsonl", "wind", "wind_farms_dirty.csv", readReadings, windQuestions);

write("orders.csv", toCsv(ORDER_COLUMNS, orders()));
write("survey.csv", toCsv(SURVEY_COLUMNS, survey()));
writeQuestions("everyday_orders.jsonl", "orders", "orders.csv", readOrders, orderQuestions);
writeQuestions("everyday_report.jsonl", "report", "branch_sales.csv", readSales, reportQuestions);
writeQuestions("everyday_survey.jsonl", "survey", "survey.csv", readSurvey, surveyQuestions);

write("hires.csv", toCsv(HIRE_COLUMNS, hires()));
write("hires_dirty.csv", toCsv(HIRE_COLUMNS, withTraps(hires(), HIRE_TRAPS)));
writeQuestions("hires_24.jsonl", "hires", "hires.csv", readHires, cleanHireQuestions);
writeQuestions("hires_dirty_30.jsonl", "hires-dirty", "hires_dirty.csv", readHires, dirtyHireQuestions);
writeQuestions("hires_everyday.jsonl", "hires-everyday", "hires.csv", readHires, everydayHireQuestions);

write("clinic.csv", toCsv(VISIT_COLUMNS, visits()));
writeQuestions("clinic_everyday.jsonl", "clinic", "clinic.csv", readVisits, everydayVisitQuestions);

write("pool.csv", toCsv(BOOKING_COLUMNS, bookings()));
writeQuestions("pool_everyday.jsonl", "pool", "pool.csv", readBookings, everydayBookingQuestions);

write("translations.csv", toCsv(JOB_COLUMNS, jobs()));
writeQuestions("translations_everyday.jsonl", "translations", "translations.csv", readJobs, everydayJobQuestions);
