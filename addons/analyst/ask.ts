import { InputError } from "../../engine/errors.js";
import type { Finding } from "../../lib/finding.js";
import type { Event, Run } from "../../lib/types.js";
import { copiedIntoTemplate } from "../benchmarks/dabench-template.js";
import { findMentions } from "../coach/mentions.js";
import { withResultTable } from "../coach/result-table.js";
import { converse, type RunOptions, recall, runAgent } from "../production/index.js";
import { type Conclusion, conclude } from "./conclusion.js";
import { findingsOf, ungroundedNumbers } from "./evidence.js";
import { type Analyst, brief, coachOf } from "./stages.js";
import { queryWarnings } from "./warnings.js";

/** A run of the analyst, and what it comes to. */
export interface Answer extends Run, Conclusion {
  /** Those of the notes that are reasons to doubt the answer. The rest describe the data. */
  warnings: string[];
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
  const briefing = brief(analyst, question, earlier);
  const { agent, prompt } = briefing;
  const onEvent = (event: Event): void => {
    briefing.onEvent?.(event);
    options.onEvent?.(event);
  };
  const asked =
    conversation === undefined
      ? await runAgent(agent, prompt, { ...options, onEvent })
      : await converse(agent, conversation, prompt, { ...options, onEvent });
  const findings = findingsOf(asked);
  const last = findings.at(-1);
  const answer = repaired(analyst, question, asked.answer, last);
  const run = { ...asked, question, answer };
  const conclusion = conclude(run);

  const warnings = [
    ...conclusion.notes,
    ...(last && answer !== "" && !conclusion.declined ? queryWarnings(briefing, last) : []),
    ...ungroundedNumbers(run, history).map((number) => `No tool returned ${number}: the model wrote it by itself.`),
  ];
  const notes = [
    ...warnings,
    ...findings.flatMap(({ notes }) => notes),
    ...(answer === asked.answer ? [] : [`The answer was copied from the result. The model wrote: ${asked.answer}`]),
  ];
  return { ...run, ...conclusion, notes: [...new Set(notes)], warnings: [...new Set(warnings)] };
}

/** The answer with the coach's repairs, if the analyst has a coach. */
function repaired(analyst: Analyst, question: string, answer: string, last: Finding | undefined): string {
  const { table } = analyst;
  const { templates, tables } = coachOf(analyst) || {};
  const copied = templates ? copiedIntoTemplate(question, answer, last) : answer;
  return tables ? withResultTable({ table, question, mentions: findMentions(table, question) }, copied, last) : copied;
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
