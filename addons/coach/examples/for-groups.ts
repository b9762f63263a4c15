import { example, sql, type WorkedExample } from "../../../lib/examples.js";

/** For questions whose answer is a table, and for months in a date column. */
export const FOR_GROUPS = {
  breakdown: [
    example(
      "For Skua only, break down the fuel by port.",
      "ship = 'Skua'",
      sql(
        "SELECT port, SUM(fuel) FROM data WHERE ship = 'Skua' GROUP BY port",
        "port | SUM(fuel)\nOban | 3563\nUig | 2120",
      ),
      "table",
    ),
    example(
      "How many crossings did each ship make?",
      "",
      sql("SELECT ship, COUNT(*) FROM data GROUP BY ship", "ship | COUNT(*)\nPetrel | 31\nSkua | 28"),
      "table",
    ),
    example(
      "Average cars per weekday",
      "",
      sql("SELECT weekday, AVG(cars) FROM data GROUP BY weekday", "weekday | AVG(cars)\nMonday | 44\nTuesday | 38"),
      "table",
    ),
  ],
  comparison: [
    example(
      "Compare the total cars of Tern and Skua.",
      "ship = 'Tern', ship = 'Skua'",
      sql(
        "SELECT ship, SUM(cars) FROM data WHERE ship IN ('Tern', 'Skua') GROUP BY ship",
        "ship | SUM(cars)\nTern | 410\nSkua | 385",
      ),
      "table",
    ),
    example(
      "Average passengers, Oban versus Uig",
      "port = 'Oban', port = 'Uig'",
      sql(
        "SELECT port, AVG(passengers) FROM data WHERE port IN ('Oban', 'Uig') GROUP BY port",
        "port | AVG(passengers)\nOban | 62\nUig | 57",
      ),
      "table",
    ),
  ],
  shares: [
    example(
      "What percentage of crossings does each ship make?",
      "",
      sql(
        "SELECT ship, 100 * COUNT(*) / (SELECT COUNT(*) FROM data) AS percent FROM data GROUP BY ship",
        "ship | percent\nTern | 55\nSkua | 45",
      ),
      "table",
    ),
    example(
      "Give each port's share of the cars.",
      "",
      sql(
        "SELECT port, 100 * SUM(cars) / (SELECT SUM(cars) FROM data) AS percent FROM data GROUP BY port",
        "port | percent\nOban | 60\nUig | 40",
      ),
      "table",
    ),
  ],
  ranking: [
    example(
      "List the two ports with the most crossings, with their counts.",
      "",
      sql(
        "SELECT port, COUNT(*) FROM data GROUP BY port ORDER BY 2 DESC LIMIT 2",
        "port | COUNT(*)\nOban | 35\nUig | 21",
      ),
      "table",
    ),
    example(
      "Show the 2 weekdays with the least total fuel, with their totals.",
      "",
      sql(
        "SELECT weekday, SUM(fuel) FROM data GROUP BY weekday ORDER BY 2 ASC LIMIT 2",
        "weekday | SUM(fuel)\nSunday | 310\nMonday | 425",
      ),
      "table",
    ),
    example(
      "What are the top 2 ships by total cars, and how many did each carry?",
      "",
      sql(
        "SELECT ship, SUM(cars) FROM data GROUP BY ship ORDER BY 2 DESC LIMIT 2",
        "ship | SUM(cars)\nTern | 410\nSkua | 385",
      ),
      "table",
    ),
  ],
  byMonth: [
    example(
      "How many crossings were there each month?",
      "",
      sql(
        "SELECT strftime('%Y-%m', sailed) AS month, COUNT(*) FROM data GROUP BY month",
        "month | COUNT(*)\n2019-06 | 31\n2019-07 | 28",
      ),
      "table",
    ),
    example(
      "Show Tern's monthly cars.",
      "ship = 'Tern'",
      sql(
        "SELECT strftime('%Y-%m', sailed) AS month, SUM(cars) FROM data WHERE ship = 'Tern' GROUP BY month",
        "month | SUM(cars)\n2019-06 | 41\n2019-07 | 85",
      ),
      "table",
    ),
  ],
  someMonths: [
    example(
      "How many crossings were there in May versus August?",
      "",
      sql(
        "SELECT strftime('%Y-%m', sailed) AS month, COUNT(*) FROM data WHERE strftime('%m', sailed) IN ('05', '08') GROUP BY month",
        "month | COUNT(*)\n2019-05 | 31\n2019-08 | 28",
      ),
      "table",
    ),
    example(
      "Compare the total cars in April and July.",
      "",
      sql(
        "SELECT strftime('%Y-%m', sailed) AS month, SUM(cars) FROM data WHERE strftime('%m', sailed) IN ('04', '07') GROUP BY month",
        "month | SUM(cars)\n2019-04 | 410\n2019-07 | 385",
      ),
      "table",
    ),
  ],
  oneMonth: [
    example(
      "How many crossings were there in April 2019?",
      "",
      sql("SELECT COUNT(*) FROM data WHERE strftime('%Y-%m', sailed) = '2019-04'", "31"),
      "31",
    ),
    example(
      "What was the total of cars in June?",
      "",
      sql("SELECT SUM(cars) FROM data WHERE strftime('%m', sailed) = '06'", "463"),
      "463",
    ),
  ],
} satisfies Record<string, WorkedExample[]>;
