// A streamed reply is a series of server-sent events. Each holds a chunk, and the chunks add up to one completion.
import { APIError } from "openai";
import { type Fields, fieldsOf, objectsOf, textOf } from "./json.js";
import { contentText } from "./reply.js";
import { joinCalls } from "./streamed-calls.js";

export const EVENT_STREAM = "text/event-stream";

const TEXT_FIELDS = ["content", "refusal", "reasoning", "reasoning_content"];

/**
 * The completion that the chunks add up to, or `{ error }` when the stream breaks.
 * `onContent` gets all the text so far, each time that more arrives.
 */
export async function assemble(chunks: AsyncIterable<unknown>, onContent: (text: string) => void): Promise<Fields> {
  const callPieces: Fields[] = [];
  const message: Fields = {};
  let [finish_reason, usage]: unknown[] = [];
  for await (const chunk of endingInError(chunks)) {
    const choice = objectsOf(chunk.choices)[0] ?? {};
    if (chunk.error || choice.error) return { error: chunk.error || choice.error };
    const { tool_calls, ...delta } = fieldsOf(choice.delta);
    if (objectsOf(tool_calls).some(mayBeRounded)) return { error: "A long number in the stream was rounded" };
    callPieces.push(...objectsOf(tool_calls));
    for (const [name, value] of Object.entries(delta)) {
      if (value === null) continue;
      if (TEXT_FIELDS.includes(name)) message[name] = textOf(message[name]) + contentText(value);
      else if (name === "reasoning_details")
        message[name] = objectsOf(value).reduce(withDetail, objectsOf(message[name]));
      else message[name] = Array.isArray(value) ? [...objectsOf(message[name]), ...value] : value;
    }
    usage = chunk.usage ?? fieldsOf(chunk.x_groq).usage ?? usage;
    finish_reason ||= choice.finish_reason;
    // The end of a reply is shown only after the whole has been checked.
    if (delta.content && !finish_reason) onContent(textOf(message.content));
  }
  message.tool_calls = joinCalls(callPieces);
  return finish_reason ? { choices: [{ message, finish_reason }], usage } : { error: "The stream ended early" };
}

/** One event of a stream. */
export function event(data: object): string {
  return `data: ${JSON.stringify(data)}\n\n`;
}

/** A whole completion as the last events of a stream, for a client that asked for one. */
export function lastEvents(completion: Fields): string {
  const choices = objectsOf(completion.choices).map(({ message, ...choice }) => {
    const calls = objectsOf(fieldsOf(message).tool_calls).map((call, index) => ({ ...call, index }));
    const delta = { ...fieldsOf(message), tool_calls: calls.length > 0 ? calls : undefined };
    return { ...choice, delta, finish_reason: choice.finish_reason || "stop" };
  });
  return `${event({ ...completion, object: "chat.completion.chunk", choices })}data: [DONE]\n\n`;
}

/** The client throws when the connection is lost or the server sends an error. Here that is one more chunk. */
async function* endingInError(chunks: AsyncIterable<unknown>): AsyncGenerator<Fields> {
  try {
    for await (const chunk of chunks) yield fieldsOf(chunk);
  } catch (error) {
    yield { error: error instanceof APIError ? error.error : `The stream broke: ${fieldsOf(error).message}` };
  }
}

/** The client parses each chunk itself, which rounds a long id in arguments that are an object and not text. */
function mayBeRounded(call: Fields): boolean {
  return /[:,[]-?(\d{16}|[\d.]+e\+)/.test(JSON.stringify(fieldsOf(fieldsOf(call.function).arguments)));
}

/** OpenRouter sends each block of reasoning in pieces. Its signature comes last, and is valid only for the whole. */
function withDetail(blocks: Fields[], piece: Fields): Fields[] {
  const last = blocks.at(-1);
  const agrees = (name: string): boolean => (piece[name] ?? last?.[name]) === (last?.[name] ?? piece[name]);
  const isClosed = last?.data || (last?.signature && piece.text);
  if (!last || isClosed || piece.data || !["type", "index", "id"].every(agrees)) return [...blocks, piece];
  const merged = { ...last };
  for (const [name, value] of Object.entries(piece)) {
    const isText = typeof value === "string" && (name === "text" || name === "summary");
    merged[name] = isText ? textOf(last[name]) + value : value || (last[name] ?? value);
  }
  return [...blocks.slice(0, -1), merged];
}
