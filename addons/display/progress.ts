import { oneLine } from "../../engine/text.js";
import { html, page } from "./html.js";
import { inNotebook, replaceable, show } from "./output.js";

export interface Progress {
  /** Counts one more item as finished, or sets the count to `done`. */
  tick(done?: number): void;
}

const WIDTH = 20;

/**
 * A progress bar that updates in place. It shows no times, so it ends the same on every run.
 * Outside a notebook it prints one line, when it is full.
 *
 * @example
 * const bar = progress("Dev set", questions.length);
 * for (const question of questions) { await ask(question); bar.tick(); }
 */
export function progress(label: string, total: number): Progress {
  const replace = replaceable();
  let count = 0;

  function draw(): void {
    const text = `${oneLine(label)}: ${count} of ${total}`;
    // Characters rather than <progress>, which static viewers remove.
    const filled = count >= total ? WIDTH : Math.max(0, Math.floor((count / total) * WIDTH));
    const bar = html`<span style="color:#3d9bd5">${"█".repeat(filled)}</span><span style="opacity:.3">${"░".repeat(WIDTH - filled)}</span>`;
    if (inNotebook()) replace({ "text/html": page(html`<samp>${bar}</samp> ${text}`), "text/plain": text });
    else if (count === total) show({ "text/plain": text });
  }

  draw();
  return {
    tick(done = count + 1) {
      count = done;
      draw();
    },
  };
}
