// Finds JupyterLab, or installs it in a virtual environment of the project's own.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../engine/errors.js";

type CommandLine = [string, ...string[]];

/** Python's name differs by system. */
const PYTHONS = ["python3", "python", "py"];
const IS_RECENT = "import sys; sys.exit(sys.version_info < (3, 9))";
/** The first version that reads the project's custom.css. */
const REQUIREMENT = "jupyterlab>=4.1,<5";

const THEN = "Then run `npm run lab` again. VS Code needs no Python: see notes/notebooks.md.";
const NO_PYTHON = `JupyterLab needs Python 3.9 or newer, and none was found. Install it from https://www.python.org/downloads/
or, on Debian or Ubuntu, with \`sudo apt install python3 python3-venv\`. ${THEN}`;
const NO_VENV = `Python could not make a virtual environment for JupyterLab.
On Debian or Ubuntu, install the missing module with \`sudo apt install python3-venv\`. ${THEN}`;
const NO_INSTALL = `pip could not install JupyterLab. Its reason is above, and is often the network or a proxy. ${THEN}`;

/** The command that starts JupyterLab. One that the user has installed comes before the one in `venv`. */
export function findOrInstallLab(venv: string): CommandLine {
  const ownPython = join(venv, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  // pip often puts `jupyter-lab` in a folder that is not on the PATH.
  const ways: CommandLine[] = [["jupyter-lab"], ...[...PYTHONS, ownPython].map(asModule)];
  const found = ways.find((way) => succeeds([...way, "--version"]));
  if (found) return found;

  const python = PYTHONS.find((name) => succeeds([name, "-c", IS_RECENT]));
  if (!python) throw new InputError("no_runtime", NO_PYTHON);
  console.log(`JupyterLab was not found, so it is being installed in ${venv}. This happens only once.`);
  // With --clear, an installation that was interrupted starts afresh.
  if (!succeeds([python, "-m", "venv", "--clear", venv], "inherit")) throw new InputError("no_runtime", NO_VENV);
  // JupyterLab runs a script of its own with Node, which would take it for an ES module, like the project's files.
  writeFileSync(join(venv, "package.json"), '{ "type": "commonjs" }\n');
  const install: CommandLine = [ownPython, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
  if (!succeeds([...install, REQUIREMENT], "inherit")) throw new InputError("no_runtime", NO_INSTALL);
  return asModule(ownPython);
}

function asModule(python: string): CommandLine {
  return [python, "-m", "jupyterlab"];
}

function succeeds([command, ...args]: CommandLine, stdio: "ignore" | "inherit" = "ignore"): boolean {
  return spawnSync(command, args, { stdio }).status === 0;
}
