import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { markdownHtml } from "../../addons/report/markdown.js";
import { trialsOf } from "../../addons/report/trials.js";
import { ask, saveRun, scriptedModel, stage4Analyst, tableFromRecords, writeReport } from "../../index.js";
import { temporaryFolder } from "../agent/helpers.js";
import { MARKUP, scored } from "./samples.js";

/** The page's markup, and the words that a reader sees. */
async function page(subject, options?) {
  const path = join(temporaryFolder(), "page.html");
  const { damaged } = await writeReport(path, subject, options);
  const markup = readFileSync(path, "utf8");
  const text = markup
    .replace(/<(style|script)>.*?<\/\1>|<[^>]*>/gs, " ")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, " ");
  return { path, markup, text, damaged };
}

describe("an evaluation", () => {
  test("has its score, spending, failures and traces, and is private", async () => {
    const { out, evaluation } = await scored([5, 9, new Error("Out of paper."), "Ann"]);
    const { path, text, markup } = await page(out);
    const { inputTokens, outputTokens } = evaluation.summary.usage;
    const tokens = inputTokens + outputTokens;
    expect(text).toContain(`Score 25% 1 of 4 correct 95% interval 5% to 70% Tokens ${tokens} `);
    expect(text).toContain(`Cost $${(tokens / 1000).toFixed(2)} `);
    expect(text).toContain("Failure All Wrong answer (1) Cut short: exception (1) Should have declined (1)");
    expect(text).toMatch(/Gold 8 Answer .* Reason It gives 9, not 8\. Step 1 .* Call look\(\{\}\) Result .*ledger/);
    expect(text.match(/Be brief/g)).toHaveLength(1);
    for (const unwanted of ["only-for-tools", out, "<img"]) expect(markup).not.toContain(unwanted);
    expect(statSync(path).mode & 0o777).toBe(0o600);
  });

  test("keeps a question's repeats together", async () => {
    const { text } = await page((await scored([5, 9, "x", "cannot answer"], { repeat: 2 })).out);
    expect(text).toMatch(/pass@2.*pass\^2.*2 correct What is 2 \+ 3\?.*Run 1.*Run 2.*2 wrong What is 4 \+ 4\?/);
    expect(text.match(/Link to this question/g)).toHaveLength(4);
  });

  test("says that it is unfinished, and leaves a damaged run as it is", async () => {
    const stop = new AbortController();
    const onProgress = ({ done }) => done === 2 && stop.abort();
    const { out } = await scored([5, 8], { signal: stop.signal, onProgress });
    const names = readdirSync(join(out, "runs"));
    writeFileSync(join(out, "runs", names[0]), "{");
    const { text, damaged } = await page(out);
    expect(text).toMatch(/not finished: 2 answers to go.*1 saved file could not be read.*Cost – unknown price/);
    expect([damaged.length, readdirSync(join(out, "runs"))]).toEqual([1, names]);
  });

  test("of a newer version is refused by name", async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, "results.csv"), "id,grade\nq,correct\n");
    writeFileSync(join(folder, "summary.json"), '{ "version": 2 }');
    await expect(page(folder)).rejects.toThrow("of version 2");
  });

  test("needs only rows", async () => {
    const { evaluation } = await scored([5, 9, "x", "Ann"]);
    expect((await page(evaluation, { title: "Mine" })).text).toMatch(/Mine.*look\(\{\}\) The whole trace is not/);
  });

  test.each([
    [{ grade: "error", stop: "deadline" }, {}, "Cut short: deadline"],
    [{ grade: "error" }, {}, "The grader failed"],
    [{ stop: "max_steps" }, {}, "Stopped: max_steps"],
    [{ grade: "declined" }, { unsure: true }, "Declined: not confident"],
    [{ grade: "declined" }, {}, "Declined, but answerable"],
    [{}, { steps: [{ calls: [{ error: { kind: "unknown_tool" } }] }] }, "Wrong after unknown_tool"],
    [{ calls: "" }, {}, "Wrong, with no tool call"],
    [{}, { value: null }, "No clear answer"],
    [{ grade: "correct", stop: "max_steps" }, {}, undefined],
  ])("sorts %j with %j as %s", (row, run, kind) => {
    const usual = { id: "other", grade: "wrong", stop: "answered", gold: "1", calls: "f()" };
    const saved = { rows: [{ ...usual, ...row, id: "q" }, usual], runs: [{ id: "q", steps: [], ...run }] };
    expect(trialsOf(saved)[0].failure).toBe(kind);
  });
});

test("a comparison lists what broke first, and agrees with the paired test", async () => {
  const a = await scored([6, 8, "x", "cannot answer"]);
  const b = await scored([5, 9, "x", new Error("Out of paper.")]);
  const { text } = await page(a.out, { other: b.out });
  expect(text).toMatch(/Fixed 1 .* Broke 1 .* p = 1\.000 exact McNemar, on 3 questions/);
  expect(text).toContain("Change All broke (1) fixed (1) still failing (1) left out (1)");
  expect(text).toMatch(/broke What is 4 \+ 4\? In B: It gives 9, not 8\. .* A Answer .* 8 Grade correct .* B Answer/);
});

describe("an answer", async () => {
  const table = await tableFromRecords([
    { shop: MARKUP, sales: 7800 },
    { shop: "Mill", sales: -20 },
    { shop: "Mill", sales: null },
  ]);
  const SQL = "SELECT shop, SUM(sales) AS sales FROM data GROUP BY shop";
  const asking = (reply, options?) => {
    const model = scriptedModel([{ tool: "query_data", args: { sql: SQL } }, reply]);
    return ask(stage4Analyst(model, table), "Sales by shop?", options);
  };

  test("has its table, chart, query and notes, also from a run that the loop saved", async () => {
    const path = join(temporaryFolder(), "run.json");
    const answer = await asking("## Sales\n\nOne **leads**.\n\nFinal answer: table", {
      save: (run) => saveRun(path, run),
    });
    for (const { text, markup } of [await page(answer), await page(path)]) {
      expect(text).toContain(`Sales One leads . shop sales ${MARKUP} 7800 Mill -20 sales by shop`);
      expect(text).toContain(`Note: ${answer.notes[0]} Query 3 rows used, 1 skipped for a missing value ${SQL}`);
      expect(markup).toMatch(/Mill: -20\."><svg/);
      expect(markup).not.toContain("<img");
    }
  });

  test("withholds the result that the analyst withheld", async () => {
    const unsure = { ...(await asking("Final answer: 7800")), answer: "I am not sure.", value: null, unsure: true };
    expect((await page(unsure)).text).not.toContain("7800");
  });

  test("never calls a replay live", async () => {
    const run = { ...(await asking("Final answer: 7800")), model: "m" };
    for (const step of run.steps) step.recordedAt = "abc";
    expect((await page(run)).text).toContain("m, replayed");
  });
});

test.each([
  ["eval/fixtures/version-1/out", /1 of 2 correct.*What are total sales\?.*Says It is 12\./],
  ["formats/fixtures/run-v1.json", /What is 2 \+ 3\? It is 5\. .*unknown_tool.*add\(/],
  ["formats/fixtures/store-v1/approvals", /waiting for approval.*pay\(\{"amount":5\}\) Waits .*for approval as/],
])("%s, as version 1 stored it, opens", async (path, expected) => {
  expect((await page(join("test", path))).text).toMatch(expected);
});

test.each([
  ["absent", {}, "no run or evaluation at absent"],
  ["notes", {}, "no runs in notes"],
  ["package.json", {}, "is not a run"],
  ["data/hires.csv", {}, "not a results file"],
  [[], {}, "Give a run"],
  ["test/formats/fixtures/run-v1.json", { other: "results/eval_dev.csv" }, "run-v1.json is not one"],
  ["results/eval_dev.csv", { other: "results/eval_dirty_30.csv" }, "no id in common"],
])("%j with %j is refused", async (subject, options, message) => {
  await expect(page(subject, options)).rejects.toThrow(message);
});

test.each([
  ["2*3*4 in\n__proto__ & a_b_c", "<p>2*3*4 in\n__proto__ &#38; a_b_c</p>"],
  ["![x](//a.invalid/x)\n[y](javascript:z)", "<p>![x](//a.invalid/x)\n[y](javascript:z)</p>"],
  ["**<b>** `<i>` \\|", "<p><strong>&#60;b&#62;</strong> <code>&#60;i&#62;</code> |</p>"],
  ["3. a\n4. b", '<ol start="3"><li>a</li><li>b</li></ol>'],
  ["2024.", "<p>2024.</p>"],
])("the Markdown %j loses no text and gains no markup", (text, markup) => {
  expect(markdownHtml(text).markup).toBe(markup);
});
