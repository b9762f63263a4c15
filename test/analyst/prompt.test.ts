import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { brief, stage3Analyst, stage4Analyst } from "../../addons/analyst/stages.js";
import { findMentions } from "../../addons/coach/mentions.js";
import { shapeOf } from "../../addons/coach/shape.js";
import { scriptedModel } from "../../addons/models/scripted.js";
import { query } from "../../engine/sql/index.js";
import { relevantColumns, tableFromRecords } from "../../engine/table/index.js";
import { shops } from "./fixtures.js";

const table = await shops();
const hosted = scriptedModel([]);
const embedded = { ...hosted, provider: "embedded" };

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

test.each([
  ["What did old-town's shop sell in march?", ["Old Town", "March"]],
  ["And Town?", ["Town"]],
  ["Which harbours are northern?", ["Harbour"]],
  ["What is the total?", []],
])("%s names %j", (question, values) => {
  expect(findMentions(table, question).values.map(({ value }) => value)).toEqual(values);
});

test("of 500 columns, the model is shown the ones that the question is about", async () => {
  const filler = Object.fromEntries(Array.from({ length: 498 }, (_, i) => [`sensor_${i}`, i]));
  const wide = await tableFromRecords([
    { ...filler, RoomTemperature: 20, site: "Attic" },
    { ...filler, RoomTemperature: 9, site: "Cellar" },
  ]);
  const names = relevantColumns(wide, "How does the temperature in the attic compare with sensor 412?", 12).map(
    ({ name }) => name,
  );
  expect(names).toHaveLength(12);
  expect(names).toEqual(expect.arrayContaining(["RoomTemperature", "site", "sensor_412"]));
  expect(brief(stage4Analyst(embedded, wide), "What is the room temperature?").agent.examples.at(-1).content).toContain(
    "488 more columns",
  );
});

test("only the embedded model is sent examples, and only ones that use its tools", () => {
  const question = "How many rows are duplicated?";
  const called = (analyst) =>
    brief(analyst, question)
      .agent.examples?.flatMap((turn) => turn.tool_calls ?? [])
      .map((call) => call.function.name);
  expect(called(stage4Analyst(hosted, table))).toBeUndefined();
  expect(called(stage4Analyst(embedded, table))).toContain("column_health");
  expect(called(stage3Analyst(embedded, table))).not.toContain("column_health");
});

const crew = await tableFromRecords(["cook", "cook", "mate"].map((job, i) => ({ name: `Crew ${i}`, job })));
const { tools } = stage4Analyst(embedded, table);
const allExamples = SHAPED.flatMap(([question]) => [table, crew].flatMap((each) => examplesFor(question, each, tools)));

test("a report's examples add up, even through misspelled labels, and a list's count rows", async () => {
  const shown = (each) => JSON.stringify(examplesFor("How many are there?", each, tools));
  expect(shown(await shops({ asIs: true }))).toContain("HAVING SUM");
  expect(shown(crew)).toContain("SELECT COUNT(*) FROM data WHERE port");
  expect(shown(crew)).not.toContain("HAVING SUM");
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

test("every example's query runs, unless it is shown failing", async () => {
  const ferries = await tableFromRecords([
    { ship: "Skua", port: "Uig", weekday: "Monday", passengers: 9, cars: 2, fuel_litres: 5 },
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

test("no example names a column or a branch of a scored table", () => {
  const text = JSON.stringify(allExamples);
  for (const file of readdirSync("data").filter((name) => name.endsWith(".csv"))) {
    const [header, ...rows] = readFileSync(`data/${file}`, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split(","));
    for (const name of [...header, ...rows.map(([first]) => first)])
      expect(text).not.toMatch(new RegExp(`\\b${name}\\b`, "i"));
  }
});
