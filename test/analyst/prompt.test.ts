import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { brief } from "../../addons/analyst/stages.js";
import { valuesIn } from "../../engine/table/index.js";
import { FULL_COACH, query, scriptedModel, stage3Analyst, stage4Analyst, tableFromRecords } from "../../index.js";
import { shops } from "./fixtures.js";

const table = await shops();
const EXAMPLES = [...ALWAYS, ...DATE_EXAMPLES];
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

describe("few-shot examples", () => {
  test("go to the embedded model, or to any that is coached, and only if it has their tools", () => {
    const shown = (analyst) => toolsShown(brief(analyst, "How many rows?"));
    expect(shown(stage4Analyst(hosted, table))).toBeUndefined();
    expect(shown(stage4Analyst(hosted, table, FULL_COACH))).toContain("column_health");
    expect(shown(stage4Analyst(embedded, table, false))).toContain("column_health");
    expect(shown(stage3Analyst(embedded, table))).not.toContain("column_health");
  });

  test("and the summary are the same for every question, so the model reads them once", () => {
    const [first, second] = ["Is any cost above 9?", "List the top 3 shops."].map(
      (question) => brief(stage4Analyst(embedded, table), question).agent,
    );
    expect([first.instructions, first.examples]).toEqual([second.instructions, second.examples]);
  });

  test("have queries that run, unless one is shown failing", async () => {
    const ferries = await tableFromRecords([
      { sailed: "2019-01-04", ship: "Skua", port: "Uig", weekday: "Monday", passengers: 9, cars: 2, fuel: 5 },
    ]);
    for (const { args, result } of EXAMPLES.flatMap(({ calls }) => calls).filter(({ tool }) => tool === "query_data")) {
      const ran = await query(ferries, args.sql).then(
        () => true,
        () => false,
      );
      expect([args.sql, ran]).toEqual([args.sql, !result.startsWith("Error")]);
    }
  });

  test("name no column or first value of a scored table, but for the word month", () => {
    const text = EXAMPLES.flatMap(({ question, calls }) => [
      question,
      ...calls.flatMap(({ args, result }) => [...Object.values(args), result]),
    ]).join("\n");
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
    { "Length (m)": 7, owner: "Quay Marine" },
    { "Length (m)": 9, owner: "Nobody" },
  ]);
  const { agent, prompt } = brief(stage4Analyst(embedded, boats), "How long is the boat of quay marine?");
  expect(agent.examples.at(-1).content).toContain("Length_m NUMERIC");
  expect(prompt).toContain("owner = 'Quay Marine'");
  expect((await query(boats, "SELECT MAX(Length_m) FROM data")).rows).toEqual([[9]]);
});
