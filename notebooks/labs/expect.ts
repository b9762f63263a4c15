// For the labs that start from nothing: a case that compares what a solution did with what its text asks for.
import type { Case } from "./check.js";

export function notWritten(): never {
  throw new Error("Not written yet.");
}

export function expecting<Solution>(
  name: string,
  wanted: unknown,
  observe: (solution: Solution) => unknown,
): Case<Solution> {
  return {
    name,
    async fault(solution) {
      const [right, got] = [textOf(wanted), textOf(await observe(solution))];
      return right === got ? undefined : `Expected: ${right}\n  But got:  ${got}`;
    },
  };
}

/** JSON with its keys in order. A cell's objects have other prototypes than this file's, so only their text can be compared. */
function textOf(value: unknown): string {
  return JSON.stringify(value, (_key, part) =>
    part && typeof part === "object" && !Array.isArray(part) ? Object.fromEntries(Object.entries(part).sort()) : part,
  );
}
