import { printable } from "../../engine/text.js";
import type { Event } from "../../lib/types.js";

const LABEL = "final answer:";
const LOOK_AHEAD = 200;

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
        if (received.trim()) write(`${printable(received.trim().slice(shown.length))}\n\n`);
        [received, shown] = ["", ""];
      }
    },
  };
}

/** The text before the first line or sentence that is, or may yet become, the final line. */
function withoutFinalLine(text: string): string {
  const held = [...text.matchAll(/^|(?<=[.!?] )/gm)].find(({ index }) => {
    const rest = text.slice(index, index + LOOK_AHEAD);
    const start = rest.replace(/^[ \t>#*_`-]+|[*_`]/g, "").toLowerCase();
    return start.startsWith(LABEL) || LABEL.startsWith(start);
  });
  // A code fence or a rule may be there only to set the final line apart.
  const before = text.slice(0, held?.index).trimEnd();
  return before.replace(/(^|\n)(```\w*|-{3,})$/, "");
}
