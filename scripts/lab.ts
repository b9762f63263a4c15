// `npm run lab`: opens the student's notebooks in JupyterLab, with the kernel ready.
import { spawn } from "node:child_process";
import { delimiter, join, relative } from "node:path";
import { Command } from "commander";
import { ROOT } from "../addons/storage/revision.js";
import { addMissing } from "./notebooks/copies.js";
import { findOrInstallLab } from "./notebooks/jupyterlab.js";
import { KERNEL, userDataDir, writeKernelspec } from "./notebooks/kernelspec.js";
import { addModelFlags, kernelEnv, liveFolder, type ModelFlags } from "./notebooks/model-flags.js";
import { STUDENT_FOLDER } from "./notebooks/plan.js";
import { runScript } from "./npm-flags.js";

/** Settings that wrap long lines, between words. A reader's own settings in JupyterLab still come first. */
const CONFIG_DIR = join(ROOT, "scripts", "notebooks", "jupyter");

const program: Command = addModelFlags(new Command("npm run lab --"))
  .description("Opens your notebooks in JupyterLab. Options not listed here, such as --port, go to JupyterLab.")
  .option("--install-kernel", "register the kernel for this user, for VS Code or your own Jupyter, and exit")
  .allowUnknownOption()
  .allowExcessArguments()
  .action((flags) => (flags.installKernel ? register() : openLab(flags, program.args)));

async function register(): Promise<void> {
  const dir = await writeKernelspec(userDataDir());
  console.log(`Registered "${KERNEL.display_name}" in ${dir}. Delete that folder to remove it.`);
}

async function openLab(flags: ModelFlags, extraArgs: string[]): Promise<void> {
  const results = liveFolder(join(ROOT, "my_results"), flags);
  const added = await addMissing(ROOT);
  if (added.length > 0) console.log(`Your own copies of the notebooks are in ${STUDENT_FOLDER}/.`);
  const [command, ...args] = findOrInstallLab(join(ROOT, ".plainloop", "venv"));

  // Jupyter finds the kernel and the settings through two variables, so nothing is installed outside the project.
  const dataDir = join(ROOT, ".plainloop", "jupyter");
  await writeKernelspec(dataDir);
  const env = { ...process.env, ...kernelEnv(flags, results) };
  for (const [name, dir] of Object.entries({ JUPYTER_PATH: dataDir, JUPYTER_CONFIG_PATH: CONFIG_DIR })) {
    env[name] = [dir, env[name]].filter(Boolean).join(delimiter);
  }
  if (results) console.log(`The notebooks will use a live model. Your results go to ${relative(".", results)}.`);
  const firstPage = `--LabApp.default_url=/lab/tree/${STUDENT_FOLDER}/01_bare_loop.ipynb`;
  const lab = spawn(command, [...args, firstPage, ...extraArgs], { cwd: ROOT, env, stdio: "inherit" });

  // Ctrl-C reaches JupyterLab too, which asks before it shuts down.
  process.on("SIGINT", () => {});
  process.on("SIGTERM", () => lab.kill());
  lab.on("exit", (code) => process.exit(code ?? 1));
}

await runScript(program);
