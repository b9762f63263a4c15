import { describe, expect, test } from "vitest";
import { answerOf } from "../../addons/analyst/index.js";
import { grade } from "../../addons/evaluation/grade.js";
import { failedRun, runOf, runWith } from "./run-of.js";

/** Grades a reply as plain text and as the analyst's saved run, which must agree. */
function gradeOf(gold, written, rows, question = "What is it?") {
  const run = runWith(
    `## Working\n\nI can't tell why **3** of 95 rows are blank.\n\n**Final answer:** ${written}`,
    rows,
    question,
  );
  const saved = JSON.parse(JSON.stringify(answerOf(run)));
  const verdict = grade({ question, answer: gold }, run);
  expect(grade({ question, answer: gold }, saved)).toEqual(verdict);
  return verdict.grade;
}

test.each([
  [21908.3333333, ["21,908.33", "21908.333333333332", "21,908"], ["21,908.34", "21,909", "-21908.33", "table"]],
  [712340.1, ["$712,340.10", "712k", "about 712,000", "0.71 million"], ["712,000", "0.7 million", "712,340.20"]],
  [2.4166, ["2.42", "2.4"], ["2", "2.41", "2.40"]],
  [33.33, ["33.3333", "33.3"], ["33.34", "30"]],
  [27493, ["27,493", "27493.0", "[27493]"], ["27,492", "27.5k", "27,493.4", "[27493, 1]", "27493 or 5"]],
  [0.2134, ["0.21", "21.3%"], ["0.2", "21.3"]],
  [-1200, ["-1,200", "−1200"], ["1200"]],
  [0, ["0"], ["no", "0.1"]],
  [7, ["7"], ["007"]],
  [63, ["63!", "**63**!!", "63 ✅", "63 ✔️", "63。", "63;", "<b>63</b>", "63 rows!"], ["63?", "64!"]],
  [0.5, ["50%!"], ["50!"]],
  [true, ["Yes!"], ["No!"]],
  ["Yahoo!", ["Yahoo!", "Yahoo"], ["Yahoo?"]],
  ["Done ✅", ["Done ✅"], ["Done ❌"]],
  ["Roberta", ["Roberta!"], ["Robert A.", "Robert A", "Rob-Erta"]],
  ["Ann Alee", ["ann-alee"], ["Anna Lee", "Annalee"]],
  ["J. R. Smith", ["J.R. Smith", "JR Smith"], ["J. Smith"]],
  ["B12", ["B-12", "b 12"], ["B1 2"]],
  ["007", ["007"], ["7"]],
  ["12 Quay", ["12 Quay"], ["12"]],
  ["Old Town", ["OLD-TOWN", "old_town."], ["Bold Town", "Old Town or Harbour", "not Old Town"]],
  ["Miller’s Quay", ["Miller's Quay", "Millers Quay"], ["Miller"]],
  ["C", ["c"], ["C++"]],
  ["2024-11-21", ["21 November 2024", "Nov 21st, 2024", "2024-11-21 00:00:00"], ["21 November", "2024-11-21 09:00:00"]],
  ["2025-08", ["August 2025", "2025-08-01"], ["August", "2025-08-02", "August 2024"]],
  ["December", ["Dec"], ["November"]],
  [false, ["no", "False", "No, it sold less"], ["yes", "0"]],
  ["Yes", ["yes"], ["no"]],
  [
    ["Oban", "Uig"],
    ['["uig", "Oban"]', "Oban, Uig"],
    ["Oban", '["Oban", "Uig", "Tiree"]', '["Oban", "Oban"]'],
  ],
  [[19.254, 7], ["[7, 19.25]"], ["[19.26, 7]"]],
  [null, ["cannot answer", "Cannot answer (no such column)"], ["0", "table", "cannot answer, but maybe 40"]],
])("the gold %j", (gold, right, wrong) => {
  for (const written of right) expect(gradeOf(gold, written), written).toBe("correct");
  for (const written of wrong) expect(gradeOf(gold, written), written).toBe("wrong");
});

test("a decline of an answerable question has its own grade", () => {
  expect(gradeOf(7, "cannot answer")).toBe("declined");
});

test("a month needs no year when the question gives it", () => {
  expect(gradeOf("2025-08", "August", undefined, "Which month of 2025 was busiest?")).toBe("correct");
});

test("a figure is graded with the sign that the model gave it", () => {
  expect([-1200, 1200].map((gold) => gradeOf(gold, "1200", [[-1200]]))).toEqual(["wrong", "correct"]);
});

describe("a table", () => {
  const rowsOf = (text) =>
    text
      .split("; ")
      .map((row) =>
        row.split(",").map((cell) => (/^[1-9][\d.]*$|^true$|^false$|^null$/.test(cell) ? JSON.parse(cell) : cell)),
      );
  const tableOf = (text, ordered) => ({ columns: ["label", "figure"], rows: rowsOf(text), ordered });
  const PORTS = tableOf("Oban,12.345; Uig,7");
  const MONTHS = tableOf("2025-03,10; 2025-04,20");

  test.each([
    [PORTS, "7,uig; 12.35,Oban", "correct"],
    [PORTS, "1,Oban,99,12.345; 2,Uig,98,7", "correct"],
    [PORTS, "Oban,7; Uig,12.345", "wrong"],
    [PORTS, "Oban,12.345,1; Uig,1,7", "wrong"],
    [PORTS, "Oban,12.345", "wrong"],
    [PORTS, "Oban,12.345; Uig,7; Tiree,1", "wrong"],
    [PORTS, "12.345; 7", "wrong"],
    [{ ...PORTS, ordered: true }, "Oban,12.345; Uig,7", "correct"],
    [{ ...PORTS, ordered: true }, "Uig,7; Oban,12.345", "wrong"],
    [tableOf("1,1; 2,2"), "1; 2", "wrong"],
    [tableOf("true,3; false,4; null,5"), "no,4; Yes,3; null,5", "correct"],
    [MONTHS, "2025-03-01,10; 2025-04-01 00:00:00,20", "correct"],
    [MONTHS, "3,10; 4,20", "correct"],
    [MONTHS, "03,10; 04,20", "correct"],
    [MONTHS, "March,10; Apr,20", "correct"],
    [MONTHS, "2024-03,10; 2024-04,20", "wrong"],
    [tableOf("2024-03,10; 2025-03,20"), "March,10; March,20", "wrong"],
    [["Oban", "Uig"], "Uig; Oban", "correct"],
    [["Oban", "Uig"], "Uig,7; Oban,12", "correct"],
    ["Oban", "Oban,12", "correct"],
    ["Oban", "Oban,12; Uig,7", "wrong"],
    ["Oban", "Oban,Uig", "wrong"],
    [12, "Oban,12", "correct"],
    [12, "12,7", "wrong"],
    [[7, 12], "12,7", "correct"],
    [[7, 12], "12,7,5", "wrong"],
    [PORTS, "Uig,7,Oban,12.345", "correct"],
    [PORTS, "Oban,7,Uig,12.345", "wrong"],
  ])("the gold %j and the rows %s are %s", (gold, rows, expected) => {
    expect(gradeOf(gold, "table", rowsOf(rows))).toBe(expected);
  });

  test.each([
    [PORTS, { uig_fares: 7, ObanFares: 12.345 }, "correct"],
    [PORTS, { "SUM(CASE WHEN port = 'Oban' THEN fare END)": 12.345, "Uig's": 7, difference: 5.345 }, "correct"],
    [PORTS, { oban: 7, uig: 12.345 }, "wrong"],
    [PORTS, { first: 12.345, second: 7 }, "wrong"],
    [PORTS, { oban: 12.345, tiree: 7 }, "wrong"],
    [{ ...PORTS, ordered: true }, { uig: 7, oban: 12.345 }, "wrong"],
    [MONTHS, { march_hires: 10, apr_hires: 20 }, "correct"],
    [tableOf("Cat,3; Dog,4"), { cats: 3, dogs: 4 }, "correct"],
    [tableOf("North,3; North East,4"), { north: 3, north_east: 4 }, "correct"],
    [tableOf("North,3; North East,4"), { north: 4, north_east: 3 }, "wrong"],
  ])("the gold %j and the one row %j are %s", (answer, row, expected) => {
    const value = { columns: Object.keys(row), rows: [Object.values(row)] };
    expect(grade({ question: "Compare them.", answer }, runOf("", { value })).grade).toBe(expected);
  });

  test.each([
    ["Uig 7, Oban 12.35", "correct"],
    ["12.35 at Oban and 7 at Uig", "correct"],
    ["Oban 7, Uig 12.35", "wrong"],
  ])("that is retyped as %s is %s", (written, expected) => {
    const run = runWith(`Final answer: ${written}`, PORTS.rows);
    expect(grade({ question: "Compare them.", answer: PORTS }, answerOf(run)).grade).toBe(expected);
  });
});

test("a value that was stored before the final line existed is read again", () => {
  const run = runOf("Kingsway sold **106,563.39**.", { value: "Kingsway", declined: true });
  expect(grade({ question: "How much?", answer: 106563.39 }, run).grade).toBe("correct");
});

describe("how the run stopped", () => {
  const question = { question: "How many?", answer: 7 };

  test.each([
    failedRun("rate_limit"),
    failedRun("quota"),
    runOf("7", { stop: "deadline" }),
    runOf("", { stop: "aborted" }),
  ])("an outage is an error: $stop $failure.kind", (run) => expect(grade(question, run).grade).toBe("error"));

  test("a rejected generation is the model's fault, and no decline", () => {
    expect(grade(question, failedRun("bad_generation")).grade).toBe("wrong");
    expect(grade({ ...question, answer: null }, failedRun("bad_generation")).grade).toBe("wrong");
  });

  test.each(["max_steps", "budget"])("a %s run is graded on what it said", (stop) => {
    const grades = ["7", "8", "I can't answer."].map((answer) => grade(question, runOf(answer, { stop })).grade);
    expect(grades).toEqual(["correct", "wrong", "declined"]);
  });
});
