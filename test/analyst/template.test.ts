import { describe, expect, test } from "vitest";
import { ask, scriptedModel, stage4Analyst, tableFromRecords } from "../../index.js";

const table = await tableFromRecords([{ depth: 1 }]);
const ONE = "What is the slope?\nAnswer in this format: @slope[x]";
const TWO = "Give the mean and the spread.\nAnswer in this format: @mean[x] @sd[y]";

function asking(question, cells, said, provider = "embedded") {
  const model = scriptedModel([{ tool: "query_data", args: { sql: `SELECT ${cells}` } }, said]);
  return ask(stage4Analyst({ ...model, provider }, table), question);
}

describe("an answer in a template is mended", () => {
  test.each([
    ["a lost sign", ONE, "-0.37", "@slope[0.37]", "@slope[-0.37]"],
    ["a digit cut off", ONE, "2.698", "@slope[2.69]", "@slope[2.70]"],
    ["too few decimals", `${ONE} to three decimals`, "12.3456", "@slope[12.35]", "@slope[12.346]"],
    ["too many", `${ONE} to 1 decimal place`, "3.14159", "@slope[3.142]", "@slope[3.1]"],
    ["one name", TWO, "4, 7", "@mean[4] @spread[7]", "@mean[4] @sd[7]"],
    ["both names", TWO, "4, 7", "@a[4], @b[7]", "@mean[4], @sd[7]"],
    ["a name out of order", TWO, "7, 4", "@spread[7] @mean[4]", "@sd[7] @mean[4]"],
  ])("for %s", async (_, question, cells, said, mended) => {
    const { answer, notes } = await asking(question, cells, said);
    expect(answer).toBe(mended);
    expect(notes).toContain(`The answer was copied from the result. The model wrote: ${said}`);
  });
});

describe("an answer is left as it is", () => {
  test.each([
    ["when it is right", TWO, "4.567, -7", "@mean[4.57] @sd[-7.0]"],
    ["when no cell is near", ONE, "0.37", "@slope[37]"],
    ["when a whole number is one off", ONE, "8", "@slope[7]"],
    ["when two cells are near", TWO, "0.5, -0.5", "@mean[0.5] @sd[-0.5]"],
    ["when a slot holds more than a number", ONE, "-3", "@slope[down 3]"],
    ["when a slot is left out", TWO, "4", "@average[4]"],
    ["when precisions differ", `${TWO} to one decimal and 3 decimals`, "4.56, 7.1234", "@mean[4.6] @sd[7.123]"],
    ["when the result has several rows", ONE, "-3 UNION SELECT 9", "@slope[3]"],
    ["when no template was asked for", "What is the slope?", "-3", "@slope[3]"],
  ])("%s", async (_, question, cells, said) => {
    const { answer, notes } = await asking(question, cells, said);
    expect(answer).toBe(said);
    expect(notes.join()).not.toContain("Copied");
  });

  test("when a hosted model wrote it", async () => {
    expect((await asking(ONE, "-3", "@slope[3]", "groq")).answer).toBe("@slope[3]");
  });
});
