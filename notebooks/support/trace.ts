// Shows a run of the notebooks' own loop with the library's display.
import { showRun } from "../../dist/course.js";
import type { Call, CallErrorKind, Model, Reply, Step, Stop } from "../../dist/index.js";
import { DEFAULT_LIMITS } from "../../dist/index.js";

/** The parts of stage 2's `Run` that are shown or scored. */
export type OwnRun = { question: string; answer: string; stop: string; steps: OwnStep[] };
type OwnStep = { reply: Reply; calls: OwnCall[] };
type OwnCall = { tool: string; args: string; text: string; error?: string };

export function showTrace(model: Model, { question, answer, stop, steps }: OwnRun): void {
  const total = (kind: "inputTokens" | "outputTokens"): number =>
    steps.reduce((sum, { reply }) => sum + reply.usage[kind], 0);
  showRun({
    version: 1,
    question,
    answer,
    stop: stop as Stop,
    reason: "The model reached the step limit, or kept repeating a call.",
    steps: steps.map(asStep),
    usage: { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") },
    cost: null,
    model: model.name,
    settings: model.settings,
    limits: DEFAULT_LIMITS,
    instructions: "",
    messages: [],
  });
}

function asStep({ reply: { message, ...measured }, calls }: OwnStep): Step {
  return { text: message.content ?? "", calls: calls.map(asCall), startMs: 0, ...measured };
}

function asCall({ tool, args, text, error }: OwnCall): Call {
  const outcome = error ? { error: { kind: error as CallErrorKind, message: text } } : { result: text };
  return { id: "", tool, args, startMs: 0, ms: 0, ...outcome };
}
