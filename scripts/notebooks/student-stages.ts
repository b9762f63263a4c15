// Makes a student's stage files from their own notebooks, so that a later stage runs the code that they wrote.
import { rm } from "node:fs/promises";
import { basename } from "node:path";
import { InputError } from "../../engine/errors.js";
import { copyPath } from "./copies.js";
import { STUDENT_FOLDER, stagesIn } from "./plan.js";
import { stageFilePath, stageFileText, writeStageFile } from "./stage-file.js";

/** Returns a message for each stage, such as `02_native_tools`, whose file could not be made. */
export async function writeStudentStages(root: string): Promise<Record<string, string>> {
  const faults: Record<string, string> = {};
  for (const stage of stagesIn(root)) {
    const notebook = copyPath(root, stage);
    const fault = await faultIn(notebook, faults);
    if (fault === undefined) {
      await writeStageFile(notebook);
    } else {
      faults[basename(stage, ".ipynb")] = fault;
      // An old file would be scored as if it were the student's latest work.
      await rm(stageFilePath(notebook), { force: true });
    }
  }
  return faults;
}

/** A stage that imports a damaged one has that stage's fault. */
async function faultIn(notebook: string, earlier: Record<string, string>): Promise<string | undefined> {
  try {
    const text = await stageFileText(notebook);
    if (text === undefined) throw new InputError("bad_file", `${notebook} has no cell with the tag "agent".`);
    return Object.entries(earlier).find(([name]) => text.includes(`from "./${name}.js"`))?.[1];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `${error.message}
Later notebooks need its code. Restore it, or run \`npm run student -- --reset ${basename(notebook, ".ipynb")}\`,
which keeps your copy in ${STUDENT_FOLDER}/old. Then restart the kernel.`;
  }
}
