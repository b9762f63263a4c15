import { describe, expect, it, vi } from "vitest";
import { check, judge, type Lab, outcomeText } from "../../notebooks/labs/check.js";

// As under `npm start`, where an unsolved lab stops its notebook.
vi.mock("../../dist/addons/course/settings.js", async (original) => ({ ...(await original()), IS_STRICT: true }));

type Double = (value: number) => unknown;

const doubles = (value: number) => ({
  name: `double(${value})`,
  fault: async (solution: Double) => ((await solution(value)) === 2 * value ? undefined : "It is not doubled."),
});
const lab: Lab<Double> = { measure: "Doubled", starter: (x) => x, cases: [0, 1, 2].map(doubles), rules: [doubles(-1)] };

describe("the lab checker", () => {
  it("scores the starter and the solution", async () => {
    const outcome = await judge(lab, (x) => 2 * x);
    expect(outcome).toEqual({ before: 1, after: 3, total: 3, faults: [] });
    expect(outcomeText(lab.measure, outcome)).toContain("Solved.");
  });

  it("does not call a full score solved while a rule is broken", async () => {
    const solution: Double = (x) => Math.abs(2 * x);
    expect(await judge(lab, solution)).toMatchObject({ after: 3, faults: [expect.stringContaining("double(-1)")] });
    await expect(check(lab, solution)).rejects.toThrow("Not solved yet.");
  });

  it.each([
    ["a string", "oops", "oops"],
    ["null", null, "null"],
    ["an object with no prototype", Object.create(null), "null prototype"],
    ["an error", new Error("broken"), "broken"],
  ])("reports %s that a solution throws", async (_, thrown, text) => {
    const { after, faults } = await judge(lab, () => Promise.reject(thrown));
    expect(after).toBe(0);
    expect(faults[0]).toContain(text);
  });
});
