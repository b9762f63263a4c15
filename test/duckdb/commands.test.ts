import { execFile, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import writeXlsx from "write-excel-file/node";
import { conversationAbout } from "../../addons/cli/tables.js";
import { csvText } from "../../addons/storage/csv.js";
import { call, calls, says, startServer } from "../providers/server.js";
import { folder, orders, shops, write, writeParquet } from "./files.js";

const plainloop = (...args) =>
  spawnSync(process.execPath, [resolve("dist/cli.js"), ...args], { cwd: folder, encoding: "utf8" });

test("query joins a sheet, and prints CSV with its notes on stderr", async () => {
  const sheets = [
    { sheet: "Cover", data: [["title"], ["Shops"]] },
    {
      sheet: "Codes",
      data: [
        ["shop", "code"],
        ["Quay", 7],
      ],
    },
  ];
  write("book.xlsx", await writeXlsx(sheets).toBuffer());
  const flags = ["--table", "codes=book.xlsx#Codes", "--type", "codes.code=text", "--csv"];
  const { stdout, stderr } = plainloop(
    "query",
    orders,
    "SELECT id, code || '!' AS c FROM data JOIN codes USING (shop)",
    ...flags,
  );
  expect(stdout).toBe("id,c\n4,7!\n4,7!\n");
  expect(stderr).toContain("Note: In data: 1 duplicate row (rowid 5) is included; without it: 1 row.");
});

test("ask runs the model's join on DuckDB", async () => {
  const sql = "SELECT SUM(Net_sales_EUR) FROM data JOIN shops USING (shop) WHERE region = 'North'";
  const server = await startServer([calls(call("query_data", JSON.stringify({ sql }))), says("It is 1200.3.")]);
  onTestFinished(() => server.close());
  const flags = ["--table", `shops=${shops}`, "--base-url", server.url, "--model", "m", "--json"];
  const { stdout } = await promisify(execFile)(process.execPath, [
    "dist/cli.js",
    "ask",
    orders,
    "Sales in the North?",
    ...flags,
  ]);
  expect(server.seen[1].body.messages.at(-1).content).toContain("Result: 1200.3");
  expect(JSON.parse(stdout).value).toBe(1200.3);
});

test("profile opens Parquet with no flag, shows every table, and says which values are from the first rows", async () => {
  await writeParquet("many.parquet", "SELECT range AS n FROM range(3000)");
  expect(plainloop("profile", "many.parquet").stdout).toMatch(/^3,000 rows.*values in the first 1,000 rows/s);
  const { tables } = JSON.parse(plainloop("profile", orders, "--table", "many=many.parquet", "--json").stdout);
  expect(tables).toMatchObject([{ name: "many", rows: 3000 }]);
});

test("a join, and a file past our reader's limits, need no flag", () => {
  const names = Array.from({ length: 5001 }, (_, i) => `c${i}`);
  const wide = write("wide.csv", `${names}\n${names.map(() => "x")}\n`);
  expect(plainloop("query", wide, "SELECT c5000 FROM data", "--csv").stdout).toBe("c5000\nx\n");
  expect(plainloop("query", orders, "SELECT COUNT(*) n FROM data JOIN data b USING (id)", "--csv").stdout).toBe(
    "n\n7\n",
  );
});

test("--engine duckdb changes the engine, and nothing that a user sees", () => {
  const sql = "SELECT shop, MEDIAN(Net_sales_EUR) FROM data WHERE rowid > 1 GROUP BY 1";
  const { verbs, ...usual } = JSON.parse(plainloop("query", orders, sql, "--json").stdout);
  expect(verbs).toContain("groupby(shop)");
  expect(JSON.parse(plainloop("query", orders, sql, "--json", "--engine", "duckdb").stdout)).toEqual(usual);
});

test("CSV cells that a spreadsheet would run become text, and numbers stay numbers", () => {
  const rows = [["=1+1"], ["@x"], [" -2+3"], [-1.5e-9], ["a;=1"], [null], ['say "hi", twice']];
  expect(csvText(["+x"], rows)).toBe(`'+x\n'=1+1\n'@x\n' -2+3\n-1.5e-9\n"a;=1"\n""\n"say ""hi"", twice"\n`);
});

test("a conversation's key changes with any of its tables", () => {
  const flags = { table: { other: write("other.csv", "n\n1\n") } };
  const before = conversationAbout(orders, flags);
  expect(conversationAbout(orders, flags)).toBe(before);
  write("other.csv", "n\n12\n");
  expect(new Set([before, conversationAbout(orders, flags), conversationAbout(orders, {})]).size).toBe(3);
});

test("without the package, the message names the install command", async () => {
  vi.resetModules();
  vi.doMock("@duckdb/node-api", () => Promise.reject(new Error("not installed")));
  const { loadDatabase } = await import("../../engine/sql/duckdb/open.js");
  await expect(loadDatabase(orders, { cleanUpToMb: 0 })).rejects.toThrow("npm install @duckdb/node-api");
});
