// The training lesson's lab: made-up runs, turned into training examples by the reader's code.
import type { Message, Reply } from "../../dist/index.js";
import type { Run, Step } from "../support/types.js";
import type { Case, Lab } from "./check.js";
import { expecting, notWritten } from "./expect.js";

export type ToExamples = (opening: Message[], run: Run) => { prompt: Message[]; reply: Reply["message"] }[];

const OPENING: Message[] = [{ role: "user", content: "Why?" }];

/** A step that calls these tools. The one called "broken" fails. */
function step(...tools: string[]): Step {
  const requests = tools.map((name) => ({ id: name, type: "function" as const, function: { name, arguments: "" } }));
  const message: Reply["message"] =
    tools.length > 0
      ? { role: "assistant", content: null, tool_calls: requests }
      : { role: "assistant", content: "Because." };
  return {
    reply: { message, usage: { inputTokens: 0, outputTokens: 0 }, ms: 0 },
    calls: tools.map((tool) => ({ tool, args: "", text: `${tool} result`, ...(tool === "broken" && { error: "x" }) })),
  };
}

function lineOf(message: Message): string {
  if (message.role === "tool") return `${message.tool_call_id}: ${message.content}`;
  const calls = message.role === "assistant" ? (message.tool_calls ?? []) : [];
  return calls.length > 0 ? `calls ${calls.map(({ id }) => id).join(" and ")}` : String(message.content);
}

function gives(name: string, steps: Step[], stop: Run["stop"], examples: string[]): Case<ToExamples> {
  return expecting(name, examples, (toExamples) =>
    toExamples([...OPENING], { question: "Why?", answer: "Because.", stop, steps }).map(
      ({ prompt, reply }) => `${prompt.map(lineOf).join(", ")} => ${lineOf(reply)}`,
    ),
  );
}

export const examplesLab: Lab<ToExamples> = {
  measure: "Runs that give the right training examples",
  starter: notWritten,
  cases: [
    gives("An answer at once (rule 1)", [step()], "answered", ["Why? => Because."]),
    gives("A call, then an answer (rule 1)", [step("look"), step()], "answered", [
      "Why? => calls look",
      "Why?, calls look, look: look result => Because.",
    ]),
    gives("Two calls in one step (rule 1)", [step("left", "right"), step()], "answered", [
      "Why? => calls left and right",
      "Why?, calls left and right, left: left result, right: right result => Because.",
    ]),
    gives("A call that failed (rule 2)", [step("broken"), step()], "answered", [
      "Why?, calls broken, broken: broken result => Because.",
    ]),
    gives("One of two calls failed (rule 2)", [step("look", "broken"), step()], "answered", [
      "Why?, calls look and broken, look: look result, broken: broken result => Because.",
    ]),
    gives("A run that met the step limit (rule 3)", [step("look"), step()], "max_steps", []),
    gives("A run that kept repeating (rule 3)", [step("look"), step()], "repeating", []),
  ],
};
