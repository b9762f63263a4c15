import { absent, COLUMNS, example, sql, TABLE } from "./ferries.js";

/** Shown for every question: reading a result, mending a query, and the ways to have no answer. */
export const ALWAYS = [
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
