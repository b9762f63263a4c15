import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Found by the package's own name, as this file runs from the source, from dist/ and from the command's bundle. */
const MANIFEST = createRequire(import.meta.url).resolve("plainloop/package.json");
export const ROOT = dirname(MANIFEST);
const SOURCE = ["lib", "engine", "addons", "index.ts", "course.ts", "cli.ts"];

export function packageVersion(): string {
  return JSON.parse(readFileSync(MANIFEST, "utf8")).version;
}

/** The git commit of this checkout, marked when the source has uncommitted changes; in an installed package, its version. */
export function codeRevision(): string {
  const version = `v${packageVersion()}`;
  if (!existsSync(join(ROOT, ".git"))) return version;
  const git = (...args: string[]): string =>
    execFileSync("git", args, { cwd: ROOT, encoding: "utf8", stdio: "pipe" }).trim();
  try {
    return git("rev-parse", "--short=7", "HEAD") + (git("status", "--porcelain", ...SOURCE) ? "-modified" : "");
  } catch {
    return version;
  }
}
