// Decides how much of a reply that is still arriving can be shown. Text that has been shown cannot be taken back.
import { hideSecrets } from "./credentials.js";
import { withoutThinking } from "./reply.js";

const TAGS = ["<think>", "</think>", "<tool_call>", "<function=", "[TOOL_CALLS]"];
/** Where a call that is written as text may begin: with JSON or Python as the whole reply, or at a tag or a `"name"` anywhere. */
const CALL_START =
  /^\s*(\{|\[[\w.-]*(\(|$)|```(json)?\s*[{<]|`{1,3}\w*\s*$)|<tool_call>|<function=|\[TOOL_CALLS\]|\{\s*("name"|"?\w*$)/;

export interface ShownText {
  /** Takes all that has arrived so far, and shows the part that is sure to be the reply's own text. */
  update(content: string): void;
  /** Takes the checked reply's text, and shows the rest of it. */
  finish(content: string): void;
}

/**
 * Passes text on to `onText`, each piece once. If the model is asked again and starts with the same words, the text
 * carries on. If it says something else, the new reply follows a blank line.
 */
export function shownText(onText: (text: string) => void, secrets: string[], hasTools: boolean): ShownText {
  let shown = "";

  function finish(text: string): void {
    if (text === "" || text === shown) return;
    onText(text.startsWith(shown) ? text.slice(shown.length) : `\n\n${text}`);
    shown = text;
  }

  function update(content: string): void {
    const text = withoutThinking(hideSecrets(content, secrets));
    const call = hasTools ? text.search(CALL_START) : -1;
    const sure = beforeUnfinished(call === -1 ? text : text.slice(0, call), [...TAGS, ...secrets]).trimEnd();
    if (!shown.startsWith(sure)) finish(sure);
  }

  return { update, finish };
}

/** The text without an ending that could still grow into one of the markers. */
export function beforeUnfinished(text: string, markers: string[]): string {
  const longest = Math.max(...markers.map(({ length }) => length));
  for (let at = Math.max(0, text.length - longest); at < text.length; at++) {
    const ending = text.slice(at);
    if (markers.some((marker) => marker.startsWith(ending))) return text.slice(0, at);
  }
  return text;
}
