// One question, from start to end: the prompt, the loop, and the answer that its last reply comes to.
import { InputError } from "../engine/errors.js";
import type { Cell, Note, QueryResult } from "../engine/table/types.js";
import { oneLine } from "../engine/text.js";
import { type Answer, type Reading, readValue, splitReply } from "./answer.js";
import { runLoop } from "./loop.js";
import { resultsOf } from "./result.js";
import { prepare } from "./run.js";
import type { Agent, Hooks, Message, Run } from "./types.js";

/** How storage and the reading of prose plug into `ask`. It works with none of them. */
export interface AskHooks extends Hooks {
  /** Earlier turns of the conversation. */
  history?: Message[];
  /** Wraps the loop, to give it hooks that need the run. */
  aroundLoop?(agent: Agent, run: Run, loop: (hooks: Hooks) => Promise<Run>): Promise<Run>;
  /** Improves on the reading of a reply whose final line is missing, or holds a sentence. */
  infer?(run: Run, line: Reading, result?: QueryResult): Reading;
  /** Finds reasons to doubt an answer. They are pointed out, and never change it. */
  warn?(run: Run, reading: Reading, result?: QueryResult): Note[];
  /** Words an answer for a user. `line` is the text of its final line. */
  word?(reading: Reading, prose: string, line?: string, result?: QueryResult): string;
}

const LONGEST_QUESTION = 4000;

export async function ask(analyst: Agent, question: string, hooks: AskHooks = {}): Promise<Answer> {
  checkQuestion(question);
  const { agent, run } = prepare(analyst, question, hooks.history);
  const loop = (loopHooks: Hooks): Promise<Run> => runLoop(agent, run, loopHooks);
  await (hooks.aroundLoop?.(agent, run, loop) ?? loop(hooks));

  const found = answerOf(run, hooks);
  const threshold = agent.minConfidence ?? agent.model.minConfidence ?? 0;
  const answer = found.value !== null && (found.confidence ?? 1) < threshold ? withheld(found) : found;
  await hooks.save?.(answer);
  return answer;
}

/** Reads a finished run's reply. Displays and the grader use what this finds. */
export function answerOf(run: Run, { infer, warn, word }: AskHooks = {}): Answer {
  const results = resultsOf(run).map(inLabelOrder);
  const result = results.at(-1);
  const { prose, written } = splitReply(run.answer);
  const line = readValue(written, result);
  const reading = infer?.(run, line, result) ?? line;

  const doubts = distinct(warn?.(run, reading, result) ?? []);
  const onQueries = results.flatMap(({ remarks }) => remarks).filter(({ kind }) => kind !== "check");
  const remarks = distinct([...doubts, ...onQueries]);
  return {
    ...run,
    ...reading,
    answer: word?.(reading, prose, written, result) ?? [prose, written].filter(Boolean).join("\n\n"),
    prose,
    remarks,
    notes: remarks.map(({ text }) => text),
    warnings: doubts.map(({ text }) => text),
    confidence: confidenceOf(run),
    unsure: false,
  };
}

/** Months, years and ratings are read in order, so groups with such labels are sorted if the query left the order open. */
function inLabelOrder(result: QueryResult): QueryResult {
  // An ISO date or month, with its hyphens left out, is a number that sorts as it does.
  const rank = ([label]: Cell[]): number =>
    label === null ? Number.MAX_VALUE : Number(String(label).replace(/\b-/g, ""));
  if (!result.isGrouped || result.isOrdered || result.rows.map(rank).some(Number.isNaN)) return result;
  return { ...result, rows: result.rows.toSorted((a, b) => rank(a) - rank(b)) };
}

function distinct(notes: Note[]): Note[] {
  return [...new Map(notes.map((note) => [note.text, note])).values()];
}

/** The probability that the model gave all of its replies, if it reports that. */
function confidenceOf({ steps }: Run): number | undefined {
  const known = steps.flatMap(({ confidence }) => confidence ?? []);
  return known.length > 0 ? known.reduce((product, each) => product * each) : undefined;
}

/** A decline that leaves the reader able to judge the query, and to run it. */
function withheld(found: Answer): Answer {
  const sql = resultsOf(found).at(-1)?.sql;
  const answer = `I am not sure enough to answer.${sql ? ` I would have used this query:\n\n    ${oneLine(sql)}` : ""}`;
  const noNotes = { remarks: [], notes: [], warnings: [] };
  return { ...found, ...readValue("cannot answer"), ...noNotes, answer, prose: answer, unsure: true };
}

export function checkQuestion(question: string): void {
  const { length } = question;
  if (question.trim() === "") throw new InputError("bad_question", "The question is empty.");
  if (length > LONGEST_QUESTION)
    throw new InputError("bad_question", `The question has ${length} characters; the limit is ${LONGEST_QUESTION}.`);
}
