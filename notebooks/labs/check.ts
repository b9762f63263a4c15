// Scores a reader's solution to a lab, beside the code that the lab starts from.
import { inspect } from "node:util";
import { IS_STRICT } from "../../dist/addons/course/settings.js";
import { showCode } from "../../dist/course.js";

/** One thing that a solution must get right. */
export interface Case<Solution> {
  /** What is tried, in words that a reader can act on. */
  name: string;
  /** Says what is wrong, or gives undefined if nothing is. Anything that it throws counts as a fault too. */
  fault(solution: Solution): string | undefined | Promise<string | undefined>;
}

export interface Lab<Solution> {
  /** What the score counts, such as "Recorded calls that give the right figure". */
  measure: string;
  /** The code that the lab starts from. Its score is the score before. */
  starter: Solution;
  /** The cases that make up the score. */
  cases: Case<Solution>[];
  /** Further cases for the rules in the lab's text. They are not scored, but a solution must pass them. */
  rules?: Case<Solution>[];
}

export interface Outcome {
  before: number;
  after: number;
  total: number;
  /** One for each case or rule that the solution fails. The lab is solved when there are none. */
  faults: string[];
}

const FAULTS_SHOWN = 3;

export async function judge<Solution>(
  { starter, cases, rules = [] }: Lab<Solution>,
  solution: Solution,
): Promise<Outcome> {
  const total = cases.length;
  const before = total - (await faultsOf(cases, starter)).length;
  const missed = await faultsOf(cases, solution);
  return { before, after: total - missed.length, total, faults: [...missed, ...(await faultsOf(rules, solution))] };
}

/** Shows the score before and after, and the first faults. An unsolved lab fails its cell only under `npm start`. */
export async function check<Solution>(lab: Lab<Solution>, solution: Solution): Promise<void> {
  const outcome = await judge(lab, solution);
  const text = outcomeText(lab.measure, outcome);
  if (outcome.faults.length > 0 && IS_STRICT) throw new Error(text);
  showCode(text, "text");
}

export function outcomeText(measure: string, { before, after, total, faults }: Outcome): string {
  const score = `${measure}\n  before:         ${before} of ${total}\n  with your code: ${after} of ${total}`;
  if (faults.length === 0) return `${score}\n\nSolved.`;
  const more = faults.length > FAULTS_SHOWN ? [`And ${faults.length - FAULTS_SHOWN} more.`] : [];
  return [score, "Not solved yet.", ...faults.slice(0, FAULTS_SHOWN), ...more].join("\n\n");
}

/** Code may throw any value. An error from a cell is not an instance of this file's `Error`, so its shape is tested. */
export function thrownText(thrown: unknown): string {
  const text = typeof thrown === "object" && thrown !== null && "message" in thrown ? thrown.message : thrown;
  return typeof text === "string" ? text : inspect(text);
}

async function faultsOf<Solution>(cases: Case<Solution>[], solution: Solution): Promise<string[]> {
  const faults: string[] = [];
  for (const each of cases) {
    try {
      const fault = await each.fault(solution);
      if (fault !== undefined) faults.push(`${each.name}\n  ${fault}`);
    } catch (thrown) {
      faults.push(`${each.name}\n  Your code threw: ${thrownText(thrown)}`);
    }
  }
  return faults;
}
