import { toFloat } from "./python.js";

const SLOT = /@([\p{L}\p{N}_]+)\[([^\]\n]*)\]/gu;

/** The `@name[value]` pairs in a reply. A value ends at the first "]", and the last repeat of a name wins. */
export function namedValues(reply: string): Map<string, string> {
  return new Map([...reply.matchAll(SLOT)].map(([, name = "", value = ""]) => [name, value]));
}

/** InfiAgent-DABench's rule: every gold name has the same text, or a number within 1e-6. */
export function matchesDaBench(reply: string, gold: Record<string, string>): boolean {
  const given = namedValues(reply);
  return Object.entries(gold).every(([name, expected]) => {
    const value = given.get(name);
    if (value === undefined) return false;
    return value === expected || Math.abs((toFloat(value) ?? Number.NaN) - (toFloat(expected) ?? Number.NaN)) < 1e-6;
  });
}
