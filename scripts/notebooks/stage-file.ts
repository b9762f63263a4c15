// Turns a notebook's tagged cells into a plain TypeScript file, for readers without Jupyter and for the next stage.
import { basename, dirname } from "node:path";
import { readIfPresent, writeAtomically } from "../../addons/storage/files.js";
import { type Cell, hasTag, readNotebook } from "./ipynb.js";
import { withoutMarkers } from "./solutions.js";
import { indent, joinImports, splitImports } from "./source.js";

export function stageFilePath(notebook: string): string {
  return notebook.replace(/\.ipynb$/, ".ts");
}

/** Writes the file beside its notebook. True if it changed: an unchanged file is left alone, as kernels watch it. */
export async function writeStageFile(notebook: string): Promise<boolean> {
  const path = stageFilePath(notebook);
  const text = await stageFileText(notebook);
  if (text === undefined || text === (await readIfPresent(path))) return false;
  await writeAtomically(path, text);
  return true;
}

/** The cells tagged `agent`, in order, then those tagged `demo` inside a `main()`. Undefined if no cell has either tag. */
export async function stageFileText(notebook: string): Promise<string | undefined> {
  const { cells } = await readNotebook(notebook);
  const agent = splitImports(taggedSource(cells, "agent"));
  const demo = splitImports(taggedSource(cells, "demo"));
  const imports = [...agent.imports, ...demo.imports];
  if (imports.length === 0 && !agent.code && !demo.code) return undefined;

  const name = basename(stageFilePath(notebook));
  const header = [`// Generated from ${basename(notebook)} by \`npm start\`. To change it, edit the notebook.`];
  const parts = [agent.code];
  if (demo.code) {
    header.push(`// Run it with: npx tsx ${basename(dirname(notebook))}/${name}`);
    imports.unshift({ from: "node:path", name: "dirname", text: "dirname", inBraces: true });
    parts.push(`async function main(): Promise<void> {\n${indent(demo.code)}\n}`, runWhenStarted(name));
  }
  const body = parts.filter(Boolean).join("\n\n");
  return `${[header.join("\n"), joinImports(imports, body), body].filter(Boolean).join("\n\n")}\n`;
}

/** Cells load the file as CommonJS, which has neither `import.meta` nor a top-level `await`. */
function runWhenStarted(name: string): string {
  return `// The demo runs only when this file is the program, and not when it is imported.
if (process.argv[1]?.endsWith(${JSON.stringify(name)})) {
  process.chdir(dirname(process.argv[1]));
  main().catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}`;
}

/** The cells with a tag. The first of them in each section gets the section's heading as a comment. */
function taggedSource(cells: Cell[], tag: string): string {
  const parts: string[] = [];
  let heading: string | undefined;
  for (const cell of cells) {
    const { cell_type, source } = cell;
    if (cell_type === "markdown") heading = lastHeading(source) ?? heading;
    if (cell_type !== "code" || !hasTag(cell, tag)) continue;
    if (heading && splitImports(source).code) {
      parts.push(`// --- ${heading} ---`);
      heading = undefined;
    }
    parts.push(withoutMarkers(source).trim());
  }
  return parts.join("\n\n");
}

function lastHeading(markdown: string): string | undefined {
  const prose = markdown.replace(/^```.*?^```/gms, "");
  return [...prose.matchAll(/^#+ +(.+)$/gm)].at(-1)?.[1]?.trim();
}
