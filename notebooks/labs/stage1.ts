// Stage 1's lab: the untrained model's first calls, run through the reader's tool.
import { readFileSync } from "node:fs";
import * as aq from "arquero";
import { aggregate, type Call } from "./aggregate.js";
import { type Case, type Lab, thrownText } from "./check.js";
import { dataFile } from "./data-file.js";

export type Aggregate = (table: aq.ColumnTable, call: Call) => number;

const sales = aq.fromCSV(readFileSync(dataFile("branch_sales.csv"), "utf8"));

/** The untrained model wrote these calls in stage 1's published run. */
export const FIRST_CALLS: { question: string; call: Call; gold: number }[] = [
  {
    question: "What were the total net sales of Kingsway?",
    call: { column: "net_sales", operation: "sum", filter: { branch: "Kingsway" } },
    gold: 1044116.23,
  },
  {
    question: "What were the total net sales of the north region?",
    call: { column: "net_sales", operation: "sum", filter: { region: "north" } },
    gold: 1439284.07,
  },
  {
    question: "How many transactions were there in March?",
    call: { column: "transactions", operation: "sum", filter: { month: 3 } },
    gold: 11929,
  },
  {
    question: "What is the median cost?",
    call: { column: "cost", operation: "median", filter: {} },
    gold: 30418.55,
  },
];

function gives(call: Call, gold: number): Case<Aggregate> {
  return {
    name: JSON.stringify(call),
    fault(tool) {
      const given = tool(sales, structuredClone(call));
      return Math.abs(given - gold) <= 0.0051 ? undefined : `It gave ${given}, and the right figure is ${gold}.`;
    },
  };
}

function refuses(call: Call, words: string, rule = 4): Case<Aggregate> {
  return {
    name: JSON.stringify(call),
    fault(tool) {
      try {
        return `It gave ${tool(sales, structuredClone(call))}, but this call should be an error (rule ${rule}).`;
      } catch (thrown) {
        const text = thrownText(thrown);
        if (text.toLowerCase().includes(words.toLowerCase())) return undefined;
        return `The error should mention "${words}" (rule ${rule}). It says: ${text}`;
      }
    },
  };
}

const transactions = (filter: Call["filter"]): Call => ({ column: "transactions", operation: "sum", filter });

const RULES: Case<Aggregate>[] = [
  gives(transactions({ branch: "MILL LANE" }), 19247),
  gives(transactions({ month: "march" }), 11929),
  gives(transactions({ month: 1 }), 11601),
  gives(transactions({ month: 12 }), 15392),
  gives(transactions({ month: "sep" }), 11959),
  gives(transactions({ branch: "quayside", month: "Feb" }), 1811),
  gives({ column: "transactions", operation: "median" }, 1537),
  gives({ column: "cost", operation: "mean" }, 35315.45),
  ...[0, 13, 2.5, "Ju", "Junk", "Marc", "ember"].map((month) => refuses(transactions({ month }), "January")),
  ...["Northeast", "nor", 1].map((region) => refuses(transactions({ region }), "South")),
  ...["Mil", "Lane"].map((branch) => refuses(transactions({ branch }), "Kingsway")),
  refuses(transactions({ shop: "Kingsway" }), "branch"),
  refuses({ column: "profit", operation: "sum" }, "net_sales"),
  refuses({ column: "cost", operation: "mode" }, "median"),
  refuses(transactions({ branch: "Canal Street", region: "South" }), "No rows", 5),
];

export const toolLab: Lab<Aggregate> = {
  measure: "Recorded calls that give the right figure",
  starter: aggregate,
  cases: FIRST_CALLS.map(({ call, gold }) => gives(call, gold)),
  rules: RULES,
};
