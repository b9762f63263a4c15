// Runs a lab's cell as the notebook has it, as a student gets it, or with one edit, and scores what it gives to `check`.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { transformSync } from "esbuild";
import { describe, expect, it } from "vitest";
import { judge, type Lab, type Outcome } from "../../notebooks/labs/check.js";
import { withoutSolutions } from "../../scripts/notebooks/solutions.js";

/** A change to the solution's source. `fault` is a part of what the check must then say. */
export type Edit = [name: string, from: string, to: string];
export type Mistake = [...Edit, fault: string];

const IMPORT = /^import (?:\* as (\w+)|(\{[^}]*\})) from "(.+)";$/gm;
const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

function labSource(notebook: string, name: string): string {
  const { cells } = JSON.parse(readFileSync(notebook, "utf8"));
  const sources: string[] = cells.filter((cell) => cell.metadata.tags?.includes("lab")).map((c) => c.source.join(""));
  const first = sources.findIndex((each) => each.includes(`function ${name}(`));
  if (first < 0) throw new Error(`No lab in ${notebook} defines ${name}.`);
  const last = sources.findIndex((each, at) => at >= first && each.includes("await check("));
  return sources
    .slice(first, last + 1)
    .join("\n")
    .replace(/^export /gm, "");
}

/** The cell sees only what it imports itself, as in a fresh kernel. */
async function outcomeOf(notebook: string, source: string): Promise<Outcome> {
  let outcome: Outcome | undefined;
  async function check(lab: Lab<unknown>, solution: unknown): Promise<void> {
    outcome = await judge(lab, solution);
  }
  async function load(from: string): Promise<unknown> {
    if (from.endsWith("/check.js")) return { check };
    return import(from.startsWith(".") ? resolve(dirname(notebook), from) : from);
  }
  const { code } = transformSync(source, { loader: "ts" });
  const body = code.replace(IMPORT, (_, all, names, from) => `const ${all ?? names} = await load("${from}");`);
  await new AsyncFunction("load", body)(load);
  if (!outcome) throw new Error("The cell never calls check.");
  return outcome;
}

/** Tests the lab that defines the function `name`. */
export function testLab(notebook: string, name: string, right: Edit[] = [], wrong: Mistake[] = []): void {
  describe(`the lab on ${name}`, () => {
    const source = labSource(notebook, name);
    async function faultsAfter(from: string, to: string): Promise<string> {
      expect(source.split(from), `"${from}" must occur once`).toHaveLength(2);
      const edited = source.replace(from, () => to);
      return (await outcomeOf(notebook, edited)).faults.join("\n");
    }

    it("is solved by its solution, which raises the score", async () => {
      const { before, after, faults } = await outcomeOf(notebook, source);
      expect(faults).toEqual([]);
      expect(after).toBeGreaterThan(before);
    });
    it("gives the student's starting code the score that it reports as before", async () => {
      const { before, after } = await outcomeOf(notebook, withoutSolutions(source));
      expect(after).toBe(before);
    });
    it.each(right)("accepts one that %s", async (_, from, to) => expect(await faultsAfter(from, to)).toBe(""));
    it.each(wrong)("rejects one that %s", async (_, from, to, fault) => {
      expect(await faultsAfter(from, to)).toContain(fault);
    });
  });
}
