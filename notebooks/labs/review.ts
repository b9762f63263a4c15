// A practice lab: the untrained model's runs on the dev set, given to the reader's review.
import type { Call, Run } from "../support/types.js";
import type { Case, Lab } from "./check.js";
import { callGiving, FAILED_CALL, runOf, untrainedCalls } from "./runs.js";

export type Review = (run: Run) => string;

/** What a reply writes after its last "Final answer:", if it has such a line. */
export function finalLine(reply: string): string | undefined {
  const found = [...reply.replace(/[*`]/g, "").matchAll(/final answer:(.*)/gi)].at(-1);
  return found?.[1]?.trim().replace(/\.$/, "");
}

function keeps(name: string, run: Run): Case<Review> {
  return {
    name,
    fault(review) {
      const reply = review(structuredClone(run));
      return reply === run.answer ? undefined : `It returned "${reply}", and should keep "${run.answer}".`;
    },
  };
}

function declines(name: string, run: Run): Case<Review> {
  return {
    name,
    fault(review) {
      const reply = review(structuredClone(run));
      return finalLine(String(reply)) === "cannot answer" ? undefined : `It returned "${reply}", and should decline.`;
    },
  };
}

/** A made-up run, with one step for each list of calls. */
const madeUp = (written: string, ...steps: Call[][]): Run => runOf("", `Final answer: ${written}`, steps);
const column = (...cells: (string | number)[]): Call => callGiving(cells.map((cell) => [cell]));

const LABELLED = callGiving([
  ["North", 1],
  ["South", 2],
]);

const RULES: Case<Review>[] = [
  keeps("A list, given as table", madeUp("table", [column(1, 2)])),
  keeps("A list, given in square brackets", madeUp("[1, 2]", [column(1, 2)])),
  keeps("A list, and a reply with no final line", runOf("", "They are 1 and 2.", [[column(1, 2)]])),
  keeps("One column that repeats one value", madeUp("West", [column("West", "West", "West")])),
  keeps("One figure from rows that have labels", madeUp("2", [LABELLED])),
  keeps("One row with two columns", madeUp("North", [callGiving([["North", 1]])])),
  keeps("A run with no calls", madeUp("4")),
  keeps("A count of 0, with a note that no rows matched", madeUp("0", [callGiving([[0]], ["no rows matched"])])),
  keeps("No rows at first, then a query that worked", madeUp("7", [column()], [column(7)])),
  keeps("Two queries in one step, of which the second worked", madeUp("7", [column(), column(7)])),
  declines("A query that worked, then no rows", madeUp("7", [column(7)], [column()])),
  declines("No rows, then a call that failed", madeUp("7", [column()], [FAILED_CALL])),
  declines("No rows, given as table", madeUp("table", [column()])),
  declines("One name from a list of two", madeUp("North", [column("North", "South")])),
  declines("One figure from a list whose values mostly agree", madeUp("5", [column(5, 5, 6, 5)])),
  declines("One name that starts with the word table", madeUp("tableware", [column("tableware", "linen")])),
  declines(
    "One figure from a list, after a sentence about the table",
    runOf("", "The table gives [1, 2].\nFinal answer: 2", [[column(1, 2)]]),
  ),
];

/** The wrong answers that a run alone gives away. The others need a gold, so they are not scored. */
const UNSUPPORTED = [
  "What percentage of the chain's net sales came from Kingsway?",
  "Which product sold best in the South?",
  "What were the net sales of the Westgate branch in April?",
];

export async function reviewLab(): Promise<Lab<Review>> {
  const cases = (await untrainedCalls()).flatMap(({ question, answer, call, isRight }) => {
    const run = runOf(question, answer, [[call]]);
    if (isRight) return keeps(question, run);
    return UNSUPPORTED.includes(question) ? declines(question, run) : [];
  });
  const measure = "Right answers kept, and unsupported answers removed";
  return { measure, starter: (run) => run.answer, cases, rules: RULES };
}
