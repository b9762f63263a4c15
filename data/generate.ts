// Writes the tables and question sets: npx tsx data/generate.ts [FOLDER]
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { branchSales, toCsv } from "./generator/branch-sales.js";
import { devQuestions } from "./generator/dev.js";
import { dirtyQuestions } from "./generator/dirty.js";
import { holdoutQuestions } from "./generator/holdout.js";
import { type Draft, toJsonLines } from "./generator/questions.js";
import { readSales, type Sale } from "./generator/sales.js";
import { withTraps } from "./generator/traps.js";

const folder = process.argv[2] ?? import.meta.dirname;

function write(name: string, text: string): void {
  writeFileSync(join(folder, name), text);
  console.log(`wrote ${name}`);
}

/** Golds come from the file as written, so none can rest on a cell that the agent cannot see. */
function writeQuestions(name: string, prefix: string, table: string, ask: (sales: Sale[]) => Draft[]): void {
  const sales = readSales(readFileSync(join(folder, table), "utf8"));
  write(name, toJsonLines(prefix, table, ask(sales)));
}

mkdirSync(folder, { recursive: true });
write("branch_sales.csv", toCsv(branchSales()));
write("branch_sales_dirty.csv", toCsv(withTraps(branchSales())));
writeQuestions("dev.jsonl", "dev", "branch_sales.csv", devQuestions);
writeQuestions("holdout.jsonl", "holdout", "branch_sales.csv", holdoutQuestions);
writeQuestions("dirty_30.jsonl", "dirty", "branch_sales_dirty.csv", dirtyQuestions);
