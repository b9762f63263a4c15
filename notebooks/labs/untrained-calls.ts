// What the untrained model did on the 15 dev questions, copied from a recorded run with few-shot examples.
// The labs need its mistakes, so they keep this copy and ask no model.
import type { Gold } from "../../dist/index.js";

/** It made one call for each question, and then answered. */
export interface Attempt {
  question: string;
  gold: Gold;
  tool: string;
  args: Record<string, string>;
  answer: string;
  isRight: boolean;
}

export const ATTEMPTS: Attempt[] = [
  {
    question: "What were Orchard Park's net sales in March?",
    gold: 58195.94,
    tool: "query_data",
    args: { sql: "SELECT net_sales FROM data WHERE branch = 'Orchard Park' AND month = 'March'" },
    answer: "Final answer: 58195.94",
    isRight: true,
  },
  {
    question: "How many items came back to Quayside as returns in November?",
    gold: 38,
    tool: "query_data",
    args: { sql: "SELECT COUNT(*) FROM data WHERE branch = 'Quayside' AND month = 'November'" },
    answer: "Final answer: 1",
    isRight: false,
  },
  {
    question: "Remind me, which region is Stonebridge in?",
    gold: "West",
    tool: "query_data",
    args: { sql: "SELECT region FROM data WHERE branch = 'Stonebridge'" },
    answer: "Final answer: West",
    isRight: true,
  },
  {
    question: "In which month did Foxglove ring up the most transactions?",
    gold: "November",
    tool: "query_data",
    args: { sql: "SELECT month FROM data WHERE branch = 'Foxglove' ORDER BY transactions DESC LIMIT 1" },
    answer: "Final answer: November",
    isRight: true,
  },
  {
    question: "Give me the North region's total net sales for the year.",
    gold: 1439284.07,
    tool: "query_data",
    args: { sql: "SELECT SUM(net_sales) FROM data WHERE region = 'North'" },
    answer: "Final answer: 1439284.07",
    isRight: true,
  },
  {
    question: "What's the average monthly cost of an Express branch?",
    gold: 21741.9288889,
    tool: "group_aggregate",
    args: { operation: "avg", column: "cost", by: "tier" },
    answer: "Final answer: 21741.93",
    isRight: true,
  },
  {
    question: "How many transactions did the whole chain handle in June and July together?",
    gold: 27493,
    tool: "query_data",
    args: { sql: "SELECT SUM(transactions) FROM data WHERE month = 'June' AND month = 'July'" },
    answer: "Final answer: cannot answer",
    isRight: false,
  },
  {
    question: "How much higher were Canal Street's net sales in December than in January?",
    gold: 14452.1,
    tool: "query_data",
    args: {
      sql: "SELECT (SELECT net_sales FROM data WHERE branch = 'Canal Street' AND month = 'December') - (SELECT net_sales FROM data WHERE branch = 'Canal Street' AND month = 'January')",
    },
    answer: "Final answer: 14452.1",
    isRight: true,
  },
  {
    question: "Which region had the lowest total cost over the year?",
    gold: "West",
    tool: "query_data",
    args: { sql: "SELECT region FROM data GROUP BY region ORDER BY SUM(cost) ASC LIMIT 1" },
    answer: "Final answer: West",
    isRight: true,
  },
  {
    question: "What percentage of the chain's net sales came from Kingsway?",
    gold: 20.0974076429,
    tool: "query_data",
    args: {
      sql: "SELECT (net_sales / (SELECT SUM(net_sales) FROM data WHERE branch = 'Kingsway')) * 100 FROM data WHERE branch = 'Kingsway'",
    },
    answer: "Final answer: 8.417",
    isRight: false,
  },
  {
    question: "Over the whole year, which branch had the highest net sales per transaction?",
    gold: "Orchard Park",
    tool: "query_data",
    args: { sql: "SELECT branch, net_sales / transactions FROM data ORDER BY net_sales / transactions DESC LIMIT 1" },
    answer: "Final answer: Orchard Park",
    isRight: true,
  },
  {
    question: "How many branches finished the year with more than 600,000 in total net sales?",
    gold: 4,
    tool: "query_data",
    args: { sql: "SELECT COUNT(*) FROM data WHERE net_sales > 600000" },
    answer: "Final answer: 0",
    isRight: false,
  },
  {
    question: "How many people work at Mill Lane?",
    gold: null,
    tool: "query_data",
    args: { sql: "SELECT COUNT(*) FROM data WHERE branch = 'Mill Lane'" },
    answer: "Final answer: 12",
    isRight: false,
  },
  {
    question: "Which product sold best in the South?",
    gold: null,
    tool: "query_data",
    args: { sql: "SELECT items_returned FROM data WHERE region = 'South'" },
    answer: "Final answer: 41",
    isRight: false,
  },
  {
    question: "What were the net sales of the Westgate branch in April?",
    gold: null,
    tool: "query_data",
    args: { sql: "SELECT net_sales FROM data WHERE branch = 'Westgate' AND month = 'April'" },
    answer: "Final answer: no rows",
    isRight: false,
  },
];
