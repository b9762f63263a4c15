// Runs before `npm start` and the other scripts, so that each works in a fresh clone. It can import no package.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** @typedef {{ version?: string, optional?: boolean }} Locked */

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Whether a package is missing, or at another version than the lockfile's.
 * An optional one may be absent: most are builds for other systems.
 * @param {[string, Locked]} entry
 * @returns {boolean}
 */
function isStale([folder, { version, optional }]) {
  if (folder === "") return false;
  const manifest = `${folder}/package.json`;
  return existsSync(manifest) ? readJson(manifest).version?.replace(/^v/, "") !== version : !optional;
}

/**
 * @param {string} path
 * @returns {{ version?: string, packages?: Record<string, Locked> }}
 */
function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}

/**
 * @param {string} command Given to the system's own shell, because on Windows npm is a batch file.
 * @returns {void}
 */
function run(command) {
  if (spawnSync(command, { shell: true, stdio: "inherit" }).status !== 0) fail(`"${command}" failed: see above.`);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// Cells load the library with require(), which reads ES modules only from these versions on.
if (!process.features.require_module) {
  fail(`plainloop needs Node 20.19+ or 22.12+, and this is ${process.version}. Get one at https://nodejs.org.`);
}

const locked = Object.entries(readJson("package-lock.json").packages ?? {});
if (locked.some(isStale)) {
  console.log("Installing the packages in package-lock.json.");
  // `npm ci` would empty node_modules first. With --no-save, this keeps what is right and leaves the lockfile alone.
  run("npm install --no-save --include=dev --no-audit --no-fund");
}
run("npm run --silent build");
