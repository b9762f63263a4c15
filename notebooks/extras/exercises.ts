// The cases that the exercises are checked against. The solutions are in solutions.ipynb.
import { inspect, isDeepStrictEqual } from "node:util";
import { showCode } from "../../dist/course.js";

/** The expected outcome of a case in which the function should throw, with a message that holds this text. */
class Throws {
  constructor(readonly text: string) {}
}

type Case = [args: unknown[], expected: unknown];

const REGIONS = ["North", "South", "East"];

const CASES = {
  findJson: [
    [['{"answer": "8"}'], { answer: "8" }],
    [['Sure! Here it is: {"answer": "8"} Anything else?'], { answer: "8" }],
    [['```json\n{"filter": {"tier": "Express"}}\n```'], { filter: { tier: "Express" } }],
    [["I am a language model."], new Throws("JSON")],
    [['{"answer": "cut o'], new Throws("JSON")],
  ],
  matchValue: [
    [["North", REGIONS], "North"],
    [[" north ", REGIONS], "North"],
    [["Nort", REGIONS], new Throws("North, South, East")],
    [["us", ["US", "us"]], "us"],
    [["Us", ["US", "us"]], new Throws("US, us")],
  ],
  capResult: [
    [["short", 10], "short"],
    [["exactly 10", 10], "exactly 10"],
    [["a result that runs on", 8], "a result\n[cut: 13 more characters]"],
  ],
  callPercentChange: [
    [[{ from: 80, to: 100 }], "25"],
    [[{ from: 200, to: 150 }], "-25"],
    [[{ from: "eighty", to: 100 }], "invalid_arguments"],
    [[{ from: 80 }], "invalid_arguments"],
    [[{ from: 0, to: 100 }], "tool_failed"],
  ],
  readAmount: [
    [["1,204"], 1204],
    [["712k"], 712_000],
    [["$1.5 million"], 1_500_000],
    [["12 km"], 12],
    [["none at all"], undefined],
  ],
  questionsNeeded: [
    [[0.5], 4],
    [[0.8], 16],
    [[0.95], 73],
  ],
  sameName: [
    [["Mill Lane", "MILL LANE"], true],
    [["Mill Lane", " Mill-Lane"], true],
    [["Mill Lane", "Mill Lake"], false],
    [["C", "C++"], false],
    [["A+", "A-"], false],
    [["1.1", "11"], false],
  ],
  doubtsMedian: [
    [["What is the median cost?", "SELECT AVG(cost) FROM data"], true],
    [["Median cost, please.", "select avg(cost) from data"], true],
    [["What is the median cost?", "SELECT MEDIAN(cost) FROM data"], false],
    [["What is the average cost?", "SELECT AVG(cost) FROM data"], false],
    [["Is the median above the mean?", "SELECT MEDIAN(cost) > AVG(cost) FROM data"], false],
  ],
} satisfies Record<string, Case[]>;

type Attempt = (...args: never[]) => unknown;
type Attempts = Partial<Record<keyof typeof CASES, Attempt>>;

/** Tries a function, given by name as in `check({ findJson })`, and shows the first case that it fails. */
export async function check(attempts: Attempts): Promise<void> {
  for (const [name, attempt] of Object.entries(attempts)) {
    const fault = await firstFault(name, attempt);
    showCode(fault ? `Not yet: ${fault}` : `${name} passes.`, "text");
  }
}

/** The same, but a failure stops the notebook. */
export async function mustPass(attempts: Attempts): Promise<void> {
  for (const [name, attempt] of Object.entries(attempts)) {
    const fault = await firstFault(name, attempt);
    if (fault) throw new Error(fault);
  }
  await check(attempts);
}

async function firstFault(name: string, attempt: Attempt): Promise<string | undefined> {
  for (const [args, expected] of CASES[name as keyof typeof CASES] as Case[]) {
    const outcome = await (async () => attempt(...(args as never[])))().catch((error) => new Throws(error.message));
    const isRight =
      expected instanceof Throws
        ? outcome instanceof Throws && outcome.text.includes(expected.text)
        : isDeepStrictEqual(outcome, expected);
    if (isRight) continue;
    return `${name}(${args.map((arg) => inspect(arg)).join(", ")})\n  expected ${describe(expected)}\n  but got  ${describe(outcome)}`;
  }
  return undefined;
}

function describe(outcome: unknown): string {
  return outcome instanceof Throws ? `an error: ${outcome.text}` : inspect(outcome);
}
