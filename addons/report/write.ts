import { InputError } from "../../engine/errors.js";
import { answersHtml } from "./answers.js";
import { comparisonHtml } from "./comparison.js";
import { evaluationHtml } from "./evaluation.js";
import { writePage } from "./page.js";
import type { Saved } from "./saved.js";

/** Chooses the kind of page that suits what was saved. */
export async function writePageAbout(out: string, saved: Saved, other?: Saved, title?: string): Promise<void> {
  if (other) {
    const ungraded = [saved, other].find(({ kind }) => kind !== "evaluation");
    if (ungraded)
      throw new InputError("bad_file", `Only evaluations can be compared, and ${ungraded.name ?? "a run"} is not one.`);
    const names = saved.name === other.name ? "From A to B" : `${saved.name ?? "A"} → ${other.name ?? "B"}`;
    return writePage(out, "Comparison", title ?? names, await comparisonHtml(saved, other));
  }
  if (saved.kind === "evaluation")
    return writePage(out, "Evaluation", title ?? saved.name ?? "Results", await evaluationHtml(saved));
  const [first, second] = saved.runs;
  const kind = second ? "Answers" : "Answer";
  return writePage(out, kind, title ?? saved.name ?? first?.agent ?? "Agent", await answersHtml(saved));
}
