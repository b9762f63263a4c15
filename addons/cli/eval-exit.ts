import { print, reportFailure } from "./output.js";

/** How long an agent may go on after the score is printed, to write its logs or close its connections. */
const GRACE_MS = 1000;
const CUT_SHORT = {
  kind: "unfinished_evaluation",
  message: "The process ended before the evaluation did. The agent may have crashed, or called process.exit.",
};

/** Runs a command that shares its process with your agent. Only the command's verdict decides the exit code. */
export async function exitWithVerdict(json: boolean, command: () => Promise<void>): Promise<void> {
  const outputs = [process.stdout, process.stderr];
  // A reader such as `head` may leave early, and the verdict is still to come.
  for (const output of outputs) {
    output.removeAllListeners("error").on("error", ({ code }) => code === "EPIPE" || process.exit(1));
  }
  const cutShort = (): void => print({ json }, {}, () => "", CUT_SHORT);
  process.on("exit", cutShort);
  await command().catch((error) => reportFailure(error, json));

  const verdict = process.exitCode;
  process.off("exit", cutShort).on("exit", () => {
    process.exitCode ||= verdict;
  });
  // This timer fires only if the agent has left a timer, a socket or a child process open.
  setTimeout(async () => {
    await Promise.all(outputs.map((output) => new Promise((flushed) => output.write("", flushed))));
    process.exit();
  }, GRACE_MS).unref();
}
