import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeAtomically } from "../../lib/stored.js";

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
