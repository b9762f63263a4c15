import type { CallDescription, RunDescription } from "../display/describe.js";
import { type Html, html } from "../display/html.js";
import { preHtml } from "./parts.js";

/** All that the model wrote and read, with nothing cut. */
export function traceHtml({ prompt, steps, answer, stop, reason, totals }: RunDescription): Html {
  const stepsHtml = steps.map(({ spent, repairs, text, calls }, index) => {
    const lines = [
      ...(repairs ? [lineHtml("Fixed", repairs)] : []),
      ...(text || calls.length === 0 ? [lineHtml("Says", text || answer || "(nothing)")] : []),
      ...calls.flatMap(callHtml),
    ];
    return html`<li><b>Step ${String(index + 1)}</b> <span class="soft">${spent}</span>${lines}</li>\n`;
  });
  const first = prompt ? html`<li><b>Prompt</b>${lineHtml("Sent", prompt)}</li>` : "";
  const last =
    stop === "answered" ? "" : html`<li><b>Stopped</b>${lineHtml("Reason", `${stop}: ${reason}`, "failed")}</li>`;
  return html`<ol class="trace">${first}${stepsHtml}${last}</ol><p class="soft">${totals}</p>`;
}

function callHtml({ request, outcome, text, errorKind, time }: CallDescription): Html[] {
  const label = { result: "Result", error: "Error", waits: "Waits" }[outcome];
  const said = errorKind ? lineHtml(label, `${errorKind}: ${text}`, "failed", time) : lineHtml(label, text, "", time);
  return [lineHtml("Call", request, "call"), said];
}

function lineHtml(label: string, text: string, tone = "", time = ""): Html {
  return html`<div class="line ${tone}"><span>${label} <small>${time}</small></span>${preHtml(text)}</div>\n`;
}
