import { createHash } from "node:crypto";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../engine/errors.js";
import { startOf } from "../../engine/text.js";
import type { Message, Run, Stop } from "../../lib/types.js";
import { writeStored } from "../storage/files.js";
import { withLock } from "../storage/lock.js";
import { readChecked } from "./run-file.js";
import { conversationsFolder } from "./store.js";

/** One question and all that followed it. */
export interface Turn {
  run: string;
  stop: Stop;
  messages: Message[];
}

export interface Conversation {
  version: 1;
  id: string;
  turns: Turn[];
}

export interface MemoryOptions {
  store?: string;
  /** How much of the conversation the model sees, as JSON. By default 8,000 characters, or about 2,000 tokens. */
  memoryCharacters?: number;
}

/** The earlier turns that the model would be shown next. The stored conversation itself is never trimmed. */
export async function recall(conversation: string, options: MemoryOptions = {}): Promise<Message[]> {
  const { turns } = await readConversation(conversation, conversationsFolder(options.store));
  return recentMessages(turns, options.memoryCharacters ?? 8000);
}

/** The earlier turns that a run began with. */
export function historyOf({ messages }: Run): Message[] {
  return messages.slice(
    0,
    messages.findLastIndex(({ role }) => role === "user"),
  );
}

export async function readConversation(id: string, folder: string): Promise<Conversation> {
  const turn = z.object({ run: z.string(), messages: z.array(z.object({ role: z.string() })) });
  const outline = z.object({ id: z.literal(id), turns: z.array(turn) });
  const stored = await readChecked<Conversation>(fileOf(id, folder), "conversation", outline);
  return stored ?? { version: 1, id, turns: [] };
}

/** Adds the run's turn to its conversation, if it has one. A turn that is there already is brought up to date. */
export async function remember({ id: run, conversation: id, stop, messages }: Run, folder: string): Promise<void> {
  if (id === undefined || run === undefined) return;
  const turn = { run, stop, messages: messages.slice(messages.findLastIndex(({ role }) => role === "user")) };
  await withLock(fileOf(id, folder), async () => {
    const conversation = await readConversation(id, folder);
    const index = conversation.turns.findIndex((other) => other.run === run);
    conversation.turns[index < 0 ? conversation.turns.length : index] = turn;
    await writeStored(fileOf(id, folder), conversation);
  });
}

/** The newest turns that fit. No call is parted from its result, and no turn takes more than half if others need room. */
function recentMessages(turns: Turn[], maxCharacters: number): Message[] {
  const all = turns.filter(({ messages }) => messages.length > 1).map(closed);
  const excess = all.reduce((sum, turn) => sum + size(turn), 0) - maxCharacters;
  const kept: Message[][] = [];
  let room = maxCharacters;
  for (const turn of all.reverse()) {
    const messages = shortened(turn, Math.max(maxCharacters / 2, size(turn) - excess));
    room -= size(messages);
    if (room < 0) break;
    kept.unshift(messages);
  }
  return kept.flat();
}

/** A turn that is too long keeps only its question and answer and, if they are still too long, their starts and ends. */
function shortened(turn: Message[], room: number): Message[] {
  if (size(turn) <= room) return turn;
  const ends = [turn[0], turn.at(-1)] as Message[];
  let messages = ends;
  for (let length = Math.floor(room); size(messages) > room && length > 20; length = Math.floor(length * 0.9))
    messages = ends.map((message) => ({ ...message, content: withoutMiddle(String(message.content ?? ""), length) }));
  return messages;
}

function withoutMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${startOf(text, length / 2)}\n[...]\n${text.slice(-length / 2).replace(/^[\udc00-\udfff]/, "")}`;
}

/** Some chat templates refuse a question that comes straight after a tool's result. */
function closed({ stop, messages }: Turn): Message[] {
  if (messages.at(-1)?.role === "assistant") return messages;
  const content = stop === "needs_approval" ? "That is waiting for approval." : "I was stopped before I could answer.";
  return [...messages, { role: "assistant", content }];
}

function size(messages: Message[]): number {
  return JSON.stringify(messages).length;
}

function fileOf(id: string, folder: string): string {
  if (typeof id !== "string" || id === "")
    throw new InputError("bad_id", "A conversation id must be text, and not empty.");
  return join(folder, `${fileNameOf(id)}.json`);
}

/** A hash is never a path, and keeps "Ab" apart from "ab" on a file system that ignores case. */
export function fileNameOf(id: string): string {
  return createHash("sha256").update(JSON.stringify(id)).digest("hex");
}
