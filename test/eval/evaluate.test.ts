import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { evaluate, loadQuestions, readResults, regrade } from "../../addons/evaluation/index.js";
import { resultsCsv } from "../../addons/evaluation/results-csv.js";
import { folderWith, jsonLines } from "./files.js";
import { failedRun, runOf } from "./run-of.js";

const about = { model: "test", settings: { temperature: 0 }, agent: "plain" };
const rightly = async ({ metadata }) => runOf(String(metadata.answer));
const grades = ({ rows }) => rows.map((row) => row.grade);
const askedIds = (solve) => solve.mock.calls.map(([{ id }]) => id);

/** Questions whose golds are 100, 101, …, and options that answer them rightly into a new folder, and resume it. */
async function setUp(ids = ["a", "b", "c", "d"]) {
  const lines = ids.map((id, i) => ({ id, table: "t.csv", category: "sum", question: `${id}?`, answer: 100 + i }));
  const told = lines.map((line) => ({ ...line, metadata: { answer: line.answer } }));
  const folder = folderWith({ "t.csv": "n\n1\n", "questions.jsonl": jsonLines(...told) });
  const questions = await loadQuestions(folder);
  const options = { questions, solve: rightly, about, out: join(folder, "out"), resume: true };
  return { folder, options, ...options };
}

describe("saving", () => {
  test("a folder gets a run per question, the CSV, and a summary of what the score rests on", async () => {
    const { options, out } = await setUp();
    const answers = { a: runOf("100"), b: runOf("7"), c: runOf("I can't answer."), d: failedRun("context_overflow") };
    const onProgress = vi.fn();
    const evaluation = await evaluate({ ...options, solve: async ({ id }) => answers[id], onProgress });

    expect(grades(evaluation)).toEqual(["correct", "wrong", "declined", "error"]);
    expect(onProgress.mock.calls.map(([{ done, total }]) => `${done}/${total}`)).toEqual(["1/4", "2/4", "3/4", "4/4"]);
    expect(readdirSync(join(out, "runs"))).toHaveLength(4);
    expect(await readResults(out)).toEqual(evaluation.rows);
    expect(JSON.parse(readFileSync(join(out, "summary.json"), "utf8"))).toMatchObject({
      ...{ version: 1, total: 4, correct: 1, wrong: 1, declined: 1, errors: 1, unasked: 0, ...about },
      usage: { inputTokens: 400, outputTokens: 40 },
      byCategory: { sum: { total: 4, correct: 1 } },
      hashes: { questions: expect.stringMatching(/^[0-9a-f]{64}$/) },
      revisions: [expect.any(String)],
    });
  });

  test("without a folder nothing is written", async () => {
    const { options, folder } = await setUp();
    expect((await evaluate({ ...options, out: undefined })).summary.correct).toBe(4);
    expect(readdirSync(folder).sort()).toEqual(["questions.jsonl", "t.csv"]);
  });

  test("an id is never a path", async () => {
    const { options, folder, out } = await setUp(["../../up", "a/b", "a_b", "A_B", "x".repeat(400), "__proto__"]);
    await evaluate(options);
    expect(readdirSync(join(out, "runs"))).toHaveLength(6);
    expect(readdirSync(folder).sort()).toEqual(["out", "questions.jsonl", "t.csv"]);
  });

  test("a replay gives the same CSV, whatever the tools' times and the order of finishing", async () => {
    const { options } = await setUp();
    const replay = (toolMs, concurrency) => {
      const calls = [{ id: "1", tool: "query_data", args: { sql: "SELECT 1" }, ms: toolMs }];
      const steps = [1200.4, 300].map((ms) => ({ ms, calls, recordedAt: "abc1234" }));
      const solve = ({ metadata: { answer } }) => sleep(2 * (104 - answer), runOf(String(answer), { steps }));
      return evaluate({ ...options, out: undefined, solve, concurrency });
    };
    const first = await replay(3, 1);
    expect(resultsCsv(await replay(9, 4))).toBe(resultsCsv(first));
    expect(first.rows[0]).toMatchObject({ seconds: 1.5, replayed: true, revision: "abc1234", steps: 2 });
    expect(first.rows[0].calls).toContain('query_data({"sql":"SELECT 1"})');
  });
});

describe("resuming", () => {
  test("only errors are asked again", async () => {
    const { options } = await setUp();
    const answers = { a: runOf("100"), b: runOf("7"), c: runOf("", { stop: "deadline" }), d: runOf("I don't know.") };
    await evaluate({ ...options, solve: async ({ id }) => answers[id] });
    const solve = vi.fn(rightly);
    expect(grades(await evaluate({ ...options, solve }))).toEqual(["correct", "wrong", "correct", "declined"]);
    expect(askedIds(solve)).toEqual(["c"]);
  });

  test("a killed process loses and repeats nothing", async () => {
    const { options, folder, out } = await setUp();
    const script = ["--import", "tsx", "test/eval/fixtures/killed.ts", folder, out, "c"];
    expect(spawnSync(process.execPath, script).status).not.toBe(0);
    const solve = vi.fn(rightly);
    expect((await evaluate({ ...options, solve })).summary.correct).toBe(4);
    expect(askedIds(solve)).toEqual(["c", "d"]);
  });

  test("a run that was saved just before a kill counts, though the CSV never got it", async () => {
    const { options, out } = await setUp();
    const { rows } = await evaluate(options);
    rmSync(join(out, "results.csv"));
    writeFileSync(join(out, "runs", "a.json.12345"), '{"half": ');
    const solve = vi.fn(rightly);
    await evaluate({ ...options, solve });
    expect(solve).not.toHaveBeenCalled();
    expect(await readResults(out)).toEqual(rows);
  });

  test.each(['{"version": 1, "ans', '{"version": 1}', ""])(
    "a damaged run (%j) is kept aside and asked again",
    async (text) => {
      const { options, out } = await setUp();
      await evaluate(options);
      const file = join(out, "runs", readdirSync(join(out, "runs"))[1]);
      writeFileSync(file, text);
      const solve = vi.fn(rightly);
      expect(await evaluate({ ...options, solve })).toMatchObject({
        reused: 3,
        damaged: [expect.stringContaining(file)],
      });
      expect([askedIds(solve), readFileSync(`${file}.damaged`, "utf8")]).toEqual([["b"], text]);
    },
  );

  test("a run of a newer version is refused, and not taken for a damaged one", async () => {
    const { options, out } = await setUp(["a"]);
    await evaluate(options);
    writeFileSync(join(out, "runs", readdirSync(join(out, "runs"))[0]), '{"version": 2}');
    await expect(evaluate(options)).rejects.toThrow("version 2");
  });

  test("answers are reused only under the instructions that they were given", async () => {
    const { options } = await setUp();
    const instructions = ({ id }) => `Answer ${id}.`;
    expect((await evaluate({ ...options, instructions })).reused).toBe(0);
    const onStatus = vi.fn();
    expect((await evaluate({ ...options, instructions, onStatus })).reused).toBe(4);
    expect(onStatus).toHaveBeenCalledWith("Reusing 4 saved answers of 4.");
    await expect(evaluate({ ...options, instructions: "Answer a." })).rejects.toThrow("instructions have changed");
  });

  test("a folder written by version 1 resumes, but not under instructions that it never declared", async () => {
    const folder = folderWith();
    cpSync("test/eval/fixtures/version-1", folder, { recursive: true });
    const about = { model: "scripted", settings: {}, agent: "no tools" };
    const options = {
      about,
      questions: await loadQuestions(folder),
      solve: vi.fn(),
      out: join(folder, "out"),
      resume: true,
    };
    await expect(evaluate({ ...options, instructions: "Answer well." })).rejects.toThrow(
      /changed.*new folder.*regraded/,
    );
    expect(await evaluate(options)).toMatchObject({
      reused: 2,
      summary: { correct: 1 },
    });
    expect(options.solve).not.toHaveBeenCalled();
  });

  test("the files can move", async () => {
    const { options, folder } = await setUp();
    await evaluate(options);
    const moved = folderWith();
    cpSync(folder, moved, { recursive: true });
    const solve = vi.fn(rightly);
    await evaluate({ ...options, solve, questions: await loadQuestions(moved), out: join(moved, "out") });
    expect(solve).not.toHaveBeenCalled();
  });

  test("a folder never mixes models, settings, agents, questions, golds or tables", async () => {
    const { options, questions, folder } = await setUp();
    await evaluate(options);
    const refused = (change, message) => expect(evaluate({ ...options, ...change })).rejects.toThrow(message);
    await refused({ about: { ...about, model: "other" } }, 'the model "test", not "other"');
    await refused({ about: { ...about, settings: { temperature: 1 } } }, "the settings");
    await refused({ about: { ...about, agent: "clever" } }, "the agent");
    await refused({ questions: questions.slice(1) }, "other questions");
    await refused({ questions: questions.map((question) => ({ ...question, answer: 1 })) }, "Regrade it");
    writeFileSync(join(folder, "t.csv"), "n\n2\n");
    await refused({}, "other tables");
  });

  test("settings are the same when they are saved the same", async () => {
    const { options } = await setUp();
    await evaluate({ ...options, about: { ...about, settings: { a: 1, b: 2, seed: undefined } } });
    const again = await evaluate({ ...options, about: { ...about, settings: { seed: undefined, b: 2, a: 1 } } });
    expect(again.summary.correct).toBe(4);
  });

  test.each([
    [{ "summary.json": '{"version": 2}' }, "version 2"],
    [{ "summary.json": '{"version": 1}' }, "not a summary"],
    [{ "results.csv": "mine" }, "has results.csv but no summary.json"],
  ])("someone else's files are left alone: %j", async (files, message) => {
    const { options } = await setUp();
    const out = folderWith(files);
    await expect(evaluate({ ...options, out })).rejects.toThrow(message);
    expect(readdirSync(out)).toEqual(Object.keys(files));
  });

  test("a folder written by version 1 can still be read and regraded", async () => {
    const folder = folderWith();
    cpSync("test/eval/fixtures/version-1", folder, { recursive: true });
    const saved = await readResults(join(folder, "out"));
    expect(saved.map((row) => row.grade)).toEqual(["correct", "wrong"]);
    expect(grades(await regrade(join(folder, "out"), await loadQuestions(folder)))).toEqual(["correct", "wrong"]);
  });
});

describe("without being asked to resume", () => {
  const wrongly = async () => runOf("7");

  test("a finished folder is asked again, and each earlier evaluation is kept whole", async () => {
    const { options, out, questions } = await setUp();
    const unasked = { ...options, resume: undefined };
    const first = await evaluate(unasked);
    expect(await evaluate({ ...unasked, solve: wrongly })).toMatchObject({ reused: 0, summary: { correct: 0 } });
    await evaluate(unasked);
    expect((await regrade(join(out, "earlier/1"), questions)).rows).toEqual(first.rows);
    expect((await readResults(join(out, "earlier/2"))).map((row) => row.answer)).toEqual(["7", "7", "7", "7"]);
  });

  test.each(["b", "d"])("a folder that stopped at %s is refused, until told what to do", async (last) => {
    const { options } = await setUp();
    await evaluate({
      ...options,
      solve: (question) => (question.id === last ? failedRun("quota") : rightly(question)),
    });
    await expect(evaluate({ ...options, resume: undefined })).rejects.toMatchObject({ kind: "unfinished_evaluation" });
    const again = await evaluate({ ...options, resume: false, solve: wrongly, about: { ...about, model: "other" } });
    expect(again).toMatchObject({ reused: 0, summary: { wrong: 4 } });
  });

  test("a folder with no answer in it is simply asked again", async () => {
    const { options } = await setUp();
    await evaluate({ ...options, solve: () => failedRun("auth") });
    expect((await evaluate({ ...options, resume: undefined })).summary.correct).toBe(4);
  });

  test("answers are reused only if all of them have today's fingerprint", async () => {
    const { options } = await setUp();
    const reusedWith = async (change) => (await evaluate({ ...options, resume: undefined, ...change })).reused;
    expect(await reusedWith({ fingerprint: "monday" })).toBe(0);
    expect(await reusedWith({ fingerprint: "monday" })).toBe(4);
    expect(await reusedWith({ fingerprint: "tuesday", resume: true, repeat: 2 })).toBe(4);
    expect(await reusedWith({ fingerprint: "tuesday" })).toBe(0);
  });
});

test("two evaluations of one folder take turns, so no question is asked twice and no two agents mix", async () => {
  const { options, out } = await setUp();
  const solve = vi.fn((question) => sleep(5).then(() => rightly(question)));
  const models = ["test", "test", "other"];
  const all = await Promise.allSettled(
    models.map((model) => evaluate({ ...options, solve, about: { ...about, model } })),
  );
  expect(askedIds(solve)).toEqual(["a", "b", "c", "d"]);
  expect(all.map(({ reason }) => reason?.kind)).toContain("mixed_results");
  expect(readdirSync(out).sort()).toEqual(["results.csv", "runs", "summary.json"]);
});

describe("outages", () => {
  test("a question that always crashes the server does not block the others", async () => {
    const { options } = await setUp();
    const solve = vi.fn(async (question) => (question.id < "c" ? failedRun("unreachable") : rightly(question)));
    await evaluate({ ...options, solve });
    await evaluate({ ...options, solve });
    expect(await evaluate({ ...options, solve })).toMatchObject({ unasked: 0, summary: { correct: 2, errors: 2 } });
    expect(askedIds(solve).join("")).toBe("abcdab");
  });

  test.each(["rate_limit", "unreachable", "quota", "auth", "blocked", "unknown_model"])(
    "%s stops it at once, with the reason, and it resumes",
    async (kind) => {
      const { options } = await setUp();
      const solve = vi.fn(async (question) => (question.id === "b" ? failedRun(kind, 60_000) : rightly(question)));
      const { stopped } = await evaluate({ ...options, solve });
      expect(stopped).toEqual({ kind, reason: `It failed: ${kind}.`, retryAfterMs: 60_000 });
      expect(askedIds(solve)).toEqual(["a", "b"]);
      expect((await evaluate(options)).summary).toMatchObject({ correct: 4, errors: 0 });
    },
  );

  test("a cancelled run is left unasked", async () => {
    const { options } = await setUp();
    const solve = async (question) => (question.id === "b" ? runOf("", { stop: "aborted" }) : rightly(question));
    expect(await evaluate({ ...options, solve })).toMatchObject({ unasked: 3, stopped: { kind: "aborted" } });
  });

  test("the same refusal on the first three questions stops it, and each resume gets further", async () => {
    const { options } = await setUp([..."abcde"]);
    const solve = vi.fn(async (question) => (question.id < "d" ? failedRun("bad_request") : rightly(question)));
    const first = await evaluate({ ...options, solve });
    expect(first).toMatchObject({ unasked: 2, stopped: { kind: "bad_request", reason: "It failed: bad_request." } });
    expect(first.rows[0].why).toContain("It failed: bad_request.");
    const second = await evaluate({ ...options, solve });
    expect([second.stopped, second.summary.correct, askedIds(solve).join("")]).toEqual([undefined, 2, "abcdeabc"]);
  });

  test.each([
    ["after an answer", ["", "bad_request", "bad_request", "bad_request", ""]],
    ["of different kinds", ["bad_request", "context_overflow", "bad_request", "", ""]],
    ["of the model's own replies", ["bad_generation", "bad_generation", "bad_generation", "", ""]],
  ])("refusals %s do not stop it", async (_, kinds) => {
    const { options } = await setUp([..."01234"]);
    const solve = async (question) => (kinds[question.id] ? failedRun(kinds[question.id]) : rightly(question));
    expect((await evaluate({ ...options, solve })).unasked).toBe(0);
  });
});

test("concurrency is the most questions in flight", async () => {
  const { options } = await setUp();
  let [inFlight, most] = [0, 0];
  const solve = async (question) => {
    most = Math.max(most, ++inFlight);
    await sleep(5);
    inFlight--;
    return rightly(question);
  };
  await evaluate({ ...options, solve, concurrency: 3 });
  expect(most).toBe(3);
  await expect(evaluate({ ...options, concurrency: 0 })).rejects.toThrow("whole number");
});

test("regrade takes a corrected gold, but not a reworded question", async () => {
  const { options, questions, out } = await setUp(["a", "b"]);
  await evaluate({ ...options, solve: async () => runOf("101") });
  const corrected = questions.map((question) => ({ ...question, answer: 101 }));
  expect(grades(await regrade(out, corrected))).toEqual(["correct", "correct"]);
  expect((await readResults(out)).map((row) => row.gold)).toEqual(["101", "101"]);

  const reworded = questions.map((question) => ({ ...question, question: "What?" }));
  await expect(regrade(out, reworded)).rejects.toThrow("other questions");
  await expect(regrade(folderWith(), questions)).rejects.toThrow("no evaluation");
});
