import { basename } from "node:path";
import { createInterface } from "node:readline";
import { InputError } from "../../engine/errors.js";
import type { Answer } from "../../lib/answer.js";
import { recall } from "../production/index.js";
import { checkPagePath, writeReport } from "../report/index.js";
import { askAndPrint } from "./answer-view.js";
import { openAnalyst } from "./ask.js";
import type { ModelFlags, TableFlags } from "./flags.js";
import { reportFailure, showStatus } from "./output.js";
import { conversationAbout } from "./tables.js";

export async function chatCommand(
  file: string,
  flags: TableFlags & ModelFlags & { conversation?: string; html?: string },
): Promise<void> {
  const { html } = flags;
  if (html !== undefined) checkPagePath(html);
  const analyst = await openAnalyst(file, flags);
  const conversation = flags.conversation ?? conversationAbout(file, flags);
  const isResumed = (await recall(conversation)).length > 0;
  showStatus(
    `${isResumed ? "Carrying on the conversation about" : "Ask about"} ${file} (${analyst.table.rows} rows). Type "exit" to leave.`,
  );

  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const prompt = (): void => void (process.stdin.isTTY && lines.prompt());
  // Ctrl-C cancels the question in flight, or else leaves.
  let inFlight: AbortController | undefined;
  const interrupt = (): void => (inFlight ? inFlight.abort() : lines.close());
  lines.on("SIGINT", interrupt);
  process.on("SIGINT", interrupt);

  const answers: Answer[] = [];
  async function answer(question: string, signal: AbortSignal): Promise<void> {
    const run = await askAndPrint(analyst, question, { conversation, signal }, flags);
    if (html === undefined) return;
    answers.push(run);
    await writeReport(html, answers, { title: basename(file) });
  }

  prompt();
  for await (const line of lines) {
    if (/^\s*(exit|quit)\s*$/i.test(line)) break;
    inFlight = new AbortController();
    // In raw mode Ctrl-C is only a key, which nothing reads while a query is running.
    process.stdin.setRawMode?.(false);
    try {
      if (line.trim()) await answer(line.trim(), inFlight.signal);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reportFailure(error, flags.json === true);
    }
    if (lines.terminal) process.stdin.setRawMode?.(true);
    inFlight = undefined;
    prompt();
  }
  lines.close();
  if (answers.length > 0) showStatus(`The page is ${html}.`);
}
