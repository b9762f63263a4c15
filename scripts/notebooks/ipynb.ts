// Reads notebooks, and writes them as Jupyter does (nbformat 4.5), so that saving in either changes few lines.
import { createHash } from "node:crypto";
import { z } from "zod";
import { readIfPresent, writeAtomically } from "../../addons/storage/files.js";
import { InputError } from "../../engine/errors.js";
import type { Bundle } from "./kernel.js";
import { KERNEL } from "./kernelspec.js";

export type Output =
  | { output_type: "stream"; name: string; text: string }
  | { output_type: "display_data"; data: Bundle; metadata: Bundle };

/** An output as the file holds it. */
type Stored = { data?: Bundle; [field: string]: unknown };

const CHART = "application/vnd.vegalite.v5+json";

const metadata = z.record(z.string(), z.unknown()).default({});

const cellSchema = z.object({
  cell_type: z.enum(["code", "markdown", "raw"]),
  id: z.string().optional(),
  source: z.union([z.string(), z.array(z.string()).transform((parts) => parts.join(""))]),
  metadata,
  attachments: z.unknown().optional(),
});

const notebookSchema = z.object({ nbformat: z.literal(4), cells: z.array(cellSchema), metadata });

export type Cell = z.infer<typeof cellSchema> & { outputs?: Output[]; execution_count?: number };
export type Notebook = z.infer<typeof notebookSchema> & { cells: Cell[] };

const LANGUAGE = {
  name: "typescript",
  file_extension: ".ts",
  mimetype: "text/typescript",
  codemirror_mode: { mode: "typescript", name: "javascript", typescript: true },
};

/** Reads a notebook's sources, leaving its old outputs behind. */
export async function readNotebook(path: string): Promise<Notebook> {
  const text = await readIfPresent(path);
  if (text === undefined) throw new InputError("no_file", `There is no notebook at ${path}.`);
  try {
    return notebookSchema.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, " ") : "it is not valid JSON.";
    throw new InputError("bad_file", `${path} is not a version 4 notebook: ${cause}`);
  }
}

export function hasTag({ metadata: { tags } }: Cell, tag: string): boolean {
  return Array.isArray(tags) && tags.includes(tag);
}

export async function writeNotebook(path: string, notebook: Notebook): Promise<void> {
  const charts = await savedCharts(path);
  const ids = new Set<string>();
  const stored = {
    cells: notebook.cells.map((cell) => storedCell(cell, uniqueId(cell, ids), charts)),
    metadata: { ...notebook.metadata, kernelspec: KERNEL, language_info: LANGUAGE },
    nbformat: 4,
    nbformat_minor: 5,
  };
  return writeAtomically(path, `${JSON.stringify(stored, sortKeys, 1)}\n`);
}

function storedCell(cell: Cell, id: string, charts: Map<string, Stored>): object {
  const { execution: _timings, ...metadata } = cell.metadata;
  const common = { ...cell, id, metadata, source: lines(cell.source) };
  if (cell.cell_type !== "code") return common;
  const outputs = (cell.outputs ?? []).map(storedOutput).map((output) => charts.get(chartKey(output)) ?? output);
  return { ...common, execution_count: cell.execution_count ?? null, outputs };
}

function storedOutput(output: Output): Stored {
  if (output.output_type === "stream") return { ...output, text: lines(output.text) };
  const data = Object.entries(output.data).map(([type, value]) => [
    type,
    /^text\/|^image\/svg/.test(type) ? lines(String(value)) : value,
  ]);
  return { ...output, data: Object.fromEntries(data) };
}

/** A chart's picture depends on the machine's fonts, so the saved one is kept until its spec or its text changes. */
async function savedCharts(path: string): Promise<Map<string, Stored>> {
  try {
    const cells: { outputs?: Stored[] }[] = JSON.parse((await readIfPresent(path)) ?? "").cells;
    const charts = cells.flatMap(({ outputs = [] }) => outputs).filter(({ data }) => data?.[CHART]);
    return new Map(charts.map((chart) => [chartKey(chart), chart]));
  } catch {
    // A file that is missing or damaged has no pictures to keep.
    return new Map();
  }
}

function chartKey({ data }: Stored): string {
  return JSON.stringify([data?.[CHART], data?.["text/plain"]], sortKeys);
}

/** A cell keeps its id. One that has none, or another's, gets one from its source: the same on every run. */
function uniqueId(cell: Cell, taken: Set<string>): string {
  let id = cell.id ?? "";
  while (!/^[\w-]{1,64}$/.test(id) || taken.has(id)) {
    id = createHash("sha256").update(`${id}${cell.source}`).digest("hex").slice(0, 8);
  }
  taken.add(id);
  return id;
}

function lines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function sortKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
