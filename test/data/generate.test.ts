import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const read = (name) => readFileSync(join("data", name), "utf8");

function categorySizes(name) {
  const sizes = {};
  for (const line of read(name).trimEnd().split("\n")) {
    const { category } = JSON.parse(line);
    sizes[category] = (sizes[category] ?? 0) + 1;
  }
  return sizes;
}

test("the script writes the committed tables and questions, byte for byte", () => {
  const folder = mkdtempSync(join(tmpdir(), "plainloop-data-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  execFileSync(process.execPath, ["--import", "tsx", "data/generate.ts", folder]);

  const written = readdirSync(folder);
  expect(written).toEqual(expect.arrayContaining(["branch_sales.csv", "branch_sales_dirty.csv", "dirty_30.jsonl"]));
  for (const name of written) expect(readFileSync(join(folder, name), "utf8"), name).toBe(read(name));
});

test.each(["orders", "report", "survey"])("the everyday %s set has 16 questions, with every category", (name) => {
  const sizes = categorySizes(`everyday_${name}.jsonl`);
  expect(Object.keys(sizes)).toEqual(["breakdown", "by-month", "top-list", "comparison", "share"]);
  expect(Object.values(sizes).reduce((total, size) => total + size)).toBe(16);
});

test("the question sets have the study's sizes and categories", () => {
  expect(categorySizes("dev.jsonl")).toEqual({ lookup: 4, arithmetic: 4, "multi-step": 4, abstention: 3 });
  expect(categorySizes("holdout.jsonl")).toEqual({ lookup: 5, arithmetic: 6, "multi-step": 7, abstention: 6 });
  expect(categorySizes("dirty_30.jsonl")).toEqual({
    abstention: 4,
    arithmetic: 6,
    "name-collision": 4,
    aggregation: 4,
    "data-quality": 4,
    "multi-step": 5,
    "over-refusal": 3,
  });
  expect(categorySizes("wind_dirty_30.jsonl")).toEqual(categorySizes("dirty_30.jsonl"));
  expect(categorySizes("wind_clean_30.jsonl")).toEqual(categorySizes("dirty_30.jsonl"));
});

test("the hires sets have the sizes and categories of the sets that they mirror", () => {
  expect(categorySizes("hires_24.jsonl")).toEqual(categorySizes("holdout.jsonl"));
  expect(categorySizes("hires_dirty_30.jsonl")).toEqual(categorySizes("dirty_30.jsonl"));
  expect(categorySizes("hires_everyday.jsonl")).toEqual({
    breakdown: 5,
    "by-month": 4,
    "top-list": 4,
    comparison: 4,
    share: 3,
  });
});

test.each(["clinic", "pool", "translations"])("the %s set has 24 questions in the everyday categories", (name) => {
  expect(categorySizes(`${name}_everyday.jsonl`)).toEqual({
    breakdown: 6,
    "by-month": 4,
    "top-list": 5,
    comparison: 5,
    share: 4,
  });
});
