import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { brief } from "../../addons/analyst/stages.js";
import { FOR_GROUPS } from "../../addons/coach/examples/for-groups.js";
import { shapeOf } from "../../addons/coach/shape.js";
import { valuesIn } from "../../engine/table/index.js";
import {
  exampleTurns,
  FULL_COACH,
  query,
  scriptedModel,
  stage3Analyst,
  stage4Analyst,
  tableFromRecords,
} from "../../index.js";
import { EXAMPLES } from "../../lib/examples.js";
import { shops } from "./fixtures.js";

const table = await shops();
const hosted = scriptedModel([]);
const embedded = { ...hosted, provider: "embedded" };
const toolsShown = ({ agent }) =>
  agent.examples?.flatMap((turn) => turn.tool_calls ?? []).map((call) => call.function.name);

test.each([
  ["What did old-town's shop sell in march?", ["Old Town", "March"]],
  ["And Town?", ["Town"]],
  ["Compare Town with Old Town.", ["Town", "Old Town"]],
  ["Which harbours are northern?", ["Harbour"]],
  ["Wie viel hat Harbour verkauft?", ["Harbour"]],
  ["What is the total?", []],
])("%s names %j", (question, values) => {
  expect(valuesIn(table, question).map(({ value }) => value)).toEqual(values);
});

test("a short value counts only with its capitals", async () => {
  const grades = await tableFromRecords([{ month: "May", grade: "A" }]);
  expect(valuesIn(grades, "may I see a figure?")).toEqual([]);
  expect(valuesIn(grades, "Show grade A in May.").map(({ value }) => value)).toEqual(["A", "May"]);
});

test("of 500 columns, the model is shown the ones that the question is about", async () => {
  const filler = Object.fromEntries(Array.from({ length: 498 }, (_, i) => [`sensor_${i}`, i]));
  const wide = await tableFromRecords([
    { ...filler, RoomTemperature: 20, site: "Attic" },
    { ...filler, RoomTemperature: 9, site: "Cellar" },
  ]);
  const { agent } = brief(
    stage4Analyst(hosted, wide),
    "How does the temperature in the attic compare with sensor 412?",
  );
  for (const text of ["RoomTemperature", "site", "sensor_412", "440 more columns"])
    expect(agent.instructions).toContain(text);
});

const SHAPED = [
  ["Is the top cost above 900?", "yesOrNo"],
  ["In March, did Harbour sell most?", "yesOrNo"],
  ["Are any rows duplicated, and how many?", "duplicates"],
  ["How is it spelled?", "spellings"],
  ["What share came from the North?", "share"],
  ["How much more did Harbour sell than Town?", "difference"],
  ["What is the cost per order?", "ratio"],
  ["How many costs are missing?", "faults"],
  ["List the top 3 shops.", "list"],
  ["Do you know how many shops there are?", "count"],
  ["Did Harbour or Town sell most?", "extreme"],
  ["What did Harbour sell?", "other"],
  ["Give the mean cost.\nAnswer in this format: @mean[x]", "template"],
  ["What is the range of costs?", "spread"],
  ["List the costs of the last five rows.", "ends"],
  ["Which shop comes after Harbour?", "position"],
  ["Rank the shops, highest first. Which is best?", "extreme"],
  ["What are the lowest 5 costs?", "list"],
  ["List five costs, even if they are repeated.", "list"],
];

test.each(SHAPED)("%s is %s", (question, shape) => {
  expect(shapeOf(question)).toBe(shape);
});

const crew = await tableFromRecords(["cook", "cook", "mate"].map((job, i) => ({ name: `Crew ${i}`, job })));
const trips = await tableFromRecords(["2025-03-01", "2025-04-02"].map((day) => ({ day, fares: 3 })));
/** The last turn is the table's summary. */
const examplesOf = (question, each) => brief(stage4Analyst(embedded, each), question).agent.examples.slice(0, -1);

describe("few-shot examples", () => {
  test("go to a small or a coached model, and only if it has their tools", () => {
    const shown = (analyst) => toolsShown(brief(analyst, "How many rows are duplicated?"));
    expect(shown(stage4Analyst(hosted, table))).toBeUndefined();
    expect(shown(stage4Analyst(hosted, table, FULL_COACH))).toContain("column_health");
    expect(shown(stage4Analyst(embedded, table, false))).toContain("column_health");
    expect(shown(stage3Analyst(embedded, table, false))).not.toContain("column_health");
    expect(shown(stage3Analyst(embedded, table))).not.toContain("column_health");
  });

  test("are the same for every question when there is no coach", () => {
    const fixed = (question) => brief(stage4Analyst(embedded, table, false), question).agent.examples.slice(0, -1);
    for (const [question] of SHAPED) expect(fixed(question)).toEqual(exampleTurns(EXAMPLES));
  });

  const allExamples = [
    ...exampleTurns(EXAMPLES),
    ...SHAPED.flatMap(([question]) => [table, crew].flatMap((each) => examplesOf(question, each))),
    ...exampleTurns(Object.values(FOR_GROUPS).flat()),
  ];

  test("add up in a report, even through misspelled labels, and count rows in a list", async () => {
    const shown = (each) => JSON.stringify(examplesOf("How many are there?", each));
    expect(shown(await shops({ asIs: true }))).toContain("HAVING SUM");
    expect(shown(crew)).toContain("SELECT COUNT(*) FROM data WHERE port");
    expect(shown(crew)).not.toContain("HAVING SUM");
  });

  test.each([
    ["What is the total cost by area?", table, "breakdown"],
    ["Show me the average cost for each shop", table, "breakdown"],
    ["Compare the cost of Harbour and Town.", table, "comparison"],
    ["What share of the cost has each area?", table, "shares"],
    ["List the top 2 shops by cost, with their figures.", table, "ranking"],
    ["Show the fares by month.", trips, "byMonth"],
    ["What were the fares in March?", trips, "oneMonth"],
    ["What did each store sell?", table, "breakdown"],
    ["List the 2 shops with the highest cost.", table, undefined],
    ["Compare the fares in March and April.", trips, "someMonths"],
    ["Rank our two dearest shops, with their costs.", table, "ranking"],
    ["What was the cost in March?", table, undefined],
    ["What is Harbour's average cost per month?", table, undefined],
    ["Which shop has the least cost per area?", table, undefined],
  ])("for %s are about groups: %#", (question, each, kind) => {
    const shown = JSON.stringify(examplesOf(question, each));
    expect(
      Object.keys(FOR_GROUPS).find(
        (name) =>
          shown.includes(FOR_GROUPS[name][0].calls[0].args.sql) &&
          shown.includes(FOR_GROUPS[name][1].calls[0].args.sql),
      ),
    ).toBe(kind);
  });

  test("have queries that run, unless one is shown failing", async () => {
    const ferries = await tableFromRecords([
      { sailed: "2019-01-04", ship: "Skua", port: "Uig", weekday: "Monday", passengers: 9, cars: 2, fuel: 5 },
    ]);
    for (const [index, { tool_calls: [call] = [] }] of allExamples.entries()) {
      if (call?.function.name !== "query_data") continue;
      const { sql } = JSON.parse(call.function.arguments);
      const ran = await query(ferries, sql).then(
        () => true,
        () => false,
      );
      expect([sql, ran]).toEqual([sql, !allExamples[index + 1].content.startsWith("Error")]);
    }
  });

  test("name no column or first value of a scored table, but for the word month", () => {
    const text = JSON.stringify(allExamples.map((turn) => [turn.content, turn.tool_calls?.[0].function.arguments]));
    for (const file of readdirSync("data").filter((name) => name.endsWith(".csv"))) {
      const [header, ...rows] = readFileSync(`data/${file}`, "utf8")
        .trim()
        .split("\n")
        .map((line) => line.split(","));
      const names = [...header, ...rows.map(([first]) => first)].filter((name) => name !== "month" && /^\D/.test(name));
      for (const name of names) expect(text).not.toMatch(new RegExp(`\\b${name}\\b`, "i"));
    }
  });
});

describe("a capable model is told", () => {
  const told = async (options) => brief(stage4Analyst(hosted, await shops(options)), "How many?").agent.instructions;

  test("the final line, the dialect and what is refused", async () => {
    expect(await told()).toMatch(/Final answer: .*PostgreSQL.*JOIN.*refused/s);
  });

  test("how duplicates were treated", async () => {
    expect(await told()).toContain("Duplicate rows: 1. They are included in every query.");
    expect(await told({ dropDuplicates: true })).toContain("They are already left out");
  });
});

test.each([hosted, embedded])("the user's own instructions reach a $provider model", (model) => {
  const { agent } = brief({ ...stage4Analyst(model, table), instructions: "Costs are in yen." }, "How much?");
  expect(JSON.stringify([agent.instructions, agent.examples])).toContain("Costs are in yen.");
});

test("a header that needs quotes is shown by a plain name, which a query may use", async () => {
  const boats = await tableFromRecords([
    { "Length (m)": 7, owner: "Quay Marine Ltd" },
    { "Length (m)": 9, owner: "Nobody" },
  ]);
  const { agent, prompt } = brief(stage4Analyst(embedded, boats), "How long is the boat of Marine?");
  expect(agent.examples.at(-1).content).toContain("Length_m NUMERIC");
  expect(prompt).toContain("owner = 'Quay Marine Ltd'");
  expect((await query(boats, "SELECT MAX(Length_m) FROM data")).rows).toEqual([[9]]);
});

test("a query may leave out a header's currency sign, unless only that tells two columns apart", async () => {
  const prices = await tableFromRecords([{ "Amount Paid (£)": 7, "Fee (£)": 1, "Fee (€)": 2 }]);
  expect((await query(prices, "SELECT SUM(Amount_Paid) FROM data")).rows).toEqual([[7]]);
  await expect(query(prices, "SELECT SUM(Fee) FROM data")).rejects.toThrow(/could be "Fee \(£\)" or "Fee \(€\)"/);
});
