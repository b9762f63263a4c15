// Turns the flags of `npm start` into what to run, where to write, and what the kernel is told.
import { existsSync, readdirSync } from "node:fs";
import { basename, isAbsolute, join, relative, resolve } from "node:path";
import { InputError } from "../../engine/errors.js";
import { kernelEnv, liveFolder, type ModelFlags } from "./model-flags.js";

/** Where a student's copies are. student-kernel.cjs has this name too. */
export const STUDENT_FOLDER = "my_course";

export interface Flags extends ModelFlags {
  all?: boolean;
  record?: boolean;
  twice?: boolean;
}

export interface Plan {
  notebooks: { path: string; saveAs: string }[];
  resultsDir: string;
  env: NodeJS.ProcessEnv;
  /** How many run at once. A live model needs the whole machine, or the whole rate limit. */
  kernels: number;
}

export function planRun(root: string, names: string[], flags: Flags): Plan {
  const home = join(root, "notebooks");
  const named = names.map((name) => findNotebook(root, name));
  const paths = named.length > 0 ? [...new Set(named)] : [...stagesIn(root), ...(flags.all ? extrasIn(root) : [])];
  if (paths.length === 0) throw new InputError("no_file", `There are no notebooks in ${home}.`);

  const isStudent = paths.some((path) => isWithin(join(root, STUDENT_FOLDER), path));
  if (isStudent && flags.record) {
    throw new InputError("bad_flag", `--record writes to results/, so it takes no notebook in ${STUDENT_FOLDER}/.`);
  }
  const live = liveFolder(join(root, isStudent ? "my_results" : "results/live"), flags);
  if (live && flags.record) {
    throw new InputError("bad_flag", "--record adds to the published recordings, so it takes no other model flag.");
  }

  const resultsDir = live ?? join(root, "results");
  return {
    notebooks: paths.map((path) => ({ path, saveAs: live ? join(resultsDir, nameWithin(home, path)) : path })),
    resultsDir,
    env: { ...kernelEnv(flags, live), ...(!live && { [flags.record ? "PLAINLOOP_RECORD" : "PLAINLOOP_REPLAY"]: "1" }) },
    kernels: live || flags.record ? 1 : 2,
  };
}

export function stagesIn(root: string): string[] {
  return notebooksIn(join(root, "notebooks")).filter((path) => basename(path).startsWith("0"));
}

export function extrasIn(root: string): string[] {
  return notebooksIn(join(root, "notebooks", "extras"));
}

function notebooksIn(dir: string): string[] {
  const names = existsSync(dir) ? readdirSync(dir) : [];
  return names
    .filter((name) => name.endsWith(".ipynb"))
    .sort()
    .map((name) => join(dir, name));
}

/** A notebook is named by its path or by the start of its name, such as `03`. A stage comes before an extra. */
export function findNotebook(root: string, name: string): string {
  if (name.endsWith(".ipynb") && existsSync(name)) return resolve(name);
  const stages = stagesIn(root);
  const extras = extrasIn(root);
  const fits = (path: string): boolean => basename(path).startsWith(name);
  const [match, ...others] = (stages.some(fits) ? stages : extras).filter(fits);
  if (match && others.length === 0) return match;
  const choices = [...stages, ...extras].map((path) => basename(path, ".ipynb")).join(", ");
  throw new InputError(
    "no_file",
    `"${name}" names ${match ? "several notebooks" : "no notebook"}. Choose from: ${choices}.`,
  );
}

function nameWithin(dir: string, path: string): string {
  return isWithin(dir, path) ? relative(dir, path) : basename(path);
}

function isWithin(dir: string, path: string): boolean {
  const name = relative(dir, path);
  return !name.startsWith("..") && !isAbsolute(name);
}
