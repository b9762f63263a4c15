// `npm run lab`: opens JupyterLab with the kernel ready.
import { spawn, spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { KERNEL, userDataDir, writeKernelspec } from "./notebooks/kernelspec.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** pip often puts `jupyter-lab` in a folder that is not on the PATH, and Python's name differs by system. */
const WAYS_TO_START: [string, ...string[]][] = [
  ["jupyter-lab"],
  ["python3", "-m", "jupyterlab"],
  ["python", "-m", "jupyterlab"],
  ["py", "-m", "jupyterlab"],
];

const NOT_INSTALLED = `JupyterLab is not installed. Install it with

  pip install jupyterlab

and run this again (pipx and conda have it too). To use VS Code instead, see notes/notebooks.md.`;

const program: Command = new Command("npm run lab --")
  .description("Opens the notebooks in JupyterLab. Options not listed here, such as --port, go to JupyterLab.")
  .option("--install-kernel", "register the kernel for this user, for VS Code or your own Jupyter, and exit")
  .allowUnknownOption()
  .allowExcessArguments()
  .action(({ installKernel }) => (installKernel ? register() : openLab(program.args)));

async function register(): Promise<void> {
  const dir = await writeKernelspec(userDataDir());
  console.log(`Registered "${KERNEL.display_name}" in ${dir}. Delete that folder to remove it.`);
}

async function openLab(extraArgs: string[]): Promise<void> {
  const way = WAYS_TO_START.find(([command, ...args]) => spawnSync(command, [...args, "--version"]).status === 0);
  const [command, ...args] = way ?? program.error(NOT_INSTALLED);

  // Jupyter finds the kernel through JUPYTER_PATH, so nothing is installed outside the project.
  const dataDir = join(ROOT, ".plainloop", "jupyter");
  await writeKernelspec(dataDir);
  const env = { ...process.env, JUPYTER_PATH: [dataDir, process.env.JUPYTER_PATH].filter(Boolean).join(delimiter) };
  const firstPage = "--LabApp.default_url=/lab/tree/notebooks/01_bare_loop.ipynb";
  const lab = spawn(command, [...args, firstPage, ...extraArgs], { cwd: ROOT, env, stdio: "inherit" });

  // Ctrl-C reaches JupyterLab too, which asks before it shuts down.
  process.on("SIGINT", () => {});
  process.on("SIGTERM", () => lab.kill());
  lab.on("exit", (code) => process.exit(code ?? 1));
}

await program.parseAsync();
