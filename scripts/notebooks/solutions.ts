// The comments that mark a lab's solution in a finished notebook, and the two forms of a cell without them.
import { InputError } from "../../engine/errors.js";

const MARKER_LINE = /^[ \t]*\/\/ (BEGIN SOLUTION|END SOLUTION|STARTER:).*\n?/gm;
const BLOCK = /^([ \t]*)\/\/ BEGIN SOLUTION *\n((?:(?!.*\/\/ BEGIN SOLUTION).*\n)*?)[ \t]*\/\/ END SOLUTION *$/gm;
const STARTER = /^([ \t]*)\/\/ STARTER: ?(.*)$/gm;
/** Looser than the markers, so that a mistyped one is refused and does not give its solution away. */
const STRAY = /^.*\/\/\s*((BEGIN|END)[ _-]?SOLUTION|STARTER:).*$/im;

const BLANK = ["// Your code here.", 'throw new Error("Not written yet.");'];

export function withoutMarkers(source: string): string {
  return source.replace(MARKER_LINE, "").trimEnd();
}

/** A cell as a student gets it: each solution is replaced by its starter lines, or by a blank to fill in. */
export function withoutSolutions(source: string): string {
  const result = source.replace(BLOCK, (_block, indent: string, body: string) => {
    const starters = [...body.matchAll(STARTER)].map(([, margin, code]) => `${margin}${code}`.trimEnd());
    return (starters.length > 0 ? starters : BLANK.map((line) => indent + line)).join("\n");
  });
  const stray = result.match(STRAY)?.[0].trim();
  if (stray) throw new InputError("bad_file", `The line "${stray}" is not part of a whole solution block.`);
  return result;
}
