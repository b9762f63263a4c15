import { dirname } from "node:path";
import { type Cell, type Output, readNotebook, writeNotebook } from "./ipynb.js";
import { type Published, startKernel } from "./kernel.js";

export interface Progress {
  /** Counts code cells from 1, like the number beside a cell after "Run All". */
  cell: number;
  cells: number;
  /** The text of the cell's progress bar, if it shows one. */
  detail?: string;
}

export interface RunOptions {
  /** Where the executed notebook goes. By default, over the original. */
  saveAs?: string;
  env?: NodeJS.ProcessEnv;
  onProgress?(progress: Progress): void;
}

/** A cell threw, failed to compile, wrote to stderr or killed the kernel. The message is what it reported. */
export class CellError extends Error {
  override name = "CellError";

  constructor(
    readonly cell: number,
    readonly source: string,
    message: string,
  ) {
    super(message);
  }
}

/** Executes a notebook in a fresh kernel. Nothing is written unless every cell succeeds. */
export async function runNotebook(path: string, options: RunOptions = {}): Promise<void> {
  const notebook = await readNotebook(path);
  const cells: Cell[] = notebook.cells.filter((cell) => cell.cell_type === "code" && cell.source.trim() !== "");
  const displays = new Map<string, Output>();
  // Forced colours would put escape codes in the saved outputs.
  const kernel = await startKernel(dirname(path), { ...process.env, ...options.env, FORCE_COLOR: undefined });
  try {
    for (const [index, cell] of cells.entries()) {
      const position = { cell: index + 1, cells: cells.length };
      const outputs: Output[] = [];
      options.onProgress?.(position);
      const ok = await kernel
        .execute(cell.source, (message) => {
          collect(message, outputs, displays);
          if (message.type !== "update_display_data") return;
          options.onProgress?.({ ...position, detail: String(message.content.data["text/plain"] ?? "") });
        })
        .catch((error: Error) => {
          throw new CellError(position.cell, cell.source, error.message);
        });
      // tslab reports every error as text on stderr, and calls a cell "ok" in spite of an unhandled rejection.
      const errors = outputs.map((output) => ("name" in output && output.name === "stderr" ? output.text : ""));
      if (!ok || errors.some(Boolean)) throw new CellError(position.cell, cell.source, errors.join("").trim());
      cell.outputs = outputs;
      cell.execution_count = position.cell;
    }
  } finally {
    await kernel.stop();
  }
  await writeNotebook(options.saveAs ?? path, notebook);
}

/** Adds a message to a cell's outputs. Of a display that updates itself, only the last state is kept. */
function collect({ type, content }: Published, outputs: Output[], displays: Map<string, Output>): void {
  if (type === "stream") {
    const last = outputs.at(-1);
    if (last?.output_type === "stream" && last.name === content.name) last.text += content.text;
    else outputs.push({ output_type: "stream", name: content.name, text: content.text });
    return;
  }
  const output: Output = { output_type: "display_data", data: content.data, metadata: content.metadata };
  const id = content.transient?.display_id;
  if (type === "update_display_data") {
    Object.assign(displays.get(id ?? "") ?? {}, output);
    return;
  }
  outputs.push(output);
  if (id) displays.set(id, output);
}
