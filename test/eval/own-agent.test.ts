import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import {
  called,
  defineTool,
  evaluate,
  loadQuestions,
  ModelError,
  pendingActions,
  readResults,
  regrade,
  runAgent,
  scriptedModel,
  solver,
  stage4Analyst,
} from "../../index.js";
import { folderWith, jsonLines } from "./files.js";
import { runOf } from "./run-of.js";

const about = { model: "mine", settings: {}, agent: "mine" };
const questions = [1, 2, 3, 4].map((n) => ({ id: `q${n}`, question: `What is ${n} times 100?`, answer: 100 * n }));
const grades = ({ rows }) => rows.map((row) => row.grade);
const rightly = ({ id }) => `Let me see.\n\n**Final answer: ${100 * id[1]}**`;

test("questions need no table, and an agent may return text", async () => {
  const folder = folderWith({ "questions.jsonl": jsonLines(...questions) });
  const out = join(folder, "out");
  const solve = (question) => (question.id === "q2" ? "Final answer: 7" : rightly(question));
  const evaluation = await evaluate({ questions: await loadQuestions(folder), solve, about, out });
  expect(grades(evaluation)).toEqual(["correct", "wrong", "correct", "correct"]);
  expect(evaluation.summary).toMatchObject({ model: "mine", byCategory: { uncategorised: { total: 4 } } });
  expect((await regrade(out, questions)).rows).toEqual(evaluation.rows);
});

test("each throw is one error, with its message and without a key, and is asked again on resume", async () => {
  vi.stubEnv("SHOP_API_KEY", "sk-0123456789");
  const out = folderWith();
  const faults = { q1: new Error("no stock for sk-0123456789"), q2: null, q3: "text" };
  const solve = (question) => (question.id in faults ? Promise.reject(faults[question.id]) : rightly(question));
  const first = await evaluate({ questions, solve, about, out });
  expect([grades(first), first.stopped]).toEqual([["error", "error", "error", "correct"], undefined]);
  expect(first.rows[0].why).toMatch(/no stock for \[hidden\]$/);
  expect(await evaluate({ questions, solve: rightly, about, out, resume: true })).toMatchObject({
    reused: 1,
    summary: { correct: 4 },
  });
});

test.each([undefined, { text: "100" }])("%j is no answer", async (result) => {
  const { rows } = await evaluate({ questions, solve: () => result, about });
  expect(rows[0]).toMatchObject({ grade: "error", why: expect.stringContaining("neither text nor a run") });
});

test("the agent and its instructions get nothing that gives the gold away, and the grader gets it all", async () => {
  const asked = { id: "q", table: "", question: "Who?", duplicates: "kept", metadata: { user: 7 }, locale: "de" };
  const question = { ...asked, answer: null, category: "abstention", rivals: ["Oban"], official: { gold: "None" } };
  const [solve, instructions, grade] = [vi.fn(() => "Uig"), vi.fn(() => "Answer."), vi.fn(() => true)];
  await evaluate({ questions: [question], solve, instructions, grade, about, out: folderWith() });
  expect([solve.mock.calls, instructions.mock.calls]).toEqual([[[asked]], [[asked]]]);
  expect(grade.mock.calls[0][0]).toMatchObject({ answer: null, category: "abstention" });
});

test("an agent or a grader that passes the deadline is an error, and the other questions are still asked", async () => {
  const never = new Promise(() => {});
  const solve = (question) => (question.id === "q1" ? never : rightly(question));
  const grade = ({ id }) => id !== "q2" || never;
  const evaluation = await evaluate({ questions, solve, grade, about, deadlineMs: 20 });
  expect(grades(evaluation)).toEqual(["error", "error", "correct", "correct"]);
  expect(evaluation.rows[0].why).toContain("did not finish within 0.02 s");
});

test("an action that needs approval is seen by the grader, and is left in no store", async () => {
  const [store, run] = [folderWith(), vi.fn()];
  const refund = defineTool({ name: "refund", description: "", parameters: z.object({}), needsApproval: true, run });
  const agent = { model: scriptedModel(() => ({ tool: "refund", args: {} })), instructions: "", tools: [refund] };
  const { summary } = await evaluate({
    ...{ questions, about, repeat: 3, concurrency: 4 },
    solve: ({ question }) => runAgent(agent, question, { store }),
    grade: (_, run) => run.stop === "needs_approval" && called(run, "refund"),
  });
  expect([summary.correct, await pendingActions({ store }), readdirSync(store)]).toEqual([12, [], []]);
  expect(run).not.toHaveBeenCalled();
  await runAgent(agent, "Refund it.", { store });
  expect(await pendingActions({ store })).toHaveLength(1);
});

test("a ModelError that an agent throws keeps its kind", async () => {
  const solve = () => Promise.reject(new ModelError("auth", "Bad key."));
  expect(await evaluate({ questions, solve, about })).toMatchObject({ unasked: 3, stopped: { kind: "auth" } });
});

test("a grader of your own can check tool calls, whatever the tool returned", async () => {
  const circular = {};
  circular.self = circular;
  const parameters = z.object({ order: z.number(), why: z.string() });
  const refund = defineTool({
    name: "refund",
    description: "",
    parameters,
    run: () => circular,
    toText: () => "Done.",
  });
  const model = scriptedModel(({ messages }) =>
    messages.at(-1).role === "tool" ? "Refunded." : { tool: "refund", args: { order: 7, why: "broken" } },
  );
  const options = {
    questions: [7, 8].map((order) => ({ id: `${order}`, question: "Refund it.", answer: true, metadata: { order } })),
    solve: ({ question }) => runAgent({ model, instructions: "Help.", tools: [refund] }, question),
    grade: async ({ metadata }, run) => called(run, "refund", metadata) && !called(run, "delete"),
    out: folderWith(),
  };
  expect(grades(await evaluate({ ...options, about }))).toEqual(["correct", "wrong"]);
  expect(grades(await regrade(options.out, options.questions, { grade: () => true }))).toEqual(["correct", "correct"]);
  await expect(regrade(options.out, options.questions)).rejects.toThrow("your own grader");
});

test("a grader's fault is an error, and the answer is not asked for again", async () => {
  const out = folderWith();
  const verdicts = {
    q1: () => JSON.parse("{"),
    q2: () => "fine",
    q3: () => ({ grade: "declined", why: "Shy." }),
    q4: () => true,
  };
  const first = await evaluate({ questions, solve: rightly, about, out, grade: ({ id }) => verdicts[id]() });
  expect(grades(first)).toEqual(["error", "error", "declined", "correct"]);
  expect(await evaluate({ questions, solve: vi.fn(), about, out, resume: true, grade: () => true })).toMatchObject({
    reused: 4,
  });
});

test("repeats give pass@k and pass^k, and more can be added to a folder", async () => {
  const out = folderWith();
  const isRight = {
    q1: [true, true, true],
    q2: [true, true, false],
    q3: [false, false, true],
    q4: [false, false, false],
  };
  const solve = vi.fn((question) => (isRight[question.id].shift() ? rightly(question) : "Final answer: 7"));
  const options = { questions, solve, about, out, resume: true };
  expect((await evaluate({ ...options, repeat: 2 })).summary).toMatchObject({ total: 8, passAtK: 0.5, passAllK: 0.5 });
  const { summary, rows } = await evaluate({ ...options, repeat: 3 });
  expect(summary).toMatchObject({ total: 12, correct: 6, repeat: 3, passAtK: 0.75, passAllK: 0.25 });
  expect([(await evaluate(options)).summary, (await regrade(out, questions)).summary]).toEqual([summary, summary]);
  expect(await readResults(out)).toEqual(rows);
  expect(solve).toHaveBeenCalledTimes(12);
});

test("a row says whether the agent warned, and what the study's rule makes of the answer", async () => {
  const onTable = questions.map((question) => ({ ...question, table: "t.csv" }));
  const solve = ({ id }) => runOf(`Final answer: ${100 * id[1] + 1}`, { warnings: id === "q1" ? ["A doubt."] : [] });
  const { rows, summary } = await evaluate({ questions: onTable, solve, about });
  expect(rows.map((row) => row.warned)).toEqual([true, false, false, false]);
  expect(summary).toMatchObject({ correct: 0, studyCorrect: 4 });
});

test("the analyst's solver declares the instructions that its runs are given", async () => {
  const [question] = await loadQuestions("data/dev.jsonl");
  const solve = solver((table) =>
    stage4Analyst(
      scriptedModel(() => "Final answer: 1"),
      table,
    ),
  );
  expect(await solve.instructions(question)).toBe((await solve(question)).instructions);
});
