import { printable } from "../../engine/text.js";
import type { Event } from "../../lib/types.js";

const LABEL = "final answer:";

export interface LiveText {
  onEvent(event: Event): void;
  /** The text of the last reply that has been printed. */
  shown(): string;
}

/** Prints each reply as it arrives. Its final line is held back, as that is for the program to read. */
export function liveText(write: (text: string) => void): LiveText {
  let received = "";
  let shown = "";
  return {
    shown: () => shown,
    onEvent(event) {
      if (event.type === "text") {
        received += event.text;
        const ready = withoutFinalLine(received).trim();
        write(printable(ready.slice(shown.length)));
        if (ready.length > shown.length) shown = ready;
      } else if (event.type === "model_call" && event.step.calls.length > 0) {
        if (shown) write("\n\n");
        [received, shown] = ["", ""];
      }
    },
  };
}

/** The text before the first line that is, or may yet become, the final line. */
function withoutFinalLine(text: string): string {
  const lines = text.split("\n");
  const held = lines.findIndex((line, index) => {
    const start = line.replace(/^[\s>#-]+|[*_`]/g, "").toLowerCase();
    return start.startsWith(LABEL) || (index === lines.length - 1 && LABEL.startsWith(start));
  });
  return held < 0 ? text : lines.slice(0, held).join("\n");
}
