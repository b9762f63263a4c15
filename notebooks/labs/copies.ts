// Stage 3's second lab: a change to a tool, tried on made-up results.
import { z } from "zod";
import type { Cell } from "../../dist/index.js";
import type { Output, Result, Tool } from "../support/types.js";
import type { Case, Lab } from "./check.js";
import { expecting } from "./expect.js";

export type Change = (tool: Tool, toText: (result: Result) => string) => Tool;

const toText = ({ rows }: Result): string => JSON.stringify(rows);

function outputOf(rows: Cell[][]): Output {
  const result = { columns: ["a", "b"], rows, notes: ["A note."] };
  return { text: toText(result), result };
}

/** This tool gives back its argument. */
const ECHO: Tool<Output> = { name: "echo", description: "Echoes.", parameters: z.any(), run: async (output) => output };

function gives(name: string, output: Output, wanted = output): Case<Change> {
  return expecting(name, wanted, (change) => change(ECHO, toText).run(structuredClone(output)));
}

const one = (...cells: Cell[]): Output => outputOf(cells.map((cell) => [cell]));
const two = (...pairs: [Cell, Cell][]): Output => outputOf(pairs);

export const copiesLab: Lab<Change> = {
  measure: "Results that are changed, or kept, as they should be",
  starter: (tool) => tool,
  cases: [
    gives("One name, three times (rule 1)", one("West", "West", "West"), one("West")),
    gives("Two columns, both the same (rule 1)", two(["West", 4], ["West", 4]), two(["West", 4])),
    gives("Only some rows are the same (rule 2)", one(2, 2, 0)),
    gives("The first and last rows are the same (rule 2)", one(2, 0, 2)),
    gives("Only the first column is the same (rule 2)", two(["West", 4], ["West", 5])),
    gives("No rows (rule 2)", one()),
    gives("A tool that gives only text (rule 2)", { text: "No column is called staff." }),
  ],
  rules: [
    expecting("The tool's name and description (rule 3)", ["echo", "Echoes."], (change) => {
      const { name, description } = change(ECHO, toText);
      return [name, description];
    }),
  ],
};
