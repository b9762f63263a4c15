// The planning lesson's lab: made-up plans, run by the reader's code on a scripted analyst.
import type { Cell } from "../../dist/index.js";
import type { Case, Lab } from "./check.js";
import { expecting, notWritten } from "./expect.js";

export type RunPlan = (plan: string[], answer: (step: string) => Promise<Cell>) => Promise<Cell>;

/** The analyst gives `results` in turn. `asked` is what it should be asked. */
function runs(name: string, plan: string[], results: Cell[], asked: string[], result: Cell): Case<RunPlan> {
  return expecting(`${name}: ${JSON.stringify(plan)}`, { asked, result }, async (runPlan) => {
    const seen: string[] = [];
    return { result: await runPlan([...plan], async (step) => results[seen.push(step) - 1] ?? null), asked: seen };
  });
}

export const planLab: Lab<RunPlan> = {
  measure: "Plans that are run as they should be",
  starter: notWritten,
  cases: [
    runs("One step (rule 1)", ["Total km?"], [90], ["Total km?"], 90),
    runs("A name (rule 2)", ["Top van?", "Km of #1?"], ["Wren", 40], ["Top van?", "Km of Wren?"], 40),
    runs("Two results (rule 2)", ["A?", "B?", "(#2 - #1) / #1"], [4, 6, 0.5], ["A?", "B?", "(6 - 4) / 4"], 0.5),
    runs("A result of zero (rule 3)", ["A?", "Rows above #1?"], [0, 0], ["A?", "Rows above 0?"], 0),
    runs("A step with no result (rule 3)", ["A?", "B?", "#2"], [null, 6, 6], ["A?"], null),
    runs("A step that uses a later result (rule 4)", ["A?", "B of #3?", "C?"], [1, 2, 3], [], null),
    runs("A step that uses its own result (rule 4)", ["A?", "B of #2?"], [1, 2], [], null),
    runs("A step 0 (rule 4)", ["A?", "B of #0?"], [1, 2], [], null),
    runs("No steps (rule 4)", [], [], [], null),
  ],
};
