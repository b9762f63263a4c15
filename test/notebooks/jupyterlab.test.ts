import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { findOrInstallLab } from "../../scripts/notebooks/jupyterlab.js";
import { folderWith } from "../eval/files.js";

afterEach(() => void vi.unstubAllEnvs());

/** A machine whose only program is a stand-in for Python, which fails at the step that is named. */
function machine(failing = "nothing") {
  const dir = folderWith({ log: "" });
  const python = `#!/bin/sh
PATH=/usr/bin:/bin
case "$*" in
  *"${failing}"*) exit 1 ;;
  "-m venv"*) mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
  "-m pip"*) echo pip >> "${dir}/log" && touch "$0.has-lab" ;;
  "-m jupyterlab"*) test -e "$0.has-lab" ;;
esac`;
  mkdirSync(join(dir, "bin"));
  writeFileSync(join(dir, "bin", "python3"), python, { mode: 0o755 });
  vi.stubEnv("PATH", join(dir, "bin"));
  return { dir, venv: join(dir, "venv") };
}

test("JupyterLab is installed once, in the project's own environment", () => {
  const { dir, venv } = machine();
  const command = [join(venv, "bin", "python"), "-m", "jupyterlab"];
  expect([findOrInstallLab(venv), findOrInstallLab(venv)]).toEqual([command, command]);
  expect(readFileSync(join(dir, "log"), "utf8")).toBe("pip\n");
});

test("the user's own JupyterLab is used if there is one", () => {
  const { dir, venv } = machine();
  writeFileSync(join(dir, "bin", "python3.has-lab"), "");
  expect(findOrInstallLab(venv)).toEqual(["python3", "-m", "jupyterlab"]);
});

test.each([
  ["version_info", "needs Python 3.9 or newer"],
  ["-m venv", "`sudo apt install python3-venv`"],
  ["-m pip", "pip could not install JupyterLab"],
])("a failure at %s says what to do", (failing, advice) => {
  const { venv } = machine(failing);
  expect(() => findOrInstallLab(venv)).toThrow(advice);
});
