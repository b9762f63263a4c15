// Scores the planning lesson's agents with the library's evaluation loop and grader, and saves the scores.
import type OpenAI from "openai";
import { SETTINGS } from "../../dist/addons/course/settings.js";
import { RECORDED_AT, RECORDED_MS } from "../../dist/addons/models/provider/exchange.js";
import { courseModel, runSet } from "../../dist/course.js";
import {
  type Cell,
  DEFAULT_LIMITS,
  type Evaluation,
  type Model,
  type Question,
  type Run,
  type Step,
} from "../../dist/index.js";

/** One try at one question: who answers, how it samples, and what has happened so far. */
export interface Trial {
  model: Model;
  temperature?: number;
  seed?: number;
  trace: string[];
}

/** A query's rows, and the same as short text. An error has no rows. */
export interface Result {
  rows: Cell[][];
  text: string;
}

export type Solve = (question: string, trial: Trial) => Promise<Result>;

export interface Scored extends Evaluation {
  /** One for each of `rows`. */
  traces: string[][];
}

/** The model from `--model`, or else the smaller embedded one, whose replies are published for this lesson. */
export function lessonModel(): Promise<Model> {
  return courseModel(SETTINGS.model ? undefined : "embedded:360m");
}

/** Asks every question once, and writes results/planning/NAME.csv. */
export async function scoreAgent(
  name: string,
  solve: Solve,
  questions: Question[],
  { model, ...sampling }: Omit<Trial, "trace">,
): Promise<Scored> {
  const traces = new Map<string, string[]>();
  const settings = { ...model.settings, ...sampling };

  async function attempt({ id, question }: Question): Promise<Run> {
    const steps: Step[] = [];
    const trial = { ...sampling, model: keepingSteps(model, steps), trace: [] };
    const result = await solve(question, trial);
    traces.set(id, trial.trace);
    const total = (kind: keyof Step["usage"]): number => steps.reduce((sum, step) => sum + step.usage[kind], 0);
    const usage = { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") };
    const unused = { reason: "", cost: null, limits: DEFAULT_LIMITS, instructions: "", messages: [] };
    const stated = { answer: result.text, value: { columns: [], rows: result.rows }, inferred: false };
    return { version: 1, question, model: model.name, settings, stop: "answered", steps, usage, ...stated, ...unused };
  }

  const evaluation = await runSet(`planning/${name}.csv`, model, questions, attempt);
  const failed = evaluation.rows.find((row) => row.grade === "error");
  if (failed) throw new Error(`${failed.id} has no answer. ${failed.why}`);
  return { ...evaluation, traces: evaluation.rows.map(({ id }) => traces.get(id) ?? []) };
}

/** The same model, which adds a step to `steps` for each reply: its text, tokens, time and origin. */
function keepingSteps(model: Model, steps: Step[]): Model {
  async function create(request: OpenAI.ChatCompletionCreateParamsNonStreaming): Promise<OpenAI.ChatCompletion> {
    const started = performance.now();
    const { data, response } = await model.client.chat.completions.create(request).withResponse();
    const text = data.choices[0]?.message.content ?? "";
    steps.push({
      text,
      calls: [{ id: `reply_${steps.length + 1}`, tool: "reply", args: text, startMs: 0, ms: 0 }],
      usage: { inputTokens: data.usage?.prompt_tokens ?? 0, outputTokens: data.usage?.completion_tokens ?? 0 },
      startMs: 0,
      ms: Number(response.headers.get(RECORDED_MS) ?? performance.now() - started),
      recordedAt: response.headers.get(RECORDED_AT) ?? undefined,
    });
    return data;
  }
  const client = new Proxy(model.client, {
    get: (target, name) => (name === "chat" ? { completions: { create } } : Reflect.get(target, name)),
  });
  return { ...model, client };
}
