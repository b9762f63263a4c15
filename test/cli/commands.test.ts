import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { call, calls, fails, says, startServer } from "../providers/server.js";

const folder = mkdtempSync(join(tmpdir(), "cli-"));
const write = (name, content) => writeFileSync(join(folder, name), content);
const read = (name) => readFileSync(join(folder, name), "utf8");
write("shops.csv", 'shop,month,sales\nQuay,March,"1,200.50"\nQuay,April,300\nMill,March,\nMill,April,70\n');
write("empty.csv", "");
write("header.csv", "a,b\n");
write("hostile.csv", "name,n\n\x1b[2Jwipe\x9b,1\n");

function start(args, input = "") {
  const env = { ...process.env, GROQ_API_KEY: "", PLAINLOOP_CACHE: folder };
  const child = spawn(process.execPath, [resolve("dist/cli.js"), ...args], { cwd: folder, env });
  child.stdin.end(input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return {
    child,
    ended: ended.then(([stdout, stderr, [code]]) => ({ stdout, stderr, code, json: () => JSON.parse(stdout) })),
  };
}
const plainloop = (...args) => start(args).ended;

async function serve(answers) {
  const server = await startServer(answers);
  onTestFinished(() => server.close());
  return { ...server, flags: ["--base-url", server.url, "--model", "m"] };
}
const queries = (sql) => calls(call("query_data", JSON.stringify({ sql })));
/** Sums the sales, then reads the result back. */
const summing = ({ body: { messages } }) =>
  messages.at(-1).role === "tool"
    ? says(`It is ${messages.at(-1).content.match(/[\d.]*\d$/m)}.`)
    : queries("SELECT SUM(sales) FROM data");

describe("query and profile", () => {
  test("query --json", async () => {
    const { json, code } = await plainloop(
      "query",
      "shops.csv",
      "SELECT shop, sales FROM data WHERE month = 'March'",
      "--json",
    );
    expect(code).toBe(0);
    expect(json()).toMatchObject({
      columns: ["shop", "sales"],
      rows: [
        ["Quay", 1200.5],
        ["Mill", null],
      ],
      notes: expect.any(Array),
    });
  });

  test("profile --json, with a type override", async () => {
    const { json } = await plainloop("profile", "shops.csv", "--type", "sales=text", "--json");
    expect(json().rows).toBe(4);
    expect(json().columns[2]).toMatchObject({ name: "sales", type: "text", missing: 1, distinct: 3 });
  });

  test("control characters do not reach the terminal, and survive in JSON", async () => {
    const shown = await plainloop("query", "hostile.csv", "SELECT name FROM data");
    const given = await plainloop("query", "hostile.csv", "SELECT name FROM data", "--json");
    for (const character of ["\x1b", "\x9b"]) expect(shown.stdout + given.stdout).not.toContain(character);
    expect(given.json().rows).toEqual([["\x1b[2Jwipe\x9b"]]);
  });
});

describe("a mistake gets one line and exit 1", () => {
  test.each([
    [["profile", "absent.csv"], /absent\.csv/],
    [["profile", "empty.csv"], /empty/],
    [["ask", "header.csv", "How many?"], /no (rows|records)/],
    [["ask", "shops.csv", " "], /question is empty/],
    [["ask", "shops.csv", "Why?", "--modle", "x"], /unknown option '--modle'/],
    [["ask", "shops.csv", "Why?", "--max-steps", "lots"], /whole number/],
    [["ask", "shops.csv", "Why?", "--save", "shops.csv"], /shops\.csv is not a run/],
    [["ask", "shops.csv", "Why?", "--save", "."], /is a folder/],
    [["ask", "shops.csv", "Why?", "--html", "shops.csv"], /must end in \.html/],
    [["query", "shops.csv", "SELECT sale FROM data"], /sales.*Columns: /],
    [["eval", "absent.jsonl"], /--out/],
    [["ask", "shops.csv", "Why?", "--instructions", "absent.md"], /no such file/],
    [["ask", "shops.csv", "Why?", "--instructions", "docs/absent.csv"], /no such file/],
    [["frobnicate"], /unknown command/],
  ])("%j", async (args, message) => {
    const { stdout, stderr, code } = await plainloop(...args);
    expect({ stdout, code, lines: stderr.trim().split("\n").length }).toEqual({ stdout: "", code: 1, lines: 1 });
    expect(stderr).toMatch(message);
  });

  test("or, with --json, an error object", async () => {
    const { json, code } = await plainloop("profile", "shops.csv", "--json", "--nonsense");
    expect([code, json()]).toEqual([1, { error: { kind: "usage", message: expect.stringContaining("--nonsense") } }]);
  });

  test("an unreachable server", async () => {
    const server = await serve([]);
    await server.close();
    const { json, code } = await plainloop("ask", "shops.csv", "Why?", ...server.flags, "--json");
    expect(code).toBe(1);
    expect(json()).toMatchObject({
      stop: "model_error",
      steps: [],
      failure: { kind: "unreachable" },
      error: { kind: "model_error" },
    });
  });
});

test("the built command can be run by its name, as npx runs it", () => {
  expect(() => accessSync("dist/cli.js", constants.X_OK)).not.toThrow();
});

test("--help lists a command's flags and succeeds", async () => {
  const { stdout, code } = await plainloop("ask", "--help");
  expect(code).toBe(0);
  expect(stdout).toMatch(/--drop-duplicates.*--model.*--max-cost/s);
});

describe("ask", () => {
  test("--json gives the answer with its evidence", async () => {
    const { flags } = await serve(summing);
    const { json, code } = await plainloop("ask", "shops.csv", "What are the sales?", ...flags, "--json");
    expect(code).toBe(0);
    expect(json()).toMatchObject({
      answer: "It is 1570.5.",
      value: 1570.5,
      declined: false,
      stop: "answered",
      steps: [
        { calls: [{ tool: "query_data", args: { sql: "SELECT SUM(sales) FROM data" }, result: expect.any(String) }] },
        { calls: [] },
      ],
      usage: { inputTokens: 200, outputTokens: 20 },
      model: "m",
    });
  });

  test("prints the answer, then the query and the notes, and `show` prints the saved run", async () => {
    const { flags } = await serve(summing);
    const outputs = ["--save", "run.json", "--html", "answer.html"];
    const { stdout } = await plainloop("ask", "shops.csv", "What are the sales?", ...flags, ...outputs);
    expect(read("answer.html")).toMatch(/shops\.csv.*What are the sales.*It is 1570\.5.*Note:.*1 skipped.*m, live/s);
    expect(JSON.parse(read("run.json"))).toMatchObject({ value: 1570.5, warnings: [] });
    expect(stdout).toMatch(/^It is 1570\.5\.\n\n {2}SELECT SUM\(sales\) FROM data\n.*1 skipped.*Note: .*m, live/s);
    expect((await plainloop("show", "run.json")).stdout).toMatch(/What are the sales\?.*SELECT SUM.*It is 1570\.5/s);
  });

  test("--csv prints the last query's rows, and everything else on stderr", async () => {
    const { flags } = await serve([
      queries("SELECT shop, SUM(sales) AS sales FROM data GROUP BY shop"),
      says("Quay leads.\n\nFinal answer: table"),
    ]);
    const { stdout, stderr } = await plainloop("ask", "shops.csv", "Sales by shop?", ...flags, "--csv");
    expect(stdout).toBe("shop,sales\nQuay,1500.5\nMill,70\n");
    expect(stderr).toMatch(/SELECT shop.*skipped/s);
  });

  test("--instructions takes text or a file", async () => {
    const { flags, seen } = await serve(summing);
    const sent = async (...more) => {
      await plainloop("ask", "shops.csv", "What are the sales?", ...flags, ...more);
      return JSON.stringify(seen.at(-1).body.messages);
    };
    write("dictionary.md", Buffer.from("\ufeffSales are in yen.", "utf16le"));
    const refused = await plainloop("ask", "shops.csv", "Why?", ...flags, "--instructions", "dictionary.md");
    expect(refused.stderr).toMatch(/as UTF-8/);
    write("dictionary.md", "Sales are in yen.");
    expect(await sent("--instructions", "dictionary.md")).toContain("Sales are in yen.");
    expect(await sent("--instructions", "Be kind.")).toContain("Be kind.");
  });

  test("a decline is a success", async () => {
    const { flags } = await serve([says("I can't answer that: there is no staff column.")]);
    const { json, code } = await plainloop("ask", "shops.csv", "How many staff?", ...flags, "--json");
    expect([code, json()]).toMatchObject([0, { declined: true, value: null }]);
  });

  test.each([
    [["--max-steps", "1"], "max_steps"],
    [["--max-tokens", "50"], "budget"],
    [["--max-cost", "0.0001", "--price", "1,1"], "budget"],
  ])("%j stops with %s, and keeps the steps", async (limit, stop) => {
    const { flags } = await serve(summing);
    const { json, code } = await plainloop("ask", "shops.csv", "What are the sales?", ...flags, ...limit, "--json");
    expect([code, json().stop, json().error.kind, json().steps[0].calls[0].tool]).toEqual([
      1,
      stop,
      stop,
      "query_data",
    ]);
  });

  test("Ctrl-C keeps the partial run", async () => {
    const { flags } = await serve((request) =>
      request.body.messages.at(-1).role === "tool" ? () => child.kill("SIGINT") : summing(request),
    );
    const { child, ended } = start(["ask", "shops.csv", "What are the sales?", ...flags, "--json"]);
    const { json, code } = await ended;
    expect([code, json().stop, json().steps.length]).toEqual([1, "aborted", 1]);
  });
});

test("chat remembers a conversation across a restart, and keeps conversations apart", async () => {
  const { flags, seen } = await serve(summing);
  const sent = () => JSON.stringify(seen.at(-1).body.messages);
  await start(["chat", "shops.csv", ...flags], "What did Quay sell?\n").ended;
  const input = "And in March?\nAnd in May?\nexit\nNot asked.\n";
  const { stdout } = await start(["chat", "shops.csv", ...flags, "--html", "chat.html"], input).ended;
  expect(read("chat.html").match(/(?<=<h2>)[^<]*/g)).toEqual(["And in March?", "And in May?"]);
  expect(read("chat.html")).not.toContain("What did Quay sell");
  expect(stdout).toContain("It is 1570.5.");
  expect(sent()).toMatch(/What did Quay sell.*And in March/);
  await start(["chat", "shops.csv", ...flags, "--conversation", "../other"], "And in April?\n").ended;
  expect(sent()).not.toContain("What did Quay sell");
});

test("chat starts afresh when the file has changed", async () => {
  const { flags, seen } = await serve(summing);
  write("edited.csv", "shop,sales\nQuay,1\n");
  await start(["chat", "edited.csv", ...flags], "What did Quay sell?\n").ended;
  write("edited.csv", "shop,sales\nQuay,25\n");
  await start(["chat", "edited.csv", ...flags], "And now?\n").ended;
  expect(JSON.stringify(seen.at(-1).body.messages)).not.toContain("What did Quay sell");
});

test("eval stops on a spent quota with the command that resumes it; then it regrades and compares", async () => {
  const questions = (second) =>
    [1570.5, second].map((answer, i) =>
      JSON.stringify({ id: `q${i}`, table: "shops.csv", category: "sums", question: "What are the sales?", answer }),
    );
  write("questions.jsonl", questions(99).join("\n"));
  let requests = 0;
  const quota = fails(429, { type: "insufficient_quota", message: "No credit." });
  const { flags } = await serve((request) => (++requests === 3 ? quota : summing(request)));
  const command = ["eval", "questions.jsonl", "--out", "scores", ...flags, "--json"];

  const first = await plainloop(...command);
  expect([first.code, first.json().correct, first.json().wrong]).toEqual([1, 1, 0]);
  expect(first.json().error.message).toContain(`plainloop ${command.join(" ")}`);

  const second = await plainloop(...command, "--resume");
  expect([second.code, requests]).toEqual([0, 5]);
  expect(second.json()).toMatchObject({
    total: 2,
    correct: 1,
    wrong: 1,
    declined: 0,
    errors: 0,
    byCategory: { sums: { total: 2 } },
    model: "m",
  });

  write("questions.jsonl", questions(1570.5).join("\n"));
  expect((await plainloop("eval", "questions.jsonl", "--out", "scores", "--regrade", "--json")).json().correct).toBe(2);
  write("before.csv", "id,grade\nq0,correct\nq1,wrong\n");
  expect((await plainloop("compare", "before.csv", "scores", "--json")).json()).toMatchObject({
    difference: 0.5,
    pValue: 1,
  });
  expect((await plainloop("show", "scores", "--json")).json()).toMatchObject({ runs: 2, averageSteps: 2 });
  const report = await plainloop("report", "before.csv", "scores", "--out", "changes.html", "--json");
  expect(report.json()).toEqual({ out: "changes.html", damaged: [] });
  expect(read("changes.html")).toMatch(/\+50 points.*<svg.*fixed.*What are the sales/s);
});
