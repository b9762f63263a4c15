import { oneLine } from "../../engine/text.js";
import type { Event, Progress } from "../../lib/types.js";
import { fitted } from "../display/text-table.js";

export interface ToolStatus {
  onEvent(event: Event): void;
  clear(): void;
}

/** A line that names the running tools and counts the seconds. It is for a terminal: a log gets nothing. */
export function toolStatus(screen: Pick<NodeJS.WriteStream, "isTTY" | "columns" | "write">): ToolStatus {
  const running = new Map<string, string>();
  let seconds = 0;
  let timer: NodeJS.Timeout | undefined;

  function draw(): void {
    timer ??= setInterval(tick, 1000).unref();
    const line = `Running${seconds > 0 ? ` for ${seconds} s` : ""}: ${[...running.values()].join(", ")}`;
    // A line that wrapped could not be erased.
    screen.write(`\r${fitted(oneLine(line), (screen.columns || 80) - 2)}\x1b[K`);
  }

  function tick(): void {
    seconds++;
    draw();
  }

  function clear(): void {
    if (timer) screen.write("\r\x1b[K");
    clearInterval(timer);
    [seconds, timer] = [0, undefined];
  }

  function onEvent(event: Event): void {
    if (!screen.isTTY || !("call" in event)) return;
    const { id, tool } = event.call;
    if (event.type === "tool_call") running.delete(id);
    else running.set(id, event.type === "tool_progress" ? `${tool} ${progressText(event.progress)}` : tool);
    if (running.size > 0) draw();
    else clear();
  }

  return { onEvent, clear };
}

function progressText({ done, total, message }: Progress): string {
  return `(${message ?? (total ? `${done} of ${total}` : done)})`;
}
