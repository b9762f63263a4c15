// Each lab's check must accept its published solution and other right ones, and reject likely mistakes.
import { readFileSync } from "node:fs";
import * as aq from "arquero";
import { transformSync } from "esbuild";
import { describe, expect, it } from "vitest";
import { aggregate, oneOf } from "../../notebooks/01_bare_loop.js";
import { finalLine, isGold, numbersIn } from "../../notebooks/03_evaluation.js";
import { judge, type Lab } from "../../notebooks/labs/check.js";
import { toolLab } from "../../notebooks/labs/stage1.js";
import { shortcutLab } from "../../notebooks/labs/stage2.js";
import { figureLab, reviewLab } from "../../notebooks/labs/stage3.js";

type Edit = [name: string, from: string, to: string];

/** The function that a solutions notebook gives to `mustPass`, after one edit to its source. */
function solutionIn<Solution>(name: string, [, from, to]: Edit = ["", "", ""]): Solution {
  const [notebook, number = 1] = name.split(", lab ");
  const { cells } = JSON.parse(readFileSync(`notebooks/labs/solutions/${notebook}.ipynb`, "utf8"));
  const code = cells.filter((cell: { cell_type: string }) => cell.cell_type === "code");
  const source = [code[Number(number) - 1].source].flat().join("");
  expect(source).toContain(from);
  const body = source
    .replace(from, () => to)
    .replace(/^import .*$/gm, "")
    .replace(/^await mustPass\(.*, (\w+)\);$/m, "return $1;");
  const given = { aq, aggregate, oneOf, finalLine, isGold, numbersIn };
  return new Function(...Object.keys(given), transformSync(body, { loader: "ts" }).code)(...Object.values(given));
}

function testLab<Solution>(notebook: string, load: () => Promise<Lab<Solution>>, right: Edit[], wrong: Edit[]): void {
  describe(notebook, () => {
    let loading: Promise<Lab<Solution>> | undefined;
    async function outcomeOf(edit?: Edit) {
      loading ??= load();
      return judge(await loading, solutionIn<Solution>(notebook, edit));
    }

    it("is solved by its solution, which raises the score", async () => {
      const { before, after, faults } = await outcomeOf();
      expect(faults).toEqual([]);
      expect(after).toBeGreaterThan(before);
    });
    it.each(right)("accepts one that %s", async (...edit) => expect((await outcomeOf(edit)).faults).toEqual([]));
    it.each(wrong)("rejects one that %s", async (...edit) => expect((await outcomeOf(edit)).faults).not.toEqual([]));
  });
}

testLab(
  "stage1",
  toolLab,
  [
    ["does not round", ".toFixed(2)", ""],
    ["trims values", "String(value).toLowerCase()", "String(value).trim().toUpperCase().toLowerCase()"],
  ],
  [
    ["counts months from 0", "Number(given) - 1", "Number(given)"],
    ["takes 13 for January", "Number(given) - 1", "(Number(given) - 1) % 12"],
    ["guesses from any first letters", "lower(choice) === lower(given)", "lower(choice).startsWith(lower(given))"],
    ["takes the first choice for an unknown value", "?? given;", "?? choices[0];"],
    ["computes a mean for a median", "aq.op[operation]", 'aq.op[operation === "median" ? "mean" : operation]'],
  ],
);

testLab(
  "stage2",
  shortcutLab,
  [["rounds figures", '"no" : cell}', '"no" : typeof cell === "number" ? +cell.toFixed(2) : cell}']],
  [
    ["ignores notes", " || result.notes.length > 0", ""],
    ["turns away 0 and false", "cells[0] === null", "!cells[0]"],
    ["answers with a missing value", " || cells[0] === null", ""],
    ["counts only rows", "cells.length !== 1", "result.rows.length !== 1"],
    ["leaves out the label", "Final answer: ", ""],
  ],
);

testLab(
  "stage3, lab 1",
  async () => figureLab,
  [["multiplies", `Number(\`\${value}e\${power}\`)`, "value * 10 ** power"]],
  [
    ["forgets that the figure is rounded", "decimals - power", "decimals"],
    ["drops the minus sign", 'replace("−", "-")', 'replace("−", "")'],
    ["reads brackets as positive", '"-$1"', '"$1"'],
    ["reads only the start of the line", "%)?$/", "%)?/"],
    ["reads only lower case", ".toLowerCase()", ""],
  ],
);

testLab(
  "stage3, lab 2",
  reviewLab,
  [["writes its line in bold", '"Final answer: cannot answer"', '"**Final answer:** cannot answer"']],
  [
    ["declines everything", "last.rows.length === 0 || pickedOne", "true"],
    ["reads the first result", "results.at(-1)", "results[0]"],
    ["declines a result with labels", "last.columns.length === 1 && ", ""],
    ["declines one repeated value", "choices > 1", "last.rows.length > 1"],
    ["declines a whole list", " && isSingleValue", ""],
    ["misses an empty result", "last.rows.length === 0 || ", ""],
  ],
);
