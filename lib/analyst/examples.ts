import { exampleTurns, type Message, type WorkedExample } from "../agent/index.js";

/* Worked examples for small models, about an invented table that no question set uses. */

const TABLE = `The table data has 140 rows and these columns:
ship (text): 'Petrel', 'Skua', 'Gannet', ...
port (text): 'Oban', 'Uig', 'Ullapool', ...
weekday (text): 'Monday', 'Tuesday', 'Wednesday', ...
passengers (number)
cars (number)
fuel_litres (number)`;

function queried(question: string, sql: string, result: string, answer: string): WorkedExample {
  return { question, calls: [{ tool: "query_data", args: { sql }, result }], answer };
}

function unrecorded(question: string, name: string): WorkedExample {
  const result = `No column is called ${name}. Columns: ship, port, weekday, passengers, cars, fuel_litres.`;
  const calls = [{ tool: "check_columns", args: { names: [name] }, result }];
  return { question, calls, answer: `I can't answer that: the table has no ${name}.` };
}

const BASIC: WorkedExample[] = [
  queried(
    `${TABLE}\n\nHow many cars did Petrel carry on Monday?\nValues: ship = 'Petrel', weekday = 'Monday'`,
    "SELECT SUM(cars) FROM data WHERE ship = 'Petrel' AND weekday = 'Monday'",
    "86",
    "86 cars.",
  ),
  unrecorded("How many sailors serve on Skua?\nValues: ship = 'Skua'", "sailors"),
  queried(
    "Which port had the most passengers?",
    "SELECT port FROM data GROUP BY port ORDER BY SUM(passengers) DESC LIMIT 1",
    "Oban",
    "Oban.",
  ),
  queried(
    "How much diesel is burnt on average?",
    "SELECT AVG(fuel_litres) FROM data",
    "912.37",
    "The average is 912.37.",
  ),
  queried(
    "Which port does Gannet use?\nValues: ship = 'Gannet'",
    "SELECT DISTINCT port FROM data WHERE ship = 'Gannet'",
    "Uig",
    "Uig.",
  ),
  queried(
    "How many more cars did Skua take than Petrel?\nValues: ship = 'Skua', ship = 'Petrel'",
    "SELECT SUM(cars) FILTER (WHERE ship = 'Skua') - SUM(cars) FILTER (WHERE ship = 'Petrel') FROM data",
    "204",
    "204 more.",
  ),
  queried(
    "How many passengers did Osprey carry?",
    "SELECT SUM(passengers) FROM data WHERE ship = 'Osprey'",
    "NULL\nNote: no rows matched.",
    "I can't answer that: the table has no such rows.",
  ),
  queried(
    "What share of the fuel is used on Friday?\nValues: weekday = 'Friday'",
    "SELECT 100 * SUM(fuel_litres) FILTER (WHERE weekday = 'Friday') / SUM(fuel_litres) FROM data",
    "17.52",
    "17.52%.",
  ),
  queried(
    "How many ships sail from Oban?\nValues: port = 'Oban'",
    "SELECT COUNT(DISTINCT ship) FROM data WHERE port = 'Oban'",
    "3",
    "3 ships.",
  ),
  unrecorded("Which captain carried the most cars?", "captain"),
  queried(
    "Which ship uses the least fuel per passenger?",
    "SELECT ship FROM data GROUP BY ship ORDER BY SUM(fuel_litres) / SUM(passengers) ASC LIMIT 1",
    "Skua",
    "Skua.",
  ),
  queried("In how many rows is the cars figure blank?", "SELECT COUNT(*) FROM data WHERE cars IS NULL", "2", "2 rows."),
  queried(
    "How many travellers went through Uig?\nValues: port = 'Uig'",
    "SELECT SUM(passengers) FROM data WHERE port = 'Uig'",
    "15630",
    "The total is 15630.",
  ),
];

export function workedExamples(): Message[] {
  return exampleTurns(BASIC);
}
