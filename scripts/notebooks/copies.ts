// A student's copy of the course. my_course/ mirrors notebooks/, so every relative import, path and link holds in it.
import { existsSync, readdirSync } from "node:fs";
import { cp, mkdir, mkdtemp, readFile, rename } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { InputError } from "../../engine/errors.js";
import { type Notebook, readNotebook, writeNotebook } from "./ipynb.js";
import { extrasIn, STUDENT_FOLDER, stagesIn } from "./plan.js";
import { withoutMarkers, withoutSolutions } from "./solutions.js";
import { stageFilePath } from "./stage-file.js";

export function copyPath(root: string, original: string): string {
  return join(root, STUDENT_FOLDER, relative(join(root, "notebooks"), original));
}

/** Every notebook, and the files beside them. The stage files are left out, as they hold the solutions. */
export function courseFiles(root: string): string[] {
  const generated = stagesIn(root).map(stageFilePath);
  const others = filesIn(join(root, "notebooks")).filter((path) => !isNotebook(path) && !generated.includes(path));
  return [...stagesIn(root), ...extrasIn(root), ...others];
}

/** Copies the files that the student does not have, and returns the notebooks among them. */
export async function addMissing(root: string, { solved }: { solved?: string } = {}): Promise<string[]> {
  const missing = courseFiles(root).filter((original) => !existsSync(copyPath(root, original)));
  for (const original of missing) {
    const copy = copyPath(root, original);
    if (isNotebook(original)) await writeNotebook(copy, await studentForm(original, original === solved));
    else await cp(original, copy);
  }
  return missing.filter(isNotebook).map((original) => copyPath(root, original));
}

/** Moves the student's copies of these files to a new folder, and returns it. Undefined if there was nothing to keep. */
export async function setAside(root: string, originals: string[]): Promise<string | undefined> {
  const home = join(root, STUDENT_FOLDER);
  let folder: string | undefined;
  for (const original of originals) {
    const copy = copyPath(root, original);
    if (!existsSync(copy)) continue;
    if (!isNotebook(copy) && (await readFile(copy)).equals(await readFile(original))) continue;
    folder ??= await datedFolder(join(home, "old"));
    const kept = join(folder, relative(home, copy));
    await mkdir(dirname(kept), { recursive: true });
    await rename(copy, kept);
  }
  return folder;
}

async function studentForm(original: string, isSolved: boolean): Promise<Notebook> {
  const notebook = await readNotebook(original);
  const edit = isSolved ? withoutMarkers : withoutSolutions;
  try {
    for (const cell of notebook.cells) if (cell.cell_type === "code") cell.source = edit(cell.source);
  } catch (error) {
    throw new InputError("bad_file", `${basename(original)} cannot be copied. ${(error as Error).message}`);
  }
  return notebook;
}

async function datedFolder(parent: string): Promise<string> {
  await mkdir(parent, { recursive: true });
  return mkdtemp(join(parent, `${new Date().toISOString().slice(0, 10)}-`));
}

function filesIn(dir: string): string[] {
  const entries = existsSync(dir) ? readdirSync(dir, { withFileTypes: true }) : [];
  return entries
    .filter(({ name }) => !name.startsWith("."))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(dir, entry.name)) : [join(dir, entry.name)]));
}

function isNotebook(path: string): boolean {
  return path.endsWith(".ipynb");
}
