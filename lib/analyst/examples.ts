import type { WorkedCall } from "../agent/examples.js";
import { exampleTurns, type Message, type Tool, type WorkedExample } from "../agent/index.js";
import { type Shape, shapeOf } from "./shape.js";

/* Worked examples for small models, about an invented table that no question set uses. */

const TABLE = `CREATE TABLE data (
ship TEXT, -- 'Petrel', 'Skua', ...
port TEXT, -- 'Oban', 'Uig', ...
weekday TEXT, -- 'Monday', 'Tuesday', ...
passengers NUMERIC,
cars NUMERIC,
fuel_litres NUMERIC
)`;
const COLUMNS = "Columns: ship, port, weekday, passengers, cars, fuel_litres.";

function example(question: string, values: string, ...steps: [...WorkedCall[], string]): WorkedExample {
  const calls = steps.filter((step) => typeof step !== "string");
  return { question: `${question}\nValues: ${values || "none"}`, calls, answer: String(steps.at(-1)) };
}

const sql = (text: string, result: string): WorkedCall => ({ tool: "query_data", args: { sql: text }, result });
const absent = (name: string): WorkedCall => ({
  tool: "check_columns",
  args: { names: [name] },
  result: `No column is called ${name}. ${COLUMNS}`,
});

/** Shown for every question: reading a result, mending a query, and the ways to have no answer. */
const ALWAYS = [
  example(
    `${TABLE}\n\nHow many cars did Petrel carry on Monday?`,
    "ship = 'Petrel', weekday = 'Monday'",
    sql(
      "SELECT SUM(cars) FROM data WHERE ship = 'Petrel' AND weekday = 'Monday'",
      "Note: 1 duplicate row is left out; with it: 97.\nResult: 86",
    ),
    "86 cars.",
  ),
  example(
    "How many sailors serve on Skua?",
    "ship = 'Skua'",
    absent("sailors"),
    "I can't answer that: the table has no sailors.",
  ),
  example(
    "How much diesel is burnt on average?",
    "",
    sql("SELECT AVG(diesel) FROM data", `Error (tool_failed): No column diesel. ${COLUMNS}`),
    sql("SELECT AVG(fuel_litres) FROM data", "912.37"),
    "The average is 912.37.",
  ),
  example(
    "How many passengers did Osprey carry?",
    "",
    sql("SELECT SUM(passengers) FROM data WHERE ship = 'Osprey'", "Note: no rows matched\nResult: NULL"),
    "I can't answer that: the table has no such rows.",
  ),
  example(
    "Which port had the most cars?",
    "",
    sql(
      "SELECT port FROM data GROUP BY port ORDER BY SUM(cars) DESC LIMIT 1",
      "Note: 1 duplicate row is left out; with it: Uig.\nResult: Oban",
    ),
    "Oban.",
  ),
  example(
    "Which captain carried the most cars?",
    "",
    absent("captain"),
    "I can't answer that: the table has no captain.",
  ),
  example(
    "What did Tern carry in cars?",
    "ship = 'Tern'",
    sql("SELECT SUM(cars) FROM data", "5210\nCheck: The question is about ship = 'Tern'. Query again with it."),
    sql("SELECT SUM(cars) FROM data WHERE ship = 'Tern'", "1180"),
    "1180 cars.",
  ),
  example(
    "What is the top wind speed?",
    "",
    sql("SELECT MAX(wind_speed) FROM data", `Error (tool_failed): No column wind_speed. ${COLUMNS}`),
    "I can't answer that: the table has no wind speed.",
  ),
];

/** A small model follows the examples nearest the question, so those are chosen by the question's shape. */
const BY_SHAPE: Record<Shape, WorkedExample[]> = {
  yesOrNo: [
    example("Is the highest cars figure above 90?", "", sql("SELECT MAX(cars) > 90 FROM data", "true"), "Yes."),
    example(
      "Is there any crossing from Uig with no cars?",
      "port = 'Uig'",
      sql("SELECT COUNT(*) > 0 FROM data WHERE port = 'Uig' AND cars = 0", "false"),
      "No.",
    ),
    example(
      "Did Skua carry more passengers than Petrel?",
      "ship = 'Skua', ship = 'Petrel'",
      sql(
        "SELECT (SELECT SUM(passengers) FROM data WHERE ship = 'Skua') > (SELECT SUM(passengers) FROM data WHERE ship = 'Petrel')",
        "true",
      ),
      "Yes.",
    ),
  ],
  duplicates: [
    example(
      "How many rows are repeats?",
      "",
      { tool: "column_health", args: { column: "*" }, result: "Duplicate rows: 2." },
      "2 rows.",
    ),
  ],
  spellings: [
    example(
      "In how many ways is Oban written?",
      "port = 'Oban'",
      {
        tool: "find_values",
        args: { text: "Oban" },
        result: "port = 'Oban' in 35 rows, spelled 2 ways: 'Oban', 'OBAN'",
      },
      "2 ways.",
    ),
  ],
  share: [
    example(
      "What share of the fuel is used on Friday?",
      "weekday = 'Friday'",
      sql(
        "SELECT 100 * (SELECT SUM(fuel_litres) FROM data WHERE weekday = 'Friday') / SUM(fuel_litres) FROM data",
        "17.52",
      ),
      "17.52%.",
    ),
    example(
      "What percentage of all passengers travelled on Skua?",
      "ship = 'Skua'",
      sql("SELECT 100 * (SELECT SUM(passengers) FROM data WHERE ship = 'Skua') / SUM(passengers) FROM data", "24.8"),
      "24.8%.",
    ),
  ],
  difference: [
    example(
      "How many more cars did Skua take than Petrel?",
      "ship = 'Skua', ship = 'Petrel'",
      sql(
        "SELECT (SELECT SUM(cars) FROM data WHERE ship = 'Skua') - (SELECT SUM(cars) FROM data WHERE ship = 'Petrel')",
        "204",
      ),
      "The difference is 204.",
    ),
    example(
      "How much higher was Uig's fuel use on Friday than on Monday?",
      "port = 'Uig', weekday = 'Friday', weekday = 'Monday'",
      sql(
        "SELECT (SELECT SUM(fuel_litres) FROM data WHERE port = 'Uig' AND weekday = 'Friday') - (SELECT SUM(fuel_litres) FROM data WHERE port = 'Uig' AND weekday = 'Monday')",
        "310.5",
      ),
      "The difference is 310.5.",
    ),
  ],
  ratio: [
    example(
      "Which ship uses the least fuel per passenger?",
      "",
      sql("SELECT ship FROM data GROUP BY ship ORDER BY SUM(fuel_litres) / SUM(passengers) ASC LIMIT 1", "Skua"),
      "Skua.",
    ),
    example(
      "How many passengers per car are there at Oban?",
      "port = 'Oban'",
      sql("SELECT SUM(passengers) / SUM(cars) FROM data WHERE port = 'Oban'", "3.412"),
      "3.412 passengers per car.",
    ),
  ],
  faults: [
    example(
      "How many cars figures are missing?",
      "",
      sql("SELECT COUNT(*) FROM data WHERE cars IS NULL", "2"),
      "2 rows.",
    ),
    example(
      "Which ship has a negative fuel figure?",
      "",
      sql("SELECT DISTINCT ship FROM data WHERE fuel_litres < 0", "Gannet"),
      "Gannet.",
    ),
  ],
  list: [
    example(
      "List the 3 highest cars figures.",
      "",
      sql("SELECT cars FROM data ORDER BY cars DESC LIMIT 3", "97, 95, 95"),
      "97, 95, 95.",
    ),
    example(
      "What are the two most common ports?",
      "",
      sql("SELECT port FROM data GROUP BY port ORDER BY COUNT(*) DESC LIMIT 2", "Oban, Uig"),
      "Oban, Uig.",
    ),
    example(
      "Which ships sail from Uig?",
      "port = 'Uig'",
      sql("SELECT DISTINCT ship FROM data WHERE port = 'Uig'", "Gannet, Tern"),
      "Gannet, Tern.",
    ),
  ],
  count: [
    example(
      "How many ships used over 30,000 litres in total?",
      "",
      sql("SELECT COUNT(*) FROM (SELECT ship FROM data GROUP BY ship HAVING SUM(fuel_litres) > 30000)", "2"),
      "2 ships.",
    ),
    example(
      "How many ships sail from Oban?",
      "port = 'Oban'",
      sql("SELECT COUNT(DISTINCT ship) FROM data WHERE port = 'Oban'", "3"),
      "3 ships.",
    ),
    example(
      "How many travellers went through Uig on Monday and Friday together?",
      "port = 'Uig', weekday = 'Monday', weekday = 'Friday'",
      sql("SELECT SUM(passengers) FROM data WHERE port = 'Uig' AND weekday IN ('Monday', 'Friday')", "4630"),
      "4630 passengers.",
    ),
  ],
  extreme: [
    example(
      "What is the most common port?",
      "",
      sql("SELECT port FROM data GROUP BY port ORDER BY COUNT(*) DESC LIMIT 1", "Oban"),
      "Oban.",
    ),
    example("What is the highest cars figure?", "", sql("SELECT MAX(cars) FROM data", "97"), "The highest is 97."),
    example(
      "On which weekday did Skua carry the fewest passengers?",
      "ship = 'Skua'",
      sql(
        "SELECT weekday FROM data WHERE ship = 'Skua' GROUP BY weekday ORDER BY SUM(passengers) ASC LIMIT 1",
        "Tuesday",
      ),
      "Tuesday.",
    ),
  ],
  other: [
    example(
      "Which port does Gannet use?",
      "ship = 'Gannet'",
      sql("SELECT DISTINCT port FROM data WHERE ship = 'Gannet'", "Uig"),
      "Uig.",
    ),
    example("What is the median of cars?", "", sql("SELECT MEDIAN(cars) FROM data", "41"), "The median is 41."),
    example(
      "How much fuel did the Oban boats burn?",
      "port = 'Oban'",
      sql("SELECT SUM(fuel_litres) FROM data WHERE port = 'Oban'", "35630.5"),
      "The total is 35630.5.",
    ),
  ],
};

/** The examples for a question, leaving out any that call a tool the agent lacks. */
export function examplesFor(question: string, tools: Tool[]): Message[] {
  const isUsable = ({ calls = [] }: WorkedExample): boolean =>
    calls.every((call) => tools.some(({ name }) => name === call.tool));
  const shaped = BY_SHAPE[shapeOf(question)].filter(isUsable);
  return exampleTurns([...ALWAYS.filter(isUsable), ...(shaped.length > 0 ? shaped : BY_SHAPE.other)]);
}
