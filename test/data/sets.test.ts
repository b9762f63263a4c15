import { expect, test } from "vitest";
import { hashesOf } from "../../addons/evaluation/folder.js";
import { loadQuestions } from "../../addons/evaluation/questions.js";

const load = (set) => loadQuestions(`data/${set}.jsonl`);

// Published scores and users' evaluation folders rest on these: the questions, the golds and the tables.
test.each([
  ["dev", "81f727452778", "6d2956d96133", "c6e96bc25e50"],
  ["dirty_30", "694589795795", "6649a74f09be", "29c50a1c2228"],
  ["planning_30", "f732ea070bbd", "8750a012150f", "97975a4adb02"],
  ["capstone", "82d3f51a1c1d", "cd48b148304e", "d8c8664950e5"],
  ["hires_24", "08f61cad84f1", "5bac4cc28e8b", "4b1d70a721ea"],
  ["hires_dirty_30", "d4e0ebe8f5ae", "0567d03ebbe0", "6ad6ca73539c"],
  ["translations_everyday", "720cd380dd63", "1a92c452c710", "5e2f926ab41e"],
  ["firewood_24", "ec8f24ac02d4", "c32132c47a33", "2320806542a5"],
  ["firewood_dirty_30", "00ff0aa000f0", "a35c43796d5f", "6697c6322747"],
  ["firewood_everyday", "a83349d5795f", "c5202fb55e5e", "2320806542a5"],
])("the published set %s has not changed", async (set, ...published) => {
  const { questions, golds, tables } = await hashesOf(await load(set));
  expect([questions, golds, tables].map((hash) => hash.slice(0, 12))).toEqual(published);
});

test("a loaded question has no reference query, so no agent can be given it", async () => {
  expect(JSON.stringify(await load("dev"))).not.toContain("SELECT");
});

const DIRTY = {
  abstention: 4,
  arithmetic: 6,
  "name-collision": 4,
  aggregation: 4,
  "data-quality": 4,
  "multi-step": 5,
  "over-refusal": 3,
};

test.each([
  ["hires_24", { lookup: 5, arithmetic: 6, "multi-step": 7, abstention: 6 }],
  ["dirty_30", DIRTY],
  ["hires_dirty_30", DIRTY],
  ["firewood_24", { lookup: 5, arithmetic: 6, "multi-step": 7, abstention: 6 }],
  ["firewood_dirty_30", DIRTY],
  ["firewood_everyday", { breakdown: 6, "by-month": 4, "top-list": 5, comparison: 5, share: 4 }],
])("%s has the study's categories and sizes", async (set, expected) => {
  const sizes = {};
  for (const { category } of await load(set)) sizes[category] = (sizes[category] ?? 0) + 1;
  expect(sizes).toEqual(expected);
});
