// Shows that the agent in a notebook and the agent in lib/ are the same: the same requests, and the same grades.
import type OpenAI from "openai";
import { IS_STRICT } from "../../dist/addons/course/settings.js";
import { showCode } from "../../dist/course.js";
import { type Agent, grade, type Model, solver, type Table } from "../../dist/index.js";
import type { Graded } from "./types.js";

/** The library words a schema's limits as a description, because some providers refuse them. */
const SCHEMA_LIMIT = /\.properties\.\w+\.(min\w+: |description: "\(min )/;

/** A model that keeps a copy of each request, as a list of lines. */
export interface WatchedModel extends Model {
  requests: string[][];
}

/** The same model, watched. It sees what is sent through `complete` and through `client`. */
export function watch(model: Model): WatchedModel {
  const requests: string[][] = [];
  const keep = (messages: unknown, tools: unknown[] = [], choice: unknown = "auto"): void => {
    const lines = linesOf({ tools, messages, tool_choice: tools.length > 0 ? choice : "auto" }, "request");
    requests.push(lines.filter((line) => !SCHEMA_LIMIT.test(line)));
  };
  const create = (body: OpenAI.ChatCompletionCreateParams, options?: OpenAI.RequestOptions): unknown => {
    keep(body.messages, body.tools, body.tool_choice);
    return model.client.chat.completions.create(body, options);
  };
  return {
    ...model,
    requests,
    client: new Proxy(model.client, {
      get: (client, name) => (name === "chat" ? { completions: { create } } : Reflect.get(client, name)),
    }),
    complete(request, signal) {
      keep(request.messages, request.tools, request.toolChoice);
      return model.complete(request, signal);
    },
  };
}

/** The first place where the two models' requests differ. The order of the requests does not count. */
export function firstDifference(yours: WatchedModel, library: WatchedModel): string | undefined {
  const [onlyYours, onlyLibrary] = [unmatched(yours, library), unmatched(library, yours)];
  const [request] = onlyYours;
  if (!request && onlyLibrary.length === 0) return undefined;
  if (!request || onlyLibrary.length === 0) {
    return `Your agent sent ${yours.requests.length} requests, and the library's sent ${library.requests.length}.`;
  }
  const parting = (other: string[]): number => {
    const index = request.findIndex((line, at) => line !== other[at]);
    return index < 0 ? request.length : index;
  };
  const closest = onlyLibrary.reduce((best, other) => (parting(other) > parting(best) ? other : best));
  const at = parting(closest);
  return `The requests differ.\n  yours: ${request[at] ?? "(nothing)"}\n  lib/:  ${closest[at] ?? "(nothing)"}`;
}

export function assertSameRequests(yours: WatchedModel, library: WatchedModel): void {
  const count = yours.requests.length;
  const difference = count === 0 ? "Your agent sent no request." : firstDifference(yours, library);
  report(difference, `Your agent and the library's sent the same ${count} requests.`);
}

/** Has the library's loop answer the same questions, and its grader grade them. */
export async function assertSameGrades(yours: Graded[], makeAnalyst: (table: Table) => Agent): Promise<void> {
  const solve = solver(makeAnalyst);
  const differences: string[] = [];
  for (const { question, grade: given } of yours) {
    const wanted = grade(question, await solve(question)).grade;
    if (given !== wanted) differences.push(`  ${question.id}: yours is ${given}, and the library's is ${wanted}`);
  }
  const difference = differences.length > 0 ? ["The grades differ.", ...differences].join("\n") : undefined;
  report(difference, `Your code and the library's gave the same ${yours.length} grades.`);
}

function report(difference: string | undefined, agreement: string): void {
  if (difference && IS_STRICT) throw new Error(difference);
  const remark = "This happens if you changed the agent, or if another model reached a case that only lib/ handles.";
  showCode(difference ? `${difference}\n${remark}` : agreement, "text");
}

/** The requests of one model that are left when each is paired with an equal request of the other. */
function unmatched(one: WatchedModel, other: WatchedModel): string[][] {
  const unpaired = other.requests.map((lines) => lines.join("\n"));
  return one.requests.filter((lines) => {
    const index = unpaired.indexOf(lines.join("\n"));
    if (index >= 0) unpaired.splice(index, 1);
    return index < 0;
  });
}

/** One line for each line of text in a value, with the path to it. The order of an object's keys does not count. */
function linesOf(value: unknown, path: string): string[] {
  if (value === undefined) return [];
  if (typeof value === "string") return value.split("\n").map((line) => `${path}: ${JSON.stringify(line)}`);
  if (typeof value !== "object" || value === null || Object.keys(value).length === 0) {
    return [`${path}: ${JSON.stringify(value)}`];
  }
  if (Array.isArray(value)) return value.flatMap((item, index) => linesOf(item, `${path}[${index}]`));
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return entries.flatMap(([key, item]) => linesOf(item, `${path}.${key}`));
}
