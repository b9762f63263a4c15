import { expect, test, vi } from "vitest";
import { judge } from "../../notebooks/labs/check.js";
import { twoServersLab } from "../../notebooks/labs/mcp.js";
import { testLab } from "../labs/lab-cells.js";
import { codeCells, kernelFor } from "./lesson-kernel.js";

const NOTEBOOK = "notebooks/extras/mcp.ipynb";

/** Makes the kernel note each process that it starts. */
const WATCH = {
  source: `const children: any[] = [];
    require("node:diagnostics_channel").subscribe("child_process", ({ process }) => children.push(process));`,
};
const RUNNING = { source: "console.log(children.filter((c) => c.exitCode === null && !c.signalCode).length);" };

test("the lesson leaves no server running, whatever happens", { timeout: 600_000 }, async () => {
  const { run, kill } = await kernelFor(NOTEBOOK);
  await run(WATCH);
  for (const cell of await codeCells(NOTEBOOK)) expect(await run(cell, RUNNING), cell.source).toBe("0\n");
  expect(Number(await run({ source: "children.length" }))).toBeGreaterThan(0);

  const failures = [
    ['withServer(SERVER, async () => { throw new Error("my bug"); })', "my bug"],
    ['withServer(SERVER, (server) => server.request("no/such"))', "Method not found"],
    ['withServer([SERVER[0], "mcp", "missing.csv"], async () => {})', /The server stopped.*missing\.csv/],
  ];
  for (const [use, message] of failures) {
    expect(await run({ source: `await ${use}.catch((error) => console.log(error.message));` })).toMatch(message);
    expect(await run(RUNNING)).toBe("0\n");
  }

  // A restart in mid-cell closes the server's input too.
  const hang = "await new Promise((ready) => withServer(SERVER, () => new Promise(() => ready(0))));";
  const pid = Number(await run({ source: hang }, { source: "children.at(-1).pid" }));
  expect(process.kill(pid, 0)).toBe(true);
  await kill();
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), { timeout: 20_000 });
});

const renamed = (item, name) => ({ ...item, function: { ...item.function, name } });

/** A solution, or one with a single part changed. */
function combining({
  list = renamed,
  find = (routes, name) => routes.find((route) => `${route.prefix}_${route.name}` === name),
  send = (route, call) => route.server.run(renamed(call, route.name)),
  unknown = () => "Error: no such tool.",
} = {}) {
  return (servers) => {
    const routes = Object.entries(servers).flatMap(([prefix, server]) =>
      server.schemas.map((schema) => ({ prefix, server, schema, name: schema.function.name })),
    );
    return {
      schemas: routes.map(({ prefix, schema, name }) => list(schema, `${prefix}_${name}`)).reverse(),
      async run(call) {
        const route = find(routes, call.function.name);
        return route ? send(route, call) : unknown();
      },
    };
  };
}

testLab(NOTEBOOK, "combine");

const lab = await twoServersLab();

test("another right solution raises the score", async () => {
  const { before, after, total, faults } = await judge(lab, combining());
  expect([faults, after, before]).toEqual([[], total, total / 2]);
});

function byPrefix(routes, name) {
  const route = routes.find(({ prefix }) => name.startsWith(`${prefix}_`));
  return route && { ...route, name: name.slice(route.prefix.length + 1) };
}

test.each([
  ["the starter", lab.starter],
  ["the first server whose name starts the tool's", combining({ find: byPrefix })],
  ["sending the new name to the server", combining({ send: (route, call) => route.server.run(call) })],
  ["losing the parameters", combining({ list: (_schema, name) => ({ type: "function", function: { name } }) })],
  ["renaming in place", combining({ list: (schema, name) => Object.assign(schema, renamed(schema, name)) })],
  ["throwing for an unknown tool", combining({ unknown: () => Promise.reject("no such tool") })],
])("the lab rejects %s", async (_name, wrong) => {
  expect((await judge(lab, wrong)).faults).not.toEqual([]);
});
