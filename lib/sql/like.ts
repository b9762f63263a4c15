import { type Budget, COST } from "./limits.js";
import { mistake } from "./mistakes.js";

const ANY_RUN = Symbol("%");
const ANY_ONE = Symbol("_");

/** A test for a LIKE pattern. A regular expression could take exponential time; this only ever returns to the last %. */
export function likeTest(pattern: string, escapeWith: string, budget: Budget): (text: string) => boolean {
  if ([...escapeWith].length > 1) mistake("ESCAPE takes one character.");
  const steps: (string | symbol)[] = [];
  const characters = pattern[Symbol.iterator]();
  for (const character of characters) {
    if (character === escapeWith)
      steps.push(characters.next().value ?? mistake("A LIKE pattern cannot end with its ESCAPE character."));
    else steps.push(character === "%" ? ANY_RUN : character === "_" ? ANY_ONE : character);
  }
  budget.spend(steps.length * COST.character);

  return (whole) => {
    const text = /[\u{10000}-\u{10ffff}]/u.test(whole) ? [...whole] : whole;
    let [at, step, runStep, runEnd] = [0, 0, -1, 0];
    while (at < text.length) {
      budget.spend(COST.character);
      if (steps[step] === ANY_RUN) {
        runStep = ++step;
        runEnd = at;
      } else if (steps[step] === ANY_ONE || steps[step] === text[at]) {
        step++;
        at++;
      } else if (runStep < 0) return false;
      else {
        step = runStep;
        at = ++runEnd;
      }
    }
    while (steps[step] === ANY_RUN) step++;
    budget.spend(step * COST.character);
    return step === steps.length;
  };
}
