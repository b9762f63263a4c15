// A practice lab: the untrained model's calls on the dev set, given to the reader's shortcut.
import type { Call } from "../support/types.js";
import type { Case, Lab } from "./check.js";
import { callGiving, FAILED_CALL, untrainedCalls } from "./runs.js";

export type Shortcut = (call: Call) => string | undefined;

function answers(question: string, call: Call, value: string): Case<Shortcut> {
  const wanted = `Final answer: ${value}`;
  return {
    name: `${question} (the tool gave ${call.text})`,
    fault(shortcut) {
      const reply = shortcut(structuredClone(call));
      if (reply === undefined) return "It returned undefined, so the model is asked again.";
      return reply === wanted ? undefined : `It returned "${reply}", and should return "${wanted}" (rule 1).`;
    },
  };
}

function leavesToModel(name: string, call: Call): Case<Shortcut> {
  return {
    name,
    fault(shortcut) {
      const reply = shortcut(structuredClone(call));
      return reply === undefined ? undefined : `It returned "${reply}", but the model should read this (rule 2).`;
    },
  };
}

const RULES: Case<Shortcut>[] = [
  answers("How many rows have a negative cost?", callGiving([[0]]), "0"),
  answers("How many rows does Kingsway have for May?", callGiving([[1]]), "1"),
  answers("What share of the items came back?", callGiving([[0.004]]), "0.004"),
  answers("Is any cost negative?", callGiving([[false]]), "no"),
  answers("Is every cost positive?", callGiving([[true]]), "yes"),
  leavesToModel("A call that failed", FAILED_CALL),
  leavesToModel("A tool that returns text", { tool: "check_columns", args: '{"names":["x"]}', text: "No column x." }),
  leavesToModel("A result with no rows", callGiving([])),
  leavesToModel("A missing value", callGiving([[null]])),
  leavesToModel("A note that no rows matched", callGiving([[0]], ["no rows matched"])),
  leavesToModel("A note about the data", callGiving([[35315.45]], ["cost has 3 missing values."])),
  leavesToModel("Two rows", callGiving([["Flagship"], ["Flagship"]])),
  leavesToModel("Two columns", callGiving([["Flagship", 55478.52]])),
];

/** The score counts the questions whose query gave the right answer and nothing else. */
export async function shortcutLab(): Promise<Lab<Shortcut>> {
  const cases = (await untrainedCalls()).flatMap(({ question, call, isRight }) => {
    const cells = call.result.rows.flat();
    return isRight && cells.length === 1 ? answers(question, call, String(cells[0])) : [];
  });
  return { measure: "Right answers that take one model call, not two", starter: () => undefined, cases, rules: RULES };
}
