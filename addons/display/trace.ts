import type { Message, Run } from "../../lib/types.js";
import { type CallDescription, describeRun } from "./describe.js";
import { countedForPeople, tokens } from "./format.js";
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

/** Holds only what a replay repeats exactly, so that a saved notebook does not change. Tool times are left out. */
export function runBundle(run: Run): Bundle {
  const { question, steps, answer, stop, reason, source, modelTime } = describeRun(run);
  const working = steps.flatMap(({ text, calls }, index): Panel[] => {
    const body = [...(text ? [text] : []), ...calls.flatMap((call) => [call.request, outcomePanel(call)])];
    return body.length > 0 ? [{ label: `Step ${index + 1}`, tone: "plain", body }] : [];
  });
  const panels: Panel[] = [{ label: "Question", tone: "person", body: [question] }, ...working];
  if (stop !== "answered") panels.push({ label: "Stopped", aside: stop, tone: "bad", body: [reason] });
  if (answer || stop === "answered") panels.push({ label: "Answer", tone: "person", body: [answer || "(empty)"] });
  const cost = run.model === "scripted" ? [] : [tokens(run.usage), `${modelTime} in the model`];
  const footer = [stop, countedForPeople(steps.length, "model call"), ...cost, source].join(" · ");
  return {
    "text/html": page(html`${panels.map(panelHtml)}\n${muted(footer)}`),
    "text/plain": [...panels.map(panelText), footer].join("\n"),
  };
}

function outcomePanel({ outcome, text, errorKind }: CallDescription): Panel {
  if (outcome === "waits") return { label: "No result yet", tone: "plain", body: [] };
  return { label: errorKind ? "Error" : "Result", aside: errorKind, tone: errorKind ? "bad" : "good", body: [text] };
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
