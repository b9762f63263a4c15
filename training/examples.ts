// Reads the examples, whose format is in examples/README.md.

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import Papa from "papaparse";
import { loadDatabase } from "../engine/sql/duckdb/open.js";
import { loadTable, type Table } from "../engine/table/index.js";

const EXAMPLES = join(import.meta.dirname, "examples");

export interface Example {
  kind: string;
  question: string;
  /** As written, with their marks. */
  calls: string[];
  /** The text after "Final answer:", where the last result does not give it. */
  answer?: string;
}

/** Examples that see the same table. */
export interface Section {
  name: string;
  table: Table;
  examples: Example[];
}

/** Validation files are never trained on. */
export function exampleFiles(use: "training" | "validation"): string[] {
  return readdirSync(EXAMPLES)
    .filter((name) => /\.(tsv|json)$/.test(name) && name.startsWith("validation_") === (use === "validation"))
    .sort()
    .map((name) => join(EXAMPLES, name));
}

export async function readSections(path: string): Promise<Section[]> {
  const sections: Section[] = [];
  for (const text of readFileSync(path, "utf8").split(/^@/m).slice(1)) {
    const [changes = "", ...lines] = text.trimEnd().split("\n");
    const table = await changedTable(path.replace(/tsv$/, "csv"), changes.split("\t"));
    const name = `${basename(path, ".tsv")}:${sections.length + 1}`;
    sections.push({ name, table, examples: lines.filter((line) => line.trim()).map(readExample) });
  }
  return sections;
}

function readExample(line: string): Example {
  const [kind = "", question = "", ...calls] = line.trim().split("\t");
  const answer = calls.at(-1)?.startsWith("= ") ? calls.pop()?.slice(2) : undefined;
  return { kind, question, calls, answer: ["absent", "unknown"].includes(kind) ? "cannot answer" : answer };
}

/** The changed table is written to a file, so that the real reader cleans it. */
async function changedTable(path: string, changes: string[]): Promise<Table> {
  const listed = (word: string): string[] =>
    changes.flatMap((change) => (change.startsWith(`${word} `) ? change.slice(word.length + 1).split(/, */) : []));
  const pairs = (word: string): string[][] => listed(word).map((pair) => pair.split("="));
  const [header = [], ...rows] = Papa.parse<string[]>(readFileSync(path, "utf8").trim()).data;
  const stray = [...listed("drop"), ...pairs("rename").map(([name = ""]) => name)].find(
    (name) => !header.includes(name),
  );
  if (stray !== undefined) throw new Error(`${path} has no header ${stray}.`);

  const renamed = header.map((name) => Object.fromEntries(pairs("rename"))[name] ?? name);
  const kept = [renamed, ...rows].map((row) => row.filter((_, at) => !listed("drop").includes(header[at] ?? "")));
  const copy = join(mkdtempSync(join(tmpdir(), "plainloop-")), basename(path));
  writeFileSync(copy, Papa.unparse(kept));
  const tables = Object.fromEntries(pairs("join").map(([name, file = ""]) => [name, join(dirname(path), file)]));
  const load = pairs("join").length > 0 ? loadDatabase : loadTable;
  const table = await load(copy, { tables, dropDuplicates: changes.includes("dedupe") });
  rmSync(dirname(copy), { recursive: true });
  return table;
}
