import { converse, type Run, type RunOptions, recall, runAgent } from "./agent/index.js";
import { type Analyst, brief } from "./analyst/analyst.js";
import { committedValue, findingsOf, ungroundedNumbers, type Value } from "./analyst/evidence.js";
import { substitution } from "./analyst/substitutions.js";
import { copiedIntoTemplate } from "./analyst/template.js";
import { InputError } from "./errors.js";
import { readAnswer } from "./eval/read-answer.js";

/** A run of the analyst, and what it comes to. */
export interface Answer extends Run {
  /** The bare number, name, yes or no, or list that the answer gives. Null when it gives none. */
  value: Value;
  declined: boolean;
  /** What to know before trusting it: the data notes that bear on its queries, and any doubts. */
  notes: string[];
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
  const findings = findingsOf(asked);
  const last = findings.at(-1);
  const answer =
    analyst.model.provider === "embedded" ? copiedIntoTemplate(question, asked.answer, last) : asked.answer;
  const run = { ...asked, question, answer };

  const { declined } = readAnswer(answer, question);
  const substitutions = await Promise.all(findings.map((finding) => substitution(analyst.table, question, finding)));
  const notes = [
    ...(declined ? [] : substitutions.filter((note) => note !== undefined)),
    ...findings.flatMap(({ notes }) => notes),
    ...(last?.hints.map((hint) => `The model overruled a check: ${hint}`) ?? []),
    ...(answer === asked.answer ? [] : [`Copied from the template and the result. The model wrote: ${asked.answer}`]),
    ...ungroundedNumbers(run, history).map((number) => `No tool returned ${number}: the model wrote it by itself.`),
  ];
  return { ...run, value: declined ? null : committedValue(run), declined, notes: [...new Set(notes)] };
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
