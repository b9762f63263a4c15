// Stage 2's second lab: made-up calls, good and bad, given to the reader's dispatcher.
import { z } from "zod";
import type { ToolCall } from "../../dist/index.js";
import type { Call, Output, Tool } from "../support/types.js";
import type { Case, Lab } from "./check.js";
import { expecting, notWritten } from "./expect.js";

export type Dispatch = (request: ToolCall, tools: Tool[]) => Promise<Call>;

const Sum = z.object({ a: z.number(), b: z.number().default(10) });
const ROWS = { columns: ["n"], rows: [[3]], notes: [] };

const TOOLS: [name: string, parameters: z.ZodType, run: (args: z.infer<typeof Sum>) => Promise<Output>][] = [
  ["add", Sum, async ({ a, b }) => ({ text: String(a + b) })],
  ["count", z.object({}), async () => ({ text: "3", result: ROWS })],
  ["fetch_page", z.object({}), () => Promise.reject(new Error("The page is gone."))],
  ["read_json", z.object({}), () => JSON.parse("")],
];

/** `runs` is how many times a tool should run. */
function given(name: string, tool: string, args: string, outcome: Partial<Call>, runs: number): Case<Dispatch> {
  return expecting(`${name}: ${tool}(${args})`, { call: { tool, args, ...outcome }, runs }, async (dispatch) => {
    let ran = 0;
    const tools = TOOLS.map(
      ([name, parameters, run]): Tool => ({
        name,
        description: "",
        parameters,
        run(args) {
          ran++;
          return run(args as z.infer<typeof Sum>);
        },
      }),
    );
    const call = await dispatch({ id: "1", type: "function", function: { name: tool, arguments: args } }, tools);
    return { call, runs: ran };
  });
}

function failure(error: string, message: string): Partial<Call> {
  return { error, text: `Error (${error}): ${message}` };
}

function misfit(args: string): Case<Dispatch> {
  const problems = z.prettifyError(Sum.safeParse(JSON.parse(args)).error as z.ZodError);
  return given("Arguments that do not fit the schema", "add", args, failure("invalid_arguments", problems), 0);
}

const NO_TOOL = failure("unknown_tool", 'There is no tool "ad". Use add, count, fetch_page, read_json.');
const NOT_JSON = failure("invalid_arguments", "The arguments are not valid JSON.");

export const dispatchLab: Lab<Dispatch> = {
  measure: "Calls that get the right result",
  starter: notWritten,
  cases: [
    given("A good call", "add", '{"a": 1, "b": 2}', { text: "3" }, 1),
    given("A result with rows", "count", "{}", { text: "3", result: ROWS }, 1),
    given("An argument that the schema fills in", "add", '{"a": 1}', { text: "11" }, 1),
    given("No arguments at all", "count", "", { text: "3", result: ROWS }, 1),
    given("An unknown tool", "ad", "{}", NO_TOOL, 0),
    given("Broken JSON", "count", '{"a": 1', NOT_JSON, 0),
    misfit('{"a": "one"}'),
    misfit("null"),
    given("A tool whose promise is rejected", "fetch_page", "{}", failure("tool_failed", "The page is gone."), 1),
    given("A tool that throws at once", "read_json", "{}", failure("tool_failed", "Unexpected end of JSON input"), 1),
  ],
};
