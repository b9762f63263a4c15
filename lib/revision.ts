import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const ROOT = new URL("../", import.meta.url);

export function packageVersion(): string {
  return JSON.parse(readFileSync(new URL("package.json", ROOT), "utf8")).version;
}

/** The git commit of this checkout, marked when lib/ has uncommitted changes; in an installed package, its version. */
export function codeRevision(): string {
  const version = `v${packageVersion()}`;
  if (!existsSync(new URL(".git", ROOT))) return version;
  const git = (...args: string[]): string =>
    execFileSync("git", args, { cwd: ROOT, encoding: "utf8", stdio: "pipe" }).trim();
  try {
    return git("rev-parse", "--short=7", "HEAD") + (git("status", "--porcelain", "lib") ? "-modified" : "");
  } catch {
    return version;
  }
}
