import { describe, expect, test } from "vitest";
import { BLANK } from "../../addons/coach/figures.js";
import { groupedQueries } from "../../addons/coach/grouped-queries.js";
import { findMentions } from "../../addons/coach/mentions.js";
import { monthsAsked } from "../../addons/coach/months.js";
import { tableFromRecords } from "../../engine/table/index.js";
import { ask, FULL_COACH, query, scriptedModel, stage4Analyst } from "../../index.js";
import { shops } from "./fixtures.js";

const report = await shops({ dropDuplicates: true });
const COLUMNS = ["booking_id", "booking_date", "vehicle", "customer", "late", "miles", "fare"];
const trips = await tableFromRecords(
  [
    [1, "2025-03-01", "Van", "Charity", "Yes", 10, 40],
    [2, "2025-03-09", "Van", 'O\'Hare \\ "Sons"', "No", 20, 70],
    [3, "2025-04-02", "Bus", "Charity", "Yes", 30, 90],
    [4, "2025-04-20", "Bus", "School", "Yes", 40, 100],
    [5, "2025-07-04", "Van", "School", "No", 50, 200],
    [6, "2025-07-05", "Van", "School", "No", 60, 300],
  ].map((row) => Object.fromEntries(COLUMNS.map((name, i) => [name, row[i]]))),
);
const queriesFor = (question, table = trips) =>
  groupedQueries({ table, question, mentions: findMentions(table, question) });

describe("a plain question about groups has one query", () => {
  test.each([
    ["Total fares by vehicle", "Van 610, Bus 190"],
    ["How many bookings did each kind of customer make?", 'Charity 2, O\'Hare \\ "Sons" 1, School 3'],
    ["List the vehicles with the avg miles that each one did.", "Van 35, Bus 35"],
    ["For charities, total miles per vehicle, biggest first", "Van 10, Bus 30"],
    ["vans vs buses: total fare", "Van 610, Bus 190"],
    ["How many bookings were late, by vehicle?", "Van 1, Bus 2"],
    ["From April onwards, what were the total fares per month?", "2025-04 190, 2025-07 500"],
    ["Monthly booking count for the first half of 2025", "2025-03 2, 2025-04 2"],
    ["Did bookings go up or down between March and July? I need the number for each.", "2025-03 2, 2025-07 2"],
    ["Which two months had the lowest total fares, and how much were they?", "2025-03 110, 2025-04 190"],
    ["Rank the customers on total fare and keep the best two, showing what each paid.", "School 600, Charity 130"],
    ["Top 2 months with the lowest total fares, with their totals", "2025-03 110, 2025-04 190"],
    ["Total miles by year", "2025 210"],
    ["How many bookings for each fare?", "40 1, 70 1, 90 1, 100 1, 200 1, 300 1"],
    ["Split the fares between the vehicles, as a % each.", "Van 76.25, Bus 23.75"],
    ["For vans, give each customer's share of the bookings.", 'Charity 25, O\'Hare \\ "Sons" 25, School 50'],
  ])("%s", async (question, rows) => {
    const [sql, ...others] = queriesFor(question);
    expect(others).toEqual([]);
    expect((await query(trips, sql)).rows.map((row) => row.join(" ")).join(", ")).toBe(rows);
  });

  test("in a report too, whose months are names", async () => {
    const [sql] = queriesFor("Total orders by area from January to March, please", report);
    expect((await query(report, sql)).rows).toEqual([
      ["North", 210],
      ["South", 24],
    ]);
  });
});

test.each([
  ["What is the average profit by vehicle?", `SELECT vehicle, AVG(${BLANK}) FROM data GROUP BY 1`],
  ["Total miles for each driver", `SELECT ${BLANK}, SUM(miles) FROM data GROUP BY 1`],
])("%s leaves a name to the model", (question, sql) => {
  expect(queriesFor(question)).toEqual([sql]);
});

test.each([
  "What is the total fare?",
  "Which vehicle has the highest fare per booking?",
  "What did vans and buses earn in fares, both combined?",
  "Does each vehicle have a fare?",
  "How many bookings were made by Acme?",
  "List the two customers with the highest total fare.",
  "How many bookings of over 25 miles has each vehicle?",
  "Total fare by vehicle, leaving out schools",
  "How many bookings weren't late, by vehicle?",
  "Total fare by vehicle and customer",
  "Total fare by vehicle for Osprey",
  "Total fare by vehicle before April",
  "Total fare by week",
  "Total fare by vehicle since 2024",
  "Total fare by vehicle, 2024 vs 2025",
  "Total fare by vehicle up to April",
  "Monthly fares by vehicle",
  "Total fare by vehicle, ignoring schools",
  "Total fare by vehicle for sons",
  "Number of bookings and total fare by vehicle",
  "How many bookings had a high fare, by vehicle?",
  "Total fare by month for vans or schools",
  "The school share of fares by vehicle",
  "Percentage that were late, by vehicle",
  "What percent of fares do vans and buses each earn?",
  "Total fare by vehicle where it was more than a hundred",
  "Fare per mile for each vehicle",
  "Total fare and miles by vehicle",
  "What is the average fare across the vehicles?",
  "Average number of bookings per month",
  "List the customers of each vehicle.",
  "The first booking date for each vehicle",
  "Compare March and April on total fare, by vehicle.",
  "Fares for schools versus charities, by vehicle",
  "Running total of fares by month",
  "What percentage of bookings for each vehicle are by schools?",
  "What percentage of each vehicle's bookings were late?",
])("%s is left to the model", (question) => {
  expect(queriesFor(question)).toEqual([]);
});

test.each([
  ["May I see the figure?", []],
  ["Sales in May and sept", [4, 8]],
  ["From November to February", [10, 11, 0, 1]],
  ["Between March and May", [2, 3, 4]],
  ["The change from March to May", [2, 4]],
  ["Since October", [9, 10, 11]],
  ["In Q2", [3, 4, 5]],
])("the months of %s", (question, months) => {
  expect(monthsAsked(question)).toEqual(months);
});

describe("the grammar", () => {
  async function asking(question, sql, reply, { provider = "embedded", coach = FULL_COACH, history = [] } = {}) {
    const grammars = [];
    const model = scriptedModel(({ messages, grammar }) => {
      grammars.push(grammar?.split("\n")[0]);
      return messages.at(-1).role === "user" ? { tool: "query_data", args: { sql } } : reply;
    });
    return { grammars, ...(await ask(stage4Analyst({ ...model, provider }, trips, coach), question, { history })) };
  }
  const SQL = "SELECT vehicle, SUM(fare) FROM data GROUP BY 1";
  const LONG = "## Fares\n\n**Vans** earned most.\n\n**Final answer:** table";

  test("limits only the first reply", async () => {
    const { grammars, value } = await asking("Total fares by vehicle", SQL, LONG);
    expect(grammars).toEqual([`root ::= " ${SQL}"`, undefined]);
    expect(value.rows).toHaveLength(2);
  });

  test.each([
    { provider: "groq" },
    { coach: { ...FULL_COACH, grammar: false } },
    { history: [{ role: "user", content: "Only for schools, please." }] },
  ])("is not sent with %j", async (options) => {
    expect((await asking("Total fares by vehicle", SQL, LONG, options)).grammars).toEqual([undefined, undefined]);
  });

  test("lets the model name a column that the table lacks, and then decline", async () => {
    const sql = "SELECT vehicle, AVG(profit) FROM data GROUP BY 1";
    const { grammars, declined } = await asking("Average profit by vehicle", sql, "Final answer: cannot answer");
    expect(grammars).toEqual(['root ::= " SELECT vehicle, AVG(" name ") FROM data GROUP BY 1"', undefined]);
    expect(declined).toBe(true);
  });

  test("keeps a value's quotes and backslashes as text", async () => {
    const { grammars } = await asking('Total fares by vehicle for O\'Hare \\ "Sons"', SQL, LONG);
    expect(grammars[0]).toContain(String.raw`IN ('O''Hare \x5c \x22Sons\x22') GROUP BY 1"`);
  });
});
