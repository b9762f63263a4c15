// Stage 3's lab: a scripted agent that answers, fails and goes down, run through the reader's evaluation loop.
import { type Gold, type Grade, ModelError, type Posed, type Question } from "../../dist/index.js";
import type { Graded, Run } from "../support/types.js";
import type { Lab } from "./check.js";
import { expecting, notWritten } from "./expect.js";

export type Evaluate = (
  questions: Question[],
  solve: (question: Posed) => Promise<Run>,
  grader: (run: Run, question: Question) => Grade,
) => Promise<Graded[]>;

/** The agent repeats the question as its answer, unless the question names a failure. */
const FAILURES: Record<string, Error> = {
  down: new ModelError("unreachable", "The server is not answering."),
  garbled: new ModelError("bad_generation", "The reply was refused."),
  locked: new ModelError("auth", "The key is wrong."),
  bug: new TypeError("The agent has a bug."),
};

function questionsOf(...pairs: [question: string, gold: Gold][]): Question[] {
  return pairs.map(([question, answer], at) => ({ id: `q${at + 1}`, table: "t.csv", category: "c", question, answer }));
}

async function solve({ question }: Posed): Promise<Run> {
  if (FAILURES[question]) throw FAILURES[question];
  return { question, answer: question, stop: "answered", steps: [] };
}

function grader({ answer }: Run, question: Question): Grade {
  return answer === "pass" ? "declined" : answer === question.answer ? "correct" : "wrong";
}

async function outcome(evaluate: Evaluate, ...asked: string[]): Promise<string[] | string> {
  try {
    const graded = await evaluate(questionsOf(...asked.map((text): [string, Gold] => [text, "4"])), solve, grader);
    return graded.map(({ question, run, grade }) => `${question.id} (gold ${question.answer}): ${run.stop}, ${grade}`);
  } catch (error) {
    if (!Object.values(FAILURES).includes(error as Error)) throw error;
    return `It throws: ${(error as Error).message}`;
  }
}

const RIGHT = "q2 (gold 4): answered, correct";

export const evaluationLab: Lab<Evaluate> = {
  measure: "Evaluations that go as they should",
  starter: notWritten,
  cases: [
    expecting(
      "Each question gets the grader's grade (rules 1 and 3)",
      ["q1 (gold 4): answered, wrong", RIGHT, "q3 (gold 4): answered, declined"],
      (evaluate) => outcome(evaluate, "5", "4", "pass"),
    ),
    expecting("One question at a time, each once (rule 1)", ["ask a", "end a", "ask b", "end b"], async (evaluate) => {
      const events: string[] = [];
      const slowly = async (posed: Posed): Promise<Run> => {
        events.push(`ask ${posed.question}`);
        await new Promise((resolve) => setTimeout(resolve));
        events.push(`end ${posed.question}`);
        return solve(posed);
      };
      await evaluate(questionsOf(["a", 1], ["b", 2]), slowly, grader);
      return events;
    }),
    expecting(
      "What the agent is given (rule 2)",
      [{ id: "q1", table: "t.csv", question: "a", duplicates: "dropped" }],
      async (evaluate) => {
        const given: Posed[] = [];
        const questions = questionsOf(["a", 1]).map((each): Question => ({ ...each, duplicates: "dropped" }));
        const watched = (posed: Posed): Promise<Run> => {
          given.push({ ...posed });
          return solve(posed);
        };
        await evaluate(questions, watched, grader);
        return given;
      },
    ),
    expecting("An outage (rule 4)", ["q1 (gold 4): model_error, error", RIGHT], (evaluate) =>
      outcome(evaluate, "down", "4"),
    ),
    expecting("A reply that the provider refused (rule 4)", ["q1 (gold 4): model_error, wrong", RIGHT], (evaluate) =>
      outcome(evaluate, "garbled", "4"),
    ),
    expecting("A wrong key (rule 5)", "It throws: The key is wrong.", (evaluate) => outcome(evaluate, "locked", "4")),
    expecting("A bug (rule 5)", "It throws: The agent has a bug.", (evaluate) => outcome(evaluate, "4", "bug")),
  ],
};
