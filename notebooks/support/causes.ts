// Publishes the causes that notebook 4 finds for its failures, which notes/failures.md counts.
import { join } from "node:path";
import { PUBLISHED, SETTINGS } from "../../dist/addons/course/settings.js";
import { csvText } from "../../dist/addons/storage/csv.js";
import { writeAtomically } from "../../dist/addons/storage/files.js";

type Failures = { question: { id: string }; cause: string }[];

/** Takes the failures of each results file. It writes only under `npm run record`, so a reader's run changes nothing. */
export async function saveCauses(byFile: Record<string, Failures>): Promise<void> {
  if (!SETTINGS.isRecording) return;
  const lines = Object.entries(byFile).flatMap(([file, failures]) =>
    failures.map(({ question, cause }) => [file, question.id, cause]),
  );
  await writeAtomically(join(PUBLISHED, "failure_causes.csv"), csvText(["file", "id", "kind"], lines));
}
