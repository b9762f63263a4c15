import { describe, expect, test } from "vitest";
import { valuesIn } from "../../engine/table/index.js";
import { query, scriptedModel, stage4Analyst, tableFromRecords, toolSchema } from "../../index.js";
import { prepare } from "../../lib/run.js";
import { shops } from "./fixtures.js";

const table = await shops();
const hosted = scriptedModel([]);
const embedded = { ...hosted, provider: "embedded" };
const summaryOf = (each, question = "How many?") =>
  prepare(stage4Analyst(hosted, each), question).agent.examples[0].content;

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
  const summary = summaryOf(wide, "How does the temperature in the attic compare with sensor 412?");
  for (const text of ["RoomTemperature", "site", "sensor_412", "464 more columns"]) expect(summary).toContain(text);
});

test("every model gets the same prompt and tools, and the instructions hold nothing of the table", async () => {
  const request = (model, each) => {
    const { agent, run } = prepare(stage4Analyst(model, each), "What did Harbour sell?");
    return [agent.instructions, agent.tools.map(toolSchema), agent.examples, run.messages];
  };
  expect(request(embedded, table)).toEqual(request(hosted, table));
  const other = await tableFromRecords([{ pet: "Cat" }]);
  expect(request(hosted, other).slice(0, 2)).toEqual(request(hosted, table).slice(0, 2));
});

describe("the summary", () => {
  const upTo = (count, make) => Array.from({ length: count }, (_, index) => make(index));

  test.each([
    [["2025-03-09", "2024-12-01", "2025-01-02"], "x DATE, -- 2024-12-01 to 2025-03-09"],
    [["2025-03-09 14:30", "2025-03-08 09:00"], "x TIMESTAMP, -- 2025-03-08 to 2025-03-09"],
    [upTo(20, (index) => `${1.5 * index}%`), "x NUMERIC, -- percent, 0 to 28.5"],
    [upTo(20, (index) => index / 40), "x NUMERIC, -- 0 to 0.475"],
    [upTo(20, (index) => `£${7 * index + 0.5}`), "x NUMERIC, -- £"],
    [upTo(20, (index) => `${7 * index + 3} kg`), "x NUMERIC, -- kg"],
    [upTo(20, (index) => 7 * index), "x NUMERIC,"],
    [[3, 1, 2, 5, 4], "x NUMERIC, -- 1 to 5"],
    [[10, 2, 2], "x NUMERIC, -- 2, 10"],
    [["Uig", "O'Hare", "Uig", "Oban"], "x TEXT, -- 'Uig', 'O''Hare', 'Oban'"],
    [upTo(13, (index) => `Pier ${index}`), "x TEXT, -- 'Pier 0', ..."],
  ])("describes %j", async (cells, line) => {
    const each = await tableFromRecords(cells.map((x, id) => ({ id, x })));
    expect(summaryOf(each).split("\n")[2]).toBe(line);
  });

  test("says how duplicates were treated", async () => {
    expect(summaryOf(await shops())).toContain("Duplicate rows are included in every query.");
    expect(summaryOf(await shops({ dropDuplicates: true }))).toContain("Duplicate rows are left out");
  });
});

test("the user's own examples follow the summary", () => {
  const examples = [{ question: "Hello?", answer: "Hello." }];
  const { agent } = prepare({ ...stage4Analyst(hosted, table), examples }, "How much?");
  expect(agent.examples.map(({ content }) => content)).toEqual([summaryOf(table), "Hello?", "Hello."]);
});

test.each([hosted, embedded])("the user's own instructions reach a $provider model", (model) => {
  const { agent } = prepare({ ...stage4Analyst(model, table), instructions: "Costs are in yen." }, "How much?");
  expect(JSON.stringify([agent.instructions, agent.examples])).toContain("Costs are in yen.");
});

test("a header that needs quotes is shown by a plain name, which a query may use", async () => {
  const boats = await tableFromRecords([
    { "Length (m)": 7, owner: "Quay Marine Ltd" },
    { "Length (m)": 9, owner: "Nobody" },
  ]);
  const { agent, run } = prepare(stage4Analyst(embedded, boats), "How long is the boat of Quay Marine Ltd?");
  expect(agent.examples.at(-1).content).toContain("Length_m NUMERIC");
  expect(run.messages[0].content).toContain("owner = 'Quay Marine Ltd'");
  expect((await query(boats, "SELECT MAX(Length_m) FROM data")).rows).toEqual([[9]]);
});

test("a query may leave out a header's currency sign, unless only that tells two columns apart", async () => {
  const prices = await tableFromRecords([{ "Amount Paid (£)": 7, "Fee (£)": 1, "Fee (€)": 2 }]);
  expect((await query(prices, "SELECT SUM(Amount_Paid) FROM data")).rows).toEqual([[7]]);
  await expect(query(prices, "SELECT SUM(Fee) FROM data")).rejects.toThrow(/could be "Fee \(£\)" or "Fee \(€\)"/);
});
