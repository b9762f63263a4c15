import { statSync } from "node:fs";
import { InputError } from "../../engine/errors.js";
import type { Evaluation } from "../../lib/evaluate.js";
import type { ReportSubject } from "./saved.js";

export type { ReportSubject };

export interface ReportOptions {
  /** A second evaluation. The page then shows what changed from the first to this one. */
  other?: string | Pick<Evaluation, "rows">;
  title?: string;
}

/**
 * Writes one self-contained web page. `damaged` says which saved files could not be read.
 *
 * @example
 * await writeReport("changes.html", "scores/before", { other: "scores/after" });
 */
export async function writeReport(
  out: string,
  subject: ReportSubject,
  options: ReportOptions = {},
): Promise<{ damaged: string[] }> {
  checkPagePath(out);
  const [{ savedFrom }, { writePageAbout }] = await Promise.all([import("./saved.js"), import("./write.js")]);
  const saved = await savedFrom(subject);
  const other = options.other === undefined ? undefined : await savedFrom(options.other);
  await writePageAbout(out, saved, other, options.title);
  return { damaged: [...saved.damaged, ...(other?.damaged ?? [])] };
}

/** The ending keeps a slip of the hand from writing a page over a table or a run. */
export function checkPagePath(path: string): void {
  if (!/\.html?$/i.test(path)) throw new InputError("bad_file", `A page's name must end in .html, unlike "${path}".`);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError("bad_file", `${path} is a folder, not a file.`);
}
