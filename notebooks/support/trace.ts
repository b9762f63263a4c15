// A run of the notebooks' own loop, in the form that the library's displays and grader take.
import { showRun } from "../../dist/course.js";
import type * as library from "../../dist/index.js";
import { DEFAULT_LIMITS } from "../../dist/index.js";
import type { Call, Run, Step } from "./types.js";

const REASONS = {
  answered: "The model answered.",
  max_steps: "The step limit was reached.",
  repeating: "The model kept repeating a call.",
  model_error: "The model could not reply.",
};

export function showTrace(model: library.Model, run: Run): void {
  showRun(libraryRun(model, run));
}

export function libraryRun(model: library.Model, { question, answer, stop, steps }: Run): library.Run {
  const total = (kind: keyof library.Usage): number => steps.reduce((sum, { reply }) => sum + reply.usage[kind], 0);
  return {
    version: 1,
    question,
    answer,
    stop: stop === "repeating" ? "max_steps" : stop,
    reason: REASONS[stop],
    steps: steps.map(libraryStep),
    usage: { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") },
    cost: null,
    model: model.name,
    settings: model.settings,
    limits: DEFAULT_LIMITS,
    instructions: "",
    messages: [],
  };
}

function libraryStep({ reply: { message, ...measured }, calls }: Step): library.Step {
  return { text: message.content ?? "", calls: calls.map(libraryCall), startMs: 0, ...measured };
}

function libraryCall({ tool, args, text, result, error }: Call): library.Call {
  const failure = { kind: error as library.CallErrorKind, message: text };
  return { id: "", tool, args, startMs: 0, ms: 0, ...(error ? { error: failure } : { result: text, value: result }) };
}
