// The invented table that every worked example is about. No question set uses it.
import type { WorkedCall, WorkedExample } from "../../../lib/examples.js";

export const TABLE = `CREATE TABLE data (
ship TEXT, -- 'Petrel', 'Skua', ...
port TEXT, -- 'Oban', 'Uig', ...
weekday TEXT, -- 'Monday', 'Tuesday', ...
passengers NUMERIC,
cars NUMERIC,
fuel_litres NUMERIC
)`;
export const COLUMNS = "Columns: ship, port, weekday, passengers, cars, fuel_litres.";

export function example(question: string, values: string, ...steps: [...WorkedCall[], string]): WorkedExample {
  const calls = steps.filter((step) => typeof step !== "string");
  return { question: `${question}\nValues: ${values || "none"}`, calls, answer: String(steps.at(-1)) };
}

export const sql = (text: string, result: string): WorkedCall => ({ tool: "query_data", args: { sql: text }, result });
export const absent = (name: string): WorkedCall => ({
  tool: "check_columns",
  args: { names: [name] },
  result: `No column is called ${name}. ${COLUMNS}`,
});
