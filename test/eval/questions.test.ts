import { join } from "node:path";
import { expect, test } from "vitest";
import { grade } from "../../addons/evaluation/grade.js";
import { loadQuestions } from "../../addons/evaluation/index.js";
import { folderWith, jsonLines } from "./files.js";
import { runOf } from "./run-of.js";

const table = "shop,town,sales\nAnnex,Bath,5\nDepot,York,7\nKiosk,York,1\n";
const line = { id: "q1", table: "t.csv", category: "top", question: "Which shop sold most?", answer: "Depot" };
const load = (content) => loadQuestions(join(folderWith({ "t.csv": table, "q.jsonl": content }), "q.jsonl"));

test("a question gets its table's path, from beside the file or tables/", async () => {
  const folder = folderWith({
    "t.csv": table,
    "tables/u.csv": table,
    "questions.jsonl": jsonLines(line, { id: 2, table: "u.csv", question: "Staff?", answer: null }),
  });
  expect(await loadQuestions(folder)).toEqual([
    { ...line, table: join(folder, "t.csv") },
    {
      ...{ id: "2", table: join(folder, "tables/u.csv"), category: "uncategorised", question: "Staff?", answer: null },
    },
  ]);
});

test("a gold can be a table", async () => {
  const answer = {
    columns: ["town", "sales"],
    rows: [
      ["York", 8],
      ["Bath", null],
    ],
    ordered: true,
  };
  expect(await load(jsonLines({ ...line, answer }))).toMatchObject([{ answer }]);
  await expect(load(jsonLines({ ...line, answer: { ...answer, rows: [["York"]] } }))).rejects.toThrow(
    "one cell for each",
  );
});

test("a byte-order mark, any line ends and blank lines change nothing", async () => {
  const [first, second] = [line, { ...line, id: "q2" }].map((value) => JSON.stringify(value));
  const questions = await load(`\ufeff${first}\r\n\r\n  \n${second}\r`);
  expect(questions.map(({ id }) => id)).toEqual(["q1", "q2"]);
});

test.each([
  ["1,234.50", 1234.5],
  ["12", 12],
  ["007", "007"],
  ["12 Main Street", "12 Main Street"],
])("the quoted gold %j is read as %j", async (written, answer) => {
  expect(await load(jsonLines({ ...line, answer: written }))).toMatchObject([{ answer }]);
});

test.each([
  ["", "has no questions"],
  [`${jsonLines(line)}\n{"id": `, "line 3: it is not a JSON object"],
  [jsonLines([line]), "line 1: it is not a JSON object"],
  [jsonLines(line, line), 'line 2: the id "q1" is already on line 1'],
  [jsonLines({ ...line, answer: undefined }), 'line 1: "answer" is missing'],
  [jsonLines({ ...line, answer: { a: 1 } }), '"answer": expected a number, text'],
  [jsonLines({ ...line, question: " " }), '"question"'],
  [jsonLines({ ...line, duplicates: "maybe" }), '"duplicates"'],
  [jsonLines({ ...line, table: "gone.csv" }), 'line 1: no table "gone.csv"'],
  [jsonLines({ ...line, category: undefined, type: "category" }), "Give its format"],
  [Buffer.from(jsonLines({ ...line, answer: "Café" }), "latin1"), "not UTF-8"],
])("%s is refused: %s", async (content, message) => {
  await expect(load(content)).rejects.toMatchObject({ name: "InputError", message: expect.stringContaining(message) });
});

test("a missing file and an unknown format are named", async () => {
  await expect(loadQuestions("nowhere.jsonl")).rejects.toThrow("There is no file at nowhere.jsonl.");
  await expect(loadQuestions("data/dev.jsonl", { format: "toString" })).rejects.toThrow("databench, dabench, wtq");
});

test.each(["data/dev.jsonl", "data/dirty_30.jsonl"])(
  "in %s, the gold is right and a repeat of the question is not",
  async (path) => {
    for (const question of await loadQuestions(path)) {
      const gold = question.answer?.toLocaleString("en-US") ?? "I can't answer that.";
      expect(grade(question, runOf(gold)).grade, question.id).toBe("correct");
      expect(grade(question, runOf(question.question)).grade, question.id).not.toBe("correct");
    }
  },
);
