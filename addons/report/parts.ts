// The small pieces that every kind of page is made of.
import type { Cell } from "../../engine/table/types.js";
import { type Html, html } from "../display/html.js";

/** Labelled values. One that is empty is left out. */
export function factsHtml(facts: Record<string, string | Html | undefined>): Html {
  const lines = Object.entries(facts).flatMap(([name, value]) =>
    value ? html`<dt>${name}</dt><dd>${value}</dd>` : [],
  );
  return html`<dl class="facts">${lines}</dl>`;
}

export function tileHtml(label: string, figure: string, detail: string): Html {
  return html`<div class="tile"><h2>${label}</h2><b>${figure}</b><span class="soft">${detail}</span></div>`;
}

export function cardHtml(title: string, body: Html): Html {
  return html`<section class="card"><h2>${title}</h2>${body}</section>`;
}

export function badgeHtml(tone: string, text = tone): Html {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function foldHtml(title: string, body: Html): Html {
  return html`<details class="fold"><summary>${title}</summary>${body}</details>`;
}

/** A parser drops the first line break after the tag, so the text's own is safe behind this one. */
export function preHtml(text: string): Html {
  return html`<pre>\n${text}</pre>`;
}

export function noteHtml(label: string, text: string): Html {
  return html`<p class="${label === "Note" ? "note" : "note warning"}"><b>${label}:</b> ${text}</p>`;
}

/** It scrolls when it is too large, so it can take the keyboard's focus. */
export function tableHtml(columns: string[], rows: Cell[][], numeric: boolean[] = []): Html {
  const line = (cells: Cell[], tag: string): Html => {
    const cell = (value: Cell, index: number): Html =>
      html`<${tag} class="${numeric[index] ? "right" : ""}">${value === null ? html`<i class="soft">null</i>` : String(value)}</${tag}>`;
    return html`<tr>${cells.map(cell)}</tr>\n`;
  };
  const body = rows.map((row) => line(row, "td"));
  return html`<div class="grid" tabindex="0"><table><thead>${line(columns, "th")}</thead><tbody>${body}</tbody></table></div>`;
}
