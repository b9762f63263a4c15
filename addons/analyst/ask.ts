import { InputError } from "../../engine/errors.js";
import { oneLine } from "../../engine/text.js";
import type { Finding } from "../../lib/finding.js";
import type { Message, Run } from "../../lib/types.js";
import { converse, type RunOptions, recall, runAgent } from "../production/index.js";
import { type Conclusion, conclude } from "./conclusion.js";
import { findingsOf, ungroundedNumbers } from "./evidence.js";
import { type Analyst, brief } from "./stages.js";

/** A run of the analyst, and what it comes to. */
export interface Answer extends Run, Conclusion {
  /** Those of the notes that are reasons to doubt the answer. The rest describe the data. */
  warnings: string[];
  /** From 0 to 1, for a model that reports the probabilities of its tokens. */
  confidence?: number;
  /** True when it declined only because its confidence was below the threshold. */
  unsure: boolean;
}

export interface AskOptions extends RunOptions {
  /** Makes the question the next turn of this stored conversation. */
  conversation?: string;
}

const LONGEST_QUESTION = 4000;

/**
 * Answers a question about a table.
 *
 * @example
 * const analyst = stage4Analyst(await chooseModel(), await loadTable("sales.csv"));
 * const { answer, value, notes } = await ask(analyst, "Which branch sold most?");
 */
export async function ask(
  analyst: Analyst,
  question: string,
  { conversation, ...options }: AskOptions = {},
): Promise<Answer> {
  checkQuestion(question);
  const history = conversation === undefined ? (options.history ?? []) : await recall(conversation, options);
  const earlier = history.flatMap(({ role, content }) => (role === "user" ? String(content) : [])).join("\n");
  const { agent, prompt } = brief(analyst, question, earlier);
  const asked =
    conversation === undefined
      ? await runAgent(agent, prompt, options)
      : await converse(agent, conversation, prompt, options);
  return answerOf({ ...asked, question }, history, analyst.minConfidence ?? analyst.model.minConfidence);
}

/** What a finished run of the analyst comes to. Below the `threshold` of confidence, it declines. */
export function answerOf(run: Run, history: Message[] = [], threshold = 0): Answer {
  const findings = findingsOf(run);
  const conclusion = conclude(run);
  const confidence = confidenceOf(run);

  if (confidence !== undefined && confidence < threshold && conclusion.value !== null) {
    return { ...run, ...unsureOf(findings.at(-1)), confidence, unsure: true, warnings: [] };
  }
  const invented = ungroundedNumbers(run, history).map(
    (number) => `No tool returned ${number}: the model wrote it by itself.`,
  );
  const warnings = [...new Set([...conclusion.notes, ...invented])];
  const notes = [...new Set([...warnings, ...findings.flatMap(({ notes }) => notes)])];
  return { ...run, ...conclusion, confidence, unsure: false, notes, warnings };
}

/** The probability that the model gave all of its replies, if it reports that. */
function confidenceOf({ steps }: Run): number | undefined {
  const known = steps.flatMap(({ confidence }) => confidence ?? []);
  return known.length > 0 ? known.reduce((product, each) => product * each) : undefined;
}

/** A decline that leaves the reader able to judge the query, and to run it. */
function unsureOf(last: Finding | undefined): Conclusion {
  const answer = `I am not sure enough to answer.${last ? ` I would have used this query:\n\n    ${oneLine(last.sql)}` : ""}`;
  return { value: null, declined: true, inferred: false, answer, notes: [] };
}

export function checkQuestion(question: string): void {
  if (question.trim() === "") throw new InputError("bad_question", "The question is empty.");
  if (question.length > LONGEST_QUESTION) {
    throw new InputError(
      "bad_question",
      `The question has ${question.length} characters; the limit is ${LONGEST_QUESTION}.`,
    );
  }
}
