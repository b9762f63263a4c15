// The MCP lesson's lab: one toolbox for two servers whose tools have the same names.
import { isDeepStrictEqual } from "node:util";
import { basicTools } from "../../dist/course.js";
import {
  dispatch,
  loadTable,
  resultMessage,
  type ToolCall,
  type ToolSchema,
  tableFromRecords,
  toolSchema,
} from "../../dist/index.js";
import type { Case, Lab } from "./check.js";
import { dataFile } from "./data-file.js";
import { requestFor } from "./runs.js";
import { ATTEMPTS } from "./untrained-calls.js";

export interface Toolbox {
  schemas: ToolSchema[];
  run(call: ToolCall): Promise<string>;
}

type Servers = Record<string, Toolbox>;
export type Combine = (servers: Servers) => Toolbox;

const FIRST_HALF = ["January", "February", "March", "April", "May", "June"];

export async function twoServersLab(): Promise<Lab<Combine>> {
  const sales = await loadTable(dataFile("branch_sales.csv"), { asIs: true });
  const rows = sales.frame.objects() as { month: string }[];
  const half = async (isFirst: boolean): Promise<Toolbox> => {
    const tools = basicTools(
      await tableFromRecords(rows.filter(({ month }) => FIRST_HALF.includes(month) === isFirst)),
    );
    return { schemas: tools.map(toolSchema), run: async (call) => resultMessage(await dispatch(call, tools)).content };
  };
  const halves = { first_half: await half(true), second_half: await half(false) };
  // One name starts with the other, so a server cannot be found from the start of a tool's name.
  const alike = { sales: halves.first_half, sales_late: halves.second_half, third: halves.first_half };

  const calls = ATTEMPTS.map(({ tool, args }) => callTo(tool, args));
  const total = callTo("query_data", { sql: "SELECT SUM(cost) FROM data" });
  return {
    measure: "Recorded calls that reach the right server",
    starter(servers) {
      const all = Object.values(servers);
      return { schemas: all.flatMap(({ schemas }) => schemas), run: (call) => (all[0] as Toolbox).run(call) };
    },
    cases: calls.flatMap((call) => Object.keys(halves).map((server) => arrives(halves, server, call))),
    rules: [
      listsAll(halves),
      listsAll(alike),
      ...Object.keys(alike).map((server) => arrives(alike, server, total)),
      refuses(halves, "third_half_query_data"),
      refuses(halves, "query_data"),
    ],
  };
}

function arrives(servers: Servers, server: string, call: ToolCall): Case<Combine> {
  const { name, arguments: args } = call.function;
  return {
    name: `${name}(${args}), for ${server} (one of ${Object.keys(servers).join(", ")})`,
    async fault(combine) {
      const { copies, reached } = watched(servers);
      const toolbox = combine(copies);
      // A model can only use a name that it was shown.
      const isListed = toolbox.schemas.some((schema) => schema.function.name === `${server}_${name}`);
      const text = await toolbox.run({
        ...call,
        function: { name: isListed ? `${server}_${name}` : name, arguments: args },
      });
      if (reached.join() !== server) return `It reached ${reached.join(" and ") || "no server"}.`;
      return text === (await servers[server]?.run(call)) ? undefined : `The server's own answer was lost. Got: ${text}`;
    },
  };
}

function listsAll(servers: Servers): Case<Combine> {
  return {
    name: `The list of tools, for ${Object.keys(servers).join(", ")}`,
    fault(combine) {
      const { copies } = watched(servers);
      // Through JSON, because an object that a cell makes does not have this file's prototypes.
      const listed: ToolSchema[] = JSON.parse(JSON.stringify(combine(copies).schemas));
      for (const [server, { schemas }] of Object.entries(servers)) {
        if (JSON.stringify(copies[server]?.schemas) !== JSON.stringify(schemas)) return `${server}'s list was changed.`;
        for (const schema of schemas) {
          const name = `${server}_${schema.function.name}`;
          const wanted = JSON.parse(JSON.stringify({ ...schema, function: { ...schema.function, name } }));
          if (!listed.some((other) => isDeepStrictEqual(other, wanted)))
            return `It should have ${name}, with the description and parameters of ${schema.function.name}.`;
        }
      }
      const count = Object.values(servers).flatMap(({ schemas }) => schemas).length;
      return listed.length === count ? undefined : `It has ${listed.length} tools, and should have ${count}.`;
    },
  };
}

function refuses(servers: Servers, name: string): Case<Combine> {
  return {
    name: `A call to ${name}, which should not be in the list`,
    async fault(combine) {
      const text = await combine(watched(servers).copies).run(callTo(name, { sql: "SELECT 1" }));
      return String(text).startsWith("Error") ? undefined : `The text should start with Error. Got: ${text}`;
    },
  };
}

/** Copies of the servers that a solution may damage, and the names of those that it has called. */
function watched(servers: Servers): { copies: Servers; reached: string[] } {
  const reached: string[] = [];
  const copies: Servers = {};
  for (const [name, server] of Object.entries(servers)) {
    copies[name] = {
      schemas: structuredClone(server.schemas),
      run(call) {
        reached.push(name);
        return server.run(call);
      },
    };
  }
  return { copies, reached };
}

function callTo(name: string, args: unknown): ToolCall {
  return requestFor(name, JSON.stringify(args));
}
