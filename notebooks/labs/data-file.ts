// Finds the course's data, whichever folder a notebook runs in.
import { join } from "node:path";
import { ROOT } from "../../dist/addons/storage/revision.js";

export function dataFile(name: string): string {
  return join(ROOT, "data", name);
}
