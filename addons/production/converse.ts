import { runLoop } from "../../lib/loop.js";
import { newRun } from "../../lib/run.js";
import type { Agent, Message, Run } from "../../lib/types.js";
import { readConversation, recentMessages } from "./memory.js";
import type { RunOptions } from "./run-agent.js";
import { withHooks } from "./run-agent.js";
import { conversationsFolder } from "./store.js";

export interface MemoryOptions {
  store?: string;
  /** How much of the conversation the model sees, as JSON. By default 8,000 characters, or about 2,000 tokens. */
  memoryCharacters?: number;
}

/**
 * Answers a question as the next turn of a stored conversation. Any text will do as its id.
 *
 * @example
 * await converse(agent, "ticket 41", "Where is order A-1001?");
 * await converse(agent, "ticket 41", "And what did it cost?");
 */
export async function converse(
  agent: Agent,
  conversation: string,
  question: string,
  options: Omit<RunOptions, "history"> & MemoryOptions = {},
): Promise<Run> {
  const run = { ...newRun(agent, question, await recall(conversation, options)), conversation };
  return withHooks(agent, run, options, (hooks) => runLoop(agent, run, hooks));
}

/** The earlier turns that the model would be shown next. The stored conversation itself is never trimmed. */
export async function recall(conversation: string, options: MemoryOptions = {}): Promise<Message[]> {
  const { turns } = await readConversation(conversation, conversationsFolder(options.store));
  return recentMessages(turns, options.memoryCharacters ?? 8000);
}
