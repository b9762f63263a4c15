import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeAtomically } from "../../addons/storage/files.js";

export const LAUNCHER = fileURLToPath(new URL("launch.cjs", import.meta.url));

/** How a notebook names its kernel. */
export const KERNEL = { name: "plainloop", display_name: "TypeScript (plainloop)", language: "typescript" };

/** Registers the kernel in one of Jupyter's data folders, and returns the folder it made there. */
export async function writeKernelspec(dataDir: string): Promise<string> {
  const { name, ...labels } = KERNEL;
  const dir = join(dataDir, "kernels", name);
  // Node by its full path: an editor started from a menu may have another Node on its PATH, or none.
  const spec = { argv: [process.execPath, LAUNCHER, "{connection_file}"], ...labels };
  await writeAtomically(join(dir, "kernel.json"), `${JSON.stringify(spec, null, 2)}\n`);
  return dir;
}

/** Where Jupyter and VS Code look for a user's kernels. */
export function userDataDir(): string {
  const { JUPYTER_DATA_DIR, APPDATA, XDG_DATA_HOME } = process.env;
  if (JUPYTER_DATA_DIR) return JUPYTER_DATA_DIR;
  if (process.platform === "darwin") return join(homedir(), "Library", "Jupyter");
  if (process.platform === "win32" && APPDATA) return join(APPDATA, "jupyter");
  return join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "jupyter");
}
