import { oneLine, startOf } from "../../engine/text.js";
import type { Call, Event } from "../../lib/types.js";

export interface ToolStatus {
  onEvent(event: Event): void;
  clear(): void;
}

/** A line that names the running tools and counts the seconds. It is for a terminal: a log gets nothing. */
export function toolStatus(screen: Pick<NodeJS.WriteStream, "isTTY" | "columns" | "write">): ToolStatus {
  let running: Call[] = [];
  let seconds = 0;
  let timer: NodeJS.Timeout | undefined;

  function draw(): void {
    timer ??= setInterval(tick, 1000).unref();
    const names = oneLine(running.map(({ tool }) => tool).join(", "));
    const line = `Running ${names}${seconds > 0 ? ` (${seconds} s)` : ""}`;
    // A line that wrapped could not be erased.
    screen.write(`\r${startOf(line, (screen.columns || 80) - 1)}\x1b[K`);
  }

  function tick(): void {
    seconds++;
    draw();
  }

  function clear(): void {
    if (timer) screen.write("\r\x1b[K");
    clearInterval(timer);
    [running, seconds, timer] = [[], 0, undefined];
  }

  function onEvent(event: Event): void {
    if (event.type === "model_call") running = event.step.calls;
    else if (event.type === "tool_call") running = running.filter(({ id }) => id !== event.call.id);
    else return;
    if (running.length > 0 && screen.isTTY) draw();
    else clear();
  }

  return { onEvent, clear };
}
