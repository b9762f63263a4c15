// Whether a folder's saved answers count. A file that the agent imports, or the server behind a model's name, can change
// unseen, so they count only on request, or when a fingerprint shows that nothing has changed.
import { InputError } from "../../engine/errors.js";
import { isOutage, type Question } from "../../lib/grade.js";
import { checkSame, type Identity, ownIdentity, readRuns, type SavedRuns, setAside } from "./folder.js";
import { hitLastingFailure } from "./stop.js";

interface Start {
  questions: Question[];
  repeat?: number;
  resume?: boolean;
  fingerprint?: string;
  onStatus?(status: string): void;
}

const START_AGAIN = "start again with --no-resume (`resume: false` in a program)";

/** The saved runs that an evaluation in `folder` may go on from. */
export async function openRuns(folder: string, identity: Identity, start: Start): Promise<SavedRuns> {
  const { questions, resume, fingerprint, onStatus } = start;
  const saved = await ownIdentity(folder);
  const repeat = start.repeat ?? saved?.repeat ?? 1;
  if (!saved) return { runs: new Map(), repeat, damaged: [] };

  if (resume !== false) {
    checkSame(folder, saved, identity, resume ? undefined : `Use a new folder, or ${START_AGAIN}.`);
    const all = await readRuns(questions, repeat, folder);
    const [runs, total] = [[...all.runs.values()], questions.length * repeat];
    const answers = runs.filter((run) => !isOutage(run));
    if (resume || answers.every((run) => fingerprint && run.fingerprint === fingerprint)) return all;
    // Starting again unasked would spend each day's quota on the same first questions.
    if (runs.length < total || runs.some(hitLastingFailure)) {
      throw new InputError(
        "unfinished_evaluation",
        `${folder} holds ${answers.length} of ${total} answers. If the agent and its model have not changed, go on with --resume (\`resume: true\`). Otherwise, ${START_AGAIN}.`,
      );
    }
  }
  const earlier = await setAside(folder);
  onStatus?.(`Every question is asked again. The earlier evaluation is now in ${earlier}.`);
  return { runs: new Map(), repeat, damaged: [] };
}
