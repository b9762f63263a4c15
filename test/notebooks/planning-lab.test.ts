import { expect, test } from "vitest";
import { readResults } from "../../index.js";
import { judge } from "../../notebooks/labs/check.js";
import { PLANS, totalsLab } from "../../notebooks/labs/planning.js";

const lab = await totalsLab();

test("the lab's plans are those of the published run", async () => {
  for (const { id, calls } of await readResults("results/planning/planner.csv")) {
    const [firstReply] = calls.split("\n");
    expect(PLANS[id], id).toEqual(
      [...firstReply.matchAll(/(?:"|\\n)\d+\. (.+?)(?=\\n|"\)$)/g)].map(([, step]) => step),
    );
  }
});

function byPattern(step, figures, values) {
  const [, words = "", value] = step.match(/^Total (.+?)(?: of (.+))?\?$/) ?? [];
  const figure = words.replaceAll(" ", "_");
  if (!figures.includes(figure)) return undefined;
  if (value === undefined) return `SELECT SUM(${figure}) FROM data`;
  const column = Object.keys(values).find((name) => values[name].includes(value));
  return column && `SELECT SUM(${figure}) FROM data WHERE ${column} = '${value}'`;
}

function byListing(step, figures, values) {
  for (const figure of figures) {
    const start = `Total ${figure.replace("_", " ")}`;
    if (step === `${start}?`) return `select sum(${figure}) as total from data;`;
    for (const [column, list] of Object.entries(values)) {
      const value = list.find((each) => step === `${start} of ${each}?`);
      if (value) return `select sum(${figure}) filter (where ${column} = '${value}') from data`;
    }
  }
}

const changed = (from, to) => (step, figures, values) => byPattern(step, figures, values)?.replace(from, to);

test.each([
  ["a pattern", byPattern],
  ["listing every step", byListing],
])("a tool that works by %s solves the lab and raises the score", async (_name, solution) => {
  const { before, after, total, faults } = await judge(lab, solution);
  expect(faults).toEqual([]);
  expect(after).toBe(total);
  expect(after).toBeGreaterThan(before);
});

test.each([
  ["is the starter", lab.starter],
  ["counts rows", changed(/SUM\(\w+\)/, "COUNT(*)")],
  ["always sums transactions", changed(/SUM\(\w+\)/, "SUM(transactions)")],
  ["takes every value for a branch", changed(/WHERE \w+/, "WHERE branch")],
  ["ignores the rest of a longer step", (step, ...rest) => byPattern(step.replace(/ in .*/, "?"), ...rest)],
  [
    "drops a value that it does not know",
    (step, ...rest) => byPattern(step, ...rest) ?? byPattern(step.replace(/ of .*/, "?"), ...rest),
  ],
  [
    "misses columns of two words",
    (step, ...rest) => (/net sales|items returned/.test(step) ? undefined : byPattern(step, ...rest)),
  ],
])("a tool that %s is rejected", async (_name, solution) => {
  expect((await judge(lab, solution)).faults).not.toEqual([]);
});
