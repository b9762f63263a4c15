// The few-shot examples of the lesson on training. They are about an invented ferry company, so that they give away no answer to a scored question.
import type { WorkedExample } from "../../dist/index.js";

type WorkedCall = NonNullable<WorkedExample["calls"]>[number];

const FERRIES = `CREATE TABLE data (
ship TEXT, -- 'Petrel', 'Skua', ...
port TEXT, -- 'Oban', 'Uig', ...
weekday TEXT, -- 'Monday', 'Tuesday', ...
passengers NUMERIC,
cars NUMERIC,
fuel NUMERIC
)`;
const COLUMNS = "Columns: ship, port, weekday, passengers, cars, fuel.";

function example(question: string, values: string, ...steps: [...WorkedCall[], string]): WorkedExample {
  const calls = steps.filter((step) => typeof step !== "string");
  return {
    question: values ? `${question}\nValues: ${values}` : question,
    calls,
    answer: `Final answer: ${steps.at(-1)}`,
  };
}

function sql(text: string, result: string): WorkedCall {
  return { tool: "query_data", args: { sql: text }, result };
}

function absent(name: string): WorkedCall {
  return { tool: "check_columns", args: { names: [name] }, result: `No column is called ${name}. ${COLUMNS}` };
}

/** How to read a result, correct a query, and decline. */
const TOOL_USE: WorkedExample[] = [
  example(
    `${FERRIES}\n\nHow many cars did Petrel carry on Monday?`,
    "ship = 'Petrel', weekday = 'Monday'",
    sql(
      "SELECT SUM(cars) FROM data WHERE ship = 'Petrel' AND weekday = 'Monday'",
      "Note: 1 duplicate row (rowid 7) is left out; with it: 97.\nResult: 86",
    ),
    "86",
  ),
  example("How many sailors serve on Skua?", "ship = 'Skua'", absent("sailors"), "cannot answer"),
  example(
    "How much diesel is burnt on average?",
    "",
    sql("SELECT AVG(diesel) FROM data", `Error (tool_failed): No column diesel. ${COLUMNS}`),
    sql("SELECT AVG(fuel) FROM data", "9.37"),
    "9.37",
  ),
  example(
    "How many passengers did Osprey carry?",
    "",
    sql("SELECT SUM(passengers) FROM data WHERE ship = 'Osprey'", "Note: no rows matched\nResult: NULL"),
    "cannot answer",
  ),
  example(
    "What is the top wind speed?",
    "",
    sql("SELECT MAX(wind_speed) FROM data", `Error (tool_failed): No column wind_speed. ${COLUMNS}`),
    "cannot answer",
  ),
];

const DUPLICATES = example(
  "How many rows are repeats?",
  "",
  { tool: "column_health", args: { column: "*" }, result: "Duplicate rows: 2." },
  "2",
);
const SPELLINGS = example(
  "In how many ways is Oban written?",
  "port = 'Oban'",
  { tool: "find_values", args: { text: "Oban" }, result: "port = 'Oban' in 35 rows, spelled 2 ways: 'Oban', 'OBAN'" },
  "2",
);

/** One example for each common kind of question. A small model follows the last ones most, so the commonest come last. */
export const EXAMPLES: WorkedExample[] = [
  ...TOOL_USE,
  DUPLICATES,
  SPELLINGS,
  example(
    "Is there any crossing from Uig with under 5 cars?",
    "port = 'Uig'",
    sql("SELECT COUNT(*) > 0 FROM data WHERE port = 'Uig' AND cars < 5", "false"),
    "no",
  ),
  example(
    "How many more cars did Skua take than Petrel?",
    "ship = 'Skua', ship = 'Petrel'",
    sql(
      "SELECT (SELECT SUM(cars) FROM data WHERE ship = 'Skua') - (SELECT SUM(cars) FROM data WHERE ship = 'Petrel')",
      "204",
    ),
    "204",
  ),
  example(
    "What share of the fuel does Skua use?",
    "ship = 'Skua'",
    sql("SELECT 100 * (SELECT SUM(fuel) FROM data WHERE ship = 'Skua') / SUM(fuel) FROM data", "24.8"),
    "24.8",
  ),
  example(
    "List the 3 lowest cars figures.",
    "",
    sql("SELECT cars FROM data ORDER BY cars ASC LIMIT 3", "0, 2, 2"),
    "table",
  ),
  example(
    "How many crossings did each ship make?",
    "",
    sql("SELECT ship, COUNT(*) FROM data GROUP BY ship", "ship | COUNT(*)\nPetrel | 31\nSkua | 28"),
    "table",
  ),
  example(
    "Which port had the most cars?",
    "",
    sql("SELECT port FROM data GROUP BY port ORDER BY SUM(cars) DESC LIMIT 1", "Oban"),
    "Oban",
  ),
  example("What is the total fuel over the whole season?", "", sql("SELECT SUM(fuel) FROM data", "356.5"), "356.5"),
];
