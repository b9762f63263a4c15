// What differs for a kernel that starts in my_course/. It is done in the kernel, so that it holds in every editor.
const { execFileSync } = require("node:child_process");
const { join, relative, sep } = require("node:path");

/** @typedef {{ messageText: string, fileName?: string }} Diagnostic */

const ROOT = join(__dirname, "..", "..");
const STAGE_FILE = /(?:^|[\\/])(0\w+)\.ts$/;
const STAGE_IMPORT = /\/(0\w+)\.js'/;

/**
 * Makes the student's stage files, and keeps their run out of results/.
 * @returns {(diagnostic: Diagnostic) => Diagnostic} Adds the cause to a compiler's error about a stage file.
 */
function prepareForStudent() {
  if (relative(ROOT, ".").split(sep)[0] !== "my_course") return (diagnostic) => diagnostic;

  // Only these two let a run publish. IS_STRICT is already set from them, so `npm start` still fails an unsolved lab.
  const { SETTINGS } = require(join(ROOT, "dist", "addons", "course", "settings.js"));
  SETTINGS.isReplay = false;
  SETTINGS.isRecording = false;

  const args = ["--import", "tsx", join(__dirname, "refresh.ts")];
  const faults = JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" }));
  return (diagnostic) => ({ ...diagnostic, messageText: explained(diagnostic, faults) });
}

/**
 * @param {Diagnostic} diagnostic
 * @param {Record<string, string>} faults
 * @returns {string}
 */
function explained({ messageText, fileName }, faults) {
  const fault = faults[messageText.match(STAGE_IMPORT)?.[1] ?? ""];
  if (fault) return fault;
  const stage = fileName?.match(STAGE_FILE)?.[1];
  if (!stage) return messageText;
  return `${messageText}
This file is made from the cells tagged "agent" or "demo" in your ${stage}.ipynb.
Correct the code there, save that notebook, and restart this kernel.`;
}

module.exports = { prepareForStudent };
