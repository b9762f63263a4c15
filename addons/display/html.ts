// Styles are inline and their colours translucent, so they suit any theme. The tags alone carry the meaning,
// for viewers that strip styles.
import { printable } from "../../engine/text.js";

/** Markup that is safe to send: what `html` makes, or what holds no text from outside. */
export interface Html {
  readonly markup: string;
}

type Part = string | Html | Html[];

/** A template whose text is escaped: html`<b>${anything}</b>`. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return { markup: String.raw({ raw: strings }, ...parts.map(toMarkup)) };
}

function toMarkup(part: Part): string {
  if (Array.isArray(part)) return part.map(toMarkup).join("");
  if (typeof part === "object") return part.markup;
  return printable(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A whole output. The classes stop Jupyter from reading "$5 and $6" as mathematics. */
export function page(body: Html): string {
  return html`<div class="mathjax_ignore tex2jax_ignore">\n${body}\n</div>`.markup;
}

export function muted(text: string): Html {
  return html`<small style="opacity:.75">${text}</small>`;
}

function preformatted(text: string): Html {
  // JupyterLab would break a line in the middle of a word or a number.
  const wrap = "white-space:pre-wrap;word-break:normal;overflow-wrap:anywhere";
  const style = `margin:2px 0;padding:0;background:none;color:inherit;${wrap}`;
  // Compact JSON has no spaces, so a line may also break after the comma between two items.
  const items = text.split(/(?<=,)(?=["[{])/).map((item, index) => (index === 0 ? html`${item}` : html`<wbr>${item}`));
  // A parser drops the first line break after <pre>, so the text's own is safe behind this one.
  return html`<pre style="${style}">\n${items}</pre>\n`;
}

const TONES = { plain: "128,128,128", person: "0,114,178", good: "0,158,115", bad: "213,94,0" };

type Tone = keyof typeof TONES;

/** A labelled block of a trace or a conversation. */
export interface Panel {
  label: string;
  /** Small print after the label. */
  aside?: string;
  tone: Tone;
  /** Texts, and panels within this one. */
  body: (string | Panel)[];
}

export function panelHtml({ label, aside, tone, body }: Panel): Html {
  const colour = TONES[tone];
  const style = `margin:6px 0;padding:4px 10px;max-width:60em;border-left:3px solid rgb(${colour});background:rgba(${colour},.08)`;
  const parts = body.map((part) => (typeof part === "string" ? preformatted(part) : panelHtml(part)));
  return html`<div style="${style}"><b>${label}</b> ${aside ? muted(aside) : ""}\n${parts}</div>\n`;
}

export function panelText({ label, aside, body }: Panel): string {
  const parts = body.map((part) => (typeof part === "string" ? part : panelText(part)).replace(/^/gm, "  "));
  return [aside ? `${label} (${aside})` : label, ...parts].join("\n");
}
