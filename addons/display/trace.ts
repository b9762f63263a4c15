import type { Call, Message, Run, Step } from "../../lib/types.js";
import { countedForPeople, figure } from "./format.js";
import { html, muted, type Panel, page, panelHtml, panelText } from "./html.js";
import { type Bundle, show } from "./output.js";

/** Shows a run as a trace: the question, each call with what came back, the answer, and what it cost. */
export function showRun(run: Run): void {
  show(runBundle(run));
}

/** Shows messages as a provider gets them: each role, its content, and the ids that tie a result to its call. */
export function showMessages(messages: readonly Message[]): void {
  show(messagesBundle(messages));
}

export function runBundle(run: Run): Bundle {
  // The last reply is the answer, which has its own panel.
  const last = run.steps.at(-1);
  const working = last?.calls.length === 0 && last.text === run.answer ? run.steps.slice(0, -1) : run.steps;
  const panels: Panel[] = [{ label: "Question", tone: "person", body: [run.question] }, ...working.map(stepPanel)];
  if (run.stop !== "answered") panels.push({ label: "Stopped", aside: run.stop, tone: "bad", body: [run.reason] });
  if (run.answer || run.stop === "answered") {
    panels.push({ label: "Answer", tone: "person", body: [run.answer || "(empty)"] });
  }
  const footer = summary(run);
  return {
    "text/html": page(html`${panels.map(panelHtml)}\n${muted(footer)}`),
    "text/plain": [...panels.map(panelText), footer].join("\n"),
  };
}

function stepPanel(step: Step, index: number): Panel {
  const calls = step.calls.flatMap((call) => [callText(call), outcomePanel(call)]);
  return { label: `Step ${index + 1}`, tone: "plain", body: [...(step.text ? [step.text] : []), ...calls] };
}

/** Arguments that are not an object are shown as the model wrote them. */
function callText({ tool, args }: Call): string {
  return `${tool}(${typeof args === "string" ? args : (JSON.stringify(args) ?? "")})`;
}

function outcomePanel({ result, error }: Call): Panel {
  if (error) return { label: "Error", aside: error.kind, tone: "bad", body: [error.message] };
  if (result === undefined) return { label: "No result yet", tone: "plain", body: [] };
  return { label: "Result", tone: "good", body: [result] };
}

/** Holds only what a replay repeats exactly, so that a saved notebook does not change. Tool times are left out. */
function summary({ model, steps, stop, usage }: Run): string {
  const replayed = steps.filter((step) => step.recordedAt !== undefined).length;
  const origin = replayed === 0 ? "live" : replayed === steps.length ? "replayed" : "partly replayed";
  const cost = [
    `${figure(usage.inputTokens)} tokens in, ${figure(usage.outputTokens)} out`,
    `${(steps.reduce((sum, step) => sum + step.ms, 0) / 1000).toFixed(1)} s in the model`,
  ];
  const source = model === "scripted" ? ["scripted replies, not a real model"] : [...cost, `${model}, ${origin}`];
  return [stop, countedForPeople(steps.length, "model call"), ...source].join(" · ");
}

export function messagesBundle(messages: readonly Message[]): Bundle {
  const panels = messages.map(messagePanel);
  return { "text/html": page(html`${panels.map(panelHtml)}`), "text/plain": panels.map(panelText).join("\n") };
}

function messagePanel(message: Message): Panel {
  const { role, content } = message;
  const text = content ? [typeof content === "string" ? content : JSON.stringify(content, null, 2)] : [];
  if (role === "tool") return { label: role, aside: `tool_call_id: ${message.tool_call_id}`, tone: "good", body: text };
  const calls = (role === "assistant" ? (message.tool_calls ?? []) : []).map((call): Panel => {
    const fields = call.type === "function" ? call.function : call.custom;
    const body = Object.entries(fields).map(([name, value]) => `${name}: ${value}`);
    return { label: "tool_calls", aside: `id: ${call.id}`, tone: "plain", body };
  });
  return { label: role, tone: role === "user" ? "person" : "plain", body: [...text, ...calls] };
}
