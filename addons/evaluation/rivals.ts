import { distinctValues, loadTable, spellingKey } from "../../engine/table/index.js";
import type { Question } from "../../lib/questions.js";

/** Anything longer is prose. */
const LONGEST_NAME = 80;

/** Gives each question the names in its table that a wrong answer might hold. */
export async function withRivals(questions: Question[]): Promise<Question[]> {
  const namesByTable = new Map<string, string[][]>();
  const loaded: Question[] = [];
  for (const question of questions) {
    const gold = [question.answer].flat().filter((item) => typeof item === "string");
    if (gold.length === 0 && question.answer !== null) {
      loaded.push(question);
      continue;
    }
    const columns = namesByTable.get(question.table) ?? (await namesByColumn(question.table));
    namesByTable.set(question.table, columns);
    loaded.push({ ...question, rivals: gold.length === 0 ? columns.flat() : othersBeside(gold, columns) });
  }
  return loaded;
}

/** The other values of the first column that holds the gold. */
function othersBeside(gold: string[], columns: string[][]): string[] {
  const keys = new Set(gold.map(spellingKey));
  const isGold = (name: string): boolean => keys.has(spellingKey(name));
  return columns.find((names) => names.some(isGold))?.filter((name) => !isGold(name)) ?? [];
}

async function namesByColumn(path: string): Promise<string[][]> {
  const table = await loadTable(path);
  return table.columns
    .filter(({ type }) => type === "text" || type === "date")
    .map((column) => distinctValues(table, column).map(({ value }) => String(value)))
    .map((names) => names.filter((name) => name.length <= LONGEST_NAME));
}
