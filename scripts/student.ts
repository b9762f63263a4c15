// `npm run student`: writes the student's copies of the notebooks, and starts them again.
import { basename, relative } from "node:path";
import { Command } from "commander";
import { ROOT } from "../addons/storage/revision.js";
import { counted } from "../engine/text.js";
import { addMissing, courseFiles, setAside } from "./notebooks/copies.js";
import { findNotebook, STUDENT_FOLDER } from "./notebooks/plan.js";
import { writeStudentStages } from "./notebooks/student-stages.js";
import { runScript } from "./npm-flags.js";

interface Flags {
  reset?: boolean;
  solved?: string;
}

const program: Command = new Command("npm run student --")
  .description(`Copies the notebooks to ${STUDENT_FOLDER}/, with no outputs or solutions. Your work is never lost.`)
  .argument("[names...]", "with --reset: the start of a notebook's name, such as 02 (default: every notebook)")
  .option("--reset", `start again, after moving your copies to ${STUDENT_FOLDER}/old`)
  .option("--solved <name>", `take one notebook with its labs solved, after moving your copy to ${STUDENT_FOLDER}/old`)
  .action(makeCopies);

async function makeCopies(names: string[], flags: Flags): Promise<void> {
  if (flags.reset && flags.solved !== undefined) program.error("Use either --reset or --solved, not both.");
  if (names.length > 0 && !flags.reset) program.error(`To start again, put --reset before ${names.join(" ")}.`);

  const solved = flags.solved === undefined ? undefined : original(flags.solved);
  const toReset = names.length > 0 ? names.map(original) : courseFiles(ROOT);
  const kept = await setAside(ROOT, flags.reset ? toReset : solved ? [solved] : []);
  if (kept) console.log(`Your earlier work is now in ${relative(".", kept)}.`);

  const added = await addMissing(ROOT, { solved });
  if (added.length > 0) console.log(`Wrote ${counted(added.length, "notebook")} to ${STUDENT_FOLDER}/.`);
  else console.log(`${STUDENT_FOLDER}/ already has every notebook. To start one again, use --reset NAME.`);
  if (kept) console.log("If a replaced notebook is open, close it without saving. Then restart your kernels.");
  for (const fault of new Set(Object.values(await writeStudentStages(ROOT)))) console.error(fault);
}

/** The path of a student's copy names its original too. */
function original(name: string): string {
  return findNotebook(ROOT, basename(name, ".ipynb"));
}

await runScript(program);
