import { expect, test } from "vitest";
import { answerOf } from "../../addons/analyst/index.js";
import { grade } from "../../addons/evaluation/grade.js";
import { loadQuestions } from "../../addons/evaluation/index.js";
import { folderWith, jsonLines } from "./files.js";
import { failedRun, runOf } from "./run-of.js";

async function questionOf(format, fields) {
  const line = { id: "x-1", table: "t.csv", question: "What?", ...fields };
  const folder = folderWith({ "tables/t.csv": "a\n1\n", "questions.jsonl": jsonLines(line) });
  return (await loadQuestions(folder, { format }))[0];
}

const gradeValue = (question, value) => grade(question, runOf("A sentence.", { value, declined: false })).grade;

function expectGrades(question, right, wrong, gradeOne = gradeValue) {
  for (const given of right) expect(gradeOne(question, given), JSON.stringify(given)).toBe("correct");
  for (const given of wrong) expect(gradeOne(question, given), JSON.stringify(given)).toBe("wrong");
}

test.each([
  ["boolean", "True", [true, "yes", "Y", [true]], [false, 1, "Yes, it is", null]],
  ["boolean", "False", [false, "no"], [true, 0]],
  ["category", "Pine", ["Pine", ["Pine"], " 'Pine' "], ["pine", "Pine tree", ["Pine", "Oak"]]],
  ["category", "yes", ["yes"], [true]],
  ["category", "2019-03-04", ["March 4, 2019", "03/04/2019", "2019-03-04 10:30:00"], ["04/03/2019", "2019-03"]],
  ["category", "nan", [null, "", []], ["Pine"]],
  ["number", "12.34", [12.349, "$12.34", [12.34]], [12.339, -12.34, null, "n/a", [12.34, 1.5]]],
  ["number", "0.29", [0.29, 0.281], [0.291]],
  ["number", "1200.0", [1200, "1,200"], [1201]],
  ["list[category]", "['Oak', 'Elm, red']", [["Elm, red", "Oak"], "red, Oak, Elm"], [["Oak"], ["oak", "Elm, red"]]],
  ["list[category]", "['a', 'a', 'b']", [["b", "b", "a"]], [["a", "b"]]],
  ["list[category]", "['7', nan]", [[7, null]], [[7, 0]]],
  ["list[category]", "['2020-01-02', '2021-05-06']", [["6 May 2021", "2020/01/02"]], [["2020-01-02", "soon"]]],
  ["list[number]", "[1.5, 20]", [[20.004, 1.5]], [[1.5], [1.5, 20, 20], [1.5, null], 1.5]],
  ["list[number]", "[3]", [3, [3]], [[]]],
])("DataBench: the %s %s", async (type, answer, right, wrong) => {
  expectGrades(await questionOf("databench", { type, answer }), right, wrong);
});

test.each([
  [["Zoë O’Neil"], ["Zoë O’Neil"], ["zoe o'neil.", '"Zoe  O\'Neil (b. 1970)"[2]†'], ["Zoe", null]],
  [["3,000"], ["3000.0"], [3000, "3,000", 3000.0000001, [3000, "3000.0"]], ["3000 m", 3000.01]],
  [["40"], ["40.0"], ["40 (est.)"], ["0x28", "40%"]],
  [["May 1999"], ["1999-05-xx"], ["1999-05-xx", "may 1999"], ["1999-05-01", 1999]],
  [["1999"], ["1999.0"], ["1999-xx-xx"], ["xx-xx-xx"]],
  [["Oak", "Elm"], ["Oak", "Elm"], [["elm", "oak", "Oak"]], ["Oak, Elm", ["Oak"], ["Oak", "Elm", "Ash"]]],
  [["2–1"], ["2–1"], ["2-1"], [1]],
  [["[note]"], ["[note]"], ["[note]"], ["[other]"]],
  [["yes"], ["yes"], [true], [false]],
])("WikiTableQuestions: %j", async (answer, canonical, right, wrong) => {
  expectGrades(await questionOf("wtq", { answer, answer_canon: canonical, type: "string" }), right, wrong);
});

test("DABench shows the model its constraints and format, and grades the named values", async () => {
  const fields = { constraints: "Round to 2 places.", format: "@mean[x] @top[name]", level: "easy" };
  const question = await questionOf("dabench", { ...fields, answer: { mean: "4.50", top: "Oak" } });
  expect(question.question).toBe("What?\nConstraints: Round to 2 places.\nAnswer in this format: @mean[x] @top[name]");
  expectGrades(
    question,
    [
      "@mean[4.5] @top[Oak]",
      "@top[Elm] @other[1] @mean[ 4.5000001 ] @top[Oak]",
      "No rows were lost. @mean[4.5]@top[Oak]",
    ],
    ["@mean[4.5]", "@mean[4.501] @top[Oak]", "@mean[4.5] @top[oak]", "@mean[4.5] @top['Oak']", "4.50 and Oak", ""],
    (asked, answer) => grade(asked, runOf(answer)).grade,
  );
});

test("declines and outages keep their own grades, and a run with no value is read from its text", async () => {
  const question = await questionOf("databench", { type: "number", answer: "1" });
  expect(grade(question, runOf("I can't answer.", { value: null, declined: true })).grade).toBe("declined");
  expect(grade(question, failedRun("quota")).grade).toBe("error");
  expectGrades(
    question,
    ["1", "Of 4 rows, 3 are blank.\nFinal answer: 1"],
    ["Final answer: 2"],
    (asked, answer) => grade(asked, runOf(answer)).grade,
  );
});

test("a table of one column is a list, and no column of a wider table is chosen", async () => {
  const tables = [
    [{ columns: ["tree"], rows: [["Elm"], ["Oak"]] }],
    [
      {
        columns: ["tree", "n"],
        rows: [
          ["Elm", 1],
          ["Oak", 2],
        ],
      },
    ],
  ];
  expectGrades(await questionOf("databench", { type: "list[category]", answer: "['Oak', 'Elm']" }), ...tables);
  expectGrades(
    await questionOf("wtq", { answer: ["Oak", "Elm"], answer_canon: ["Oak", "Elm"], type: "string" }),
    ...tables,
  );
});

test("DABench's pairs are found on the final line", async () => {
  const question = await questionOf("dabench", {
    constraints: "",
    format: "@a[x] @b[y] @c[z]",
    answer: { a: "4.5", c: "Oak" },
  });
  const run = runOf("I took the mean.\n\n**Final answer:** @a[4.5], @b[2], @c[Oak]", { question: question.question });
  expect(grade(question, run).grade).toBe("correct");
  expect(grade(question, answerOf(run)).grade).toBe("correct");
});

test("a line of another benchmark is refused", async () => {
  await expect(questionOf("wtq", { type: "number", answer: "1" })).rejects.toThrow('line 1: "answer"');
  await expect(questionOf("dabench", { type: "number", answer: "1" })).rejects.toThrow('"constraints" is missing');
});
