import { describe, expect, test } from "vitest";
import { answerOf } from "../../addons/analyst/index.js";
import { runWith } from "../eval/run-of.js";

const FARES = [
  ["Oban", 1200.456],
  ["Uig", 87.4],
];
const concluding = (reply, rows) => answerOf(runWith(reply, rows));

describe("the final line", () => {
  test.each([
    ["164087.56", 164087.56],
    ["$1,234.50", 1234.5],
    ["−8 200.83", -8200.83],
    ["32.3 %", 32.3],
    ["56,468 MWh", 56468],
    ["1.2 million", 1200000],
    ["007", "007"],
    ["B12", "B12"],
    ["A*", "A*"],
    ["12345678901234567890", "12345678901234567890"],
    ["5th Avenue", "5th Avenue"],
    ['"Miller’s Quay".', "Miller’s Quay"],
    ["Smith, John", "Smith, John"],
    ["2024-11-21", "2024-11-21"],
    ["Yes.", true],
    ["no", false],
    ['["Oban, North", 2, true, null]', ["Oban, North", 2, true, null]],
    ["['Oban', 'Uig']", ["Oban", "Uig"]],
    ["[1,200,300]", [1, 200, 300]],
    ["[]", []],
  ])("reads %s", (written, value) => {
    expect(concluding(`Final answer: ${written}`)).toMatchObject({ value, declined: false, inferred: false });
  });

  test.each([
    "It is 12.\n\n**Final answer:** 12",
    "It is 12.\n\n**Final Answer: 12**",
    "It is 12.\r\n\r\n> __Final answer__: `12`\r\n",
    "It is 12.\n\n---\n### Final answer:\n\n**12**\n",
    "It is 12.\n```text\nFinal answer: 12\n```",
    "It is 12. Final answer: 12.",
    "Final answer: 11\nIt is 12.\nFinal answer: 12",
  ])("is found in %j, and taken out of the answer", (reply) => {
    expect(concluding(reply, [[11], [12]])).toMatchObject({
      value: 12,
      declined: false,
      inferred: false,
      answer: "It is 12.",
      notes: [],
    });
  });

  test("decides, whatever a long reply says above it", () => {
    const prose =
      "## Fares\n\nI can't tell the currency, and **3** rows have no data.\n\n| Port | Fares |\n|---|---|\n| Oban | 1,200.46 |\n| Uig | 87.40 |";
    expect(concluding(`${prose}\n\nFinal answer: Uig`, FARES)).toMatchObject({
      value: "Uig",
      answer: `${prose}\n\nUig`,
    });
    expect(concluding(`${prose}\n\nFinal answer: cannot answer`, FARES)).toMatchObject({
      value: null,
      declined: true,
      answer: `${prose}\n\nI can't answer that from this table.`,
    });
  });

  test.each([
    ["1,200.46", 1200.456, "1,200.46"],
    ["1200.45", 1200.45, "1200.45"],
    ["87", 87, "87"],
    ["OBAN", "Oban", "Oban"],
    ["Oban, tiree", "Oban, tiree", "Oban, tiree"],
    ["Oban, Uig", ["Oban", "Uig"], "Oban, Uig"],
    ["Oban and Uig", ["Oban", "Uig"], "Oban, Uig"],
    ["Oban, Tiree", "Oban, Tiree", "Oban, Tiree"],
    ["[1200.46, 87.4]", [1200.456, 87.4], "1200.46, 87.4"],
    ["yes", true, "Yes."],
    ["cannot answer", null, "I can't answer that from this table."],
    ["table", { columns: ["c0", "c1"], rows: FARES }, "| c0 | c1 |\n| --- | --- |\n| Oban | 1200.46 |\n| Uig | 87.4 |"],
  ])("%s alone, beside a result", (written, value, answer) => {
    expect(concluding(`Final answer: ${written}`, FARES)).toMatchObject({ value, answer, inferred: false });
  });

  test("that holds a sentence is read by the fallback", () => {
    expect(concluding("Final answer: Oban (1,200.46)", FARES)).toMatchObject({ value: "Oban", inferred: true });
  });

  test("is shown when the text above does not give the value", () => {
    expect(concluding("I added the fares.\nFinal answer: 12").answer).toBe("I added the fares.\n\n12");
    expect(concluding('I looked.\nFinal answer: ["Oban", "Uig"]').answer).toBe("I looked.\n\nOban, Uig");
  });

  test.each([
    ["I compared the ports.", "yes", "Yes."],
    ["No port is missing.", "no", "No."],
    ["- Oban\n- Uig", "Uig", "Uig"],
    ["I checked Oban and Uig.\n\n## Caveats\n\nSome rows are blank.", "Oban", "Oban"],
    ["The fares add up to 87.4.", "cannot answer", "I can't answer that from this table."],
  ])("is shown after %j, which does not close with it", (prose, written, shown) => {
    expect(concluding(`${prose}\n\nFinal answer: ${written}`, FARES).answer).toBe(`${prose}\n\n${shown}`);
  });

  test.each([
    ["**Yes**, Oban took more.", "yes"],
    ["No, Uig took less.", "no"],
    ["## Fares\n\n**Oban** took most.", "Oban"],
    ["I can't answer that, as no tips are recorded.", "cannot answer"],
  ])("is not repeated after %j", (prose, written) => {
    expect(concluding(`${prose}\n\nFinal answer: ${written}`, FARES).answer).toBe(prose);
  });
});

test("the numbers in a quoted query are not put down to the model, but those in other code are", () => {
  const warningsOn = (code) => concluding(`I ran this.\n\n${code}\n\nFinal answer: Oban`, FARES).warnings;
  const sql = "SELECT port, SUM(fare) FROM data GROUP BY 1 ORDER BY 2 DESC LIMIT 5";
  for (const code of [`\`\`\`sql\n${sql}\n\`\`\``, `\`\`\`\n${sql}\n\`\`\``, `\`${sql}\``])
    expect(warningsOn(code)).toEqual([]);
  expect(warningsOn("```\nOban 41\n```")).toEqual([expect.stringContaining("41")]);
});

test("table gives a lone cell as it is, and no value without a result", () => {
  expect(concluding("Final answer: table", [[7.125]])).toMatchObject({ value: 7.125, answer: "7.125" });
  expect(concluding("Final answer: table")).toMatchObject({
    value: null,
    declined: false,
    notes: [expect.any(String)],
  });
});

test("a long table is cut short, and its numbers are not put down to the model", () => {
  const run = runWith(
    "Final answer: table",
    Array.from({ length: 33 }, (_, i) => [`a|b ${i + 500}`, 0.5]),
  );
  const { answer, warnings } = answerOf(run);
  expect(answer).toMatch(/a\\\|b 519 \| 0.5 \|\n\nThese are the first 20 of 33 rows.$/);
  expect(warnings).toEqual([]);
  expect(concluding("Done.\nFinal answer: 41", [[7]]).remarks).toEqual([
    { kind: "ungrounded", text: expect.stringContaining("41") },
  ]);
});

test("a dropped minus sign is pointed out, and never copied", () => {
  const note = "The query returned -8200.83, but the answer gives it without the minus sign.";
  expect(concluding("Final answer: 8200.83", [[-8200.834]])).toMatchObject({ value: 8200.83, notes: [note] });
  expect(concluding("Sales rose by 8,200.83.", [[-8200.834]])).toMatchObject({ value: 8200.83, notes: [note] });
  expect(concluding("Sales fell by 8,200.83.", [[-8200.834]])).toMatchObject({ value: -8200.834, notes: [] });
});

test("a reply with no line is kept as it is, and gives no value where the fallback is unsure", () => {
  expect(concluding("It is **12**.")).toMatchObject({ value: 12, inferred: true, answer: "It is **12**." });
  expect(concluding("Oban: 1200.46, Uig: 87.4.", FARES).value).toBeNull();
  expect(concluding("table", [[7]]).answer).toBe("7");
  expect(concluding("It is 12 or 13.")).toMatchObject({ value: null, declined: false, inferred: true });
});
