import { PassThrough, Readable } from "node:stream";
import type OpenAI from "openai";
import { ModelError } from "../../lib/types.js";
import { type Completion, completionBody } from "./provider/completion.js";
import { RECORDED_AT, RECORDED_MS } from "./provider/exchange.js";
import { EVENT_STREAM, event, lastEvents } from "./provider/stream.js";
import type { Fetch } from "./provider/transport.js";

export type ChatRequest = OpenAI.ChatCompletionCreateParamsNonStreaming;

/** `onContent` is there when the request asks for a stream. It takes all of the reply's text so far. */
type Responder = (
  request: ChatRequest,
  signal?: AbortSignal,
  onContent?: (text: string) => void,
) => Promise<Completion>;

/** No request is sent here: the address only satisfies the client. */
export const IN_PROCESS_URL = "http://in-process.invalid/v1";

/** A `fetch` that plays a chat-completions server, so that the real `openai` client can talk to a function. */
export function inProcess(answer: Responder): Fetch {
  return (_url, init) =>
    new Promise((respond) => {
      const request: ChatRequest = JSON.parse(String(init?.body));
      // The stream starts with the first text. Until then, a reply or an error can still be sent whole.
      let events: PassThrough | undefined;
      let sent = "";
      // Text that is sent and then left out of the reply was thinking, whose opening tag was in the prompt.
      const unsent = (text: string): string => (text.startsWith(sent) ? text.slice(sent.length) : `</think>${text}`);

      function onContent(text: string): void {
        if (sent.startsWith(text)) return;
        if (!events) {
          events = new PassThrough();
          respond(
            new Response(Readable.toWeb(events) as ReadableStream, { headers: { "content-type": EVENT_STREAM } }),
          );
        }
        events.write(event({ choices: [{ index: 0, delta: { role: "assistant", content: unsent(text) } }] }));
        sent = text;
      }

      function finish(completion: Completion): void {
        const message = { ...completion.message, content: unsent(completion.message.content ?? "") };
        if (events) events.end(lastEvents(completionBody(request.model, { ...completion, message })));
        else respond(completionResponse(request.model, completion));
      }

      // Thrown from a `fetch`, an error would look like a lost connection and be retried. As a 400 it keeps its words.
      function fail(cause: unknown): void {
        const code = cause instanceof ModelError ? cause.kind : "model_failed";
        const error = { type: "in_process", code, message: cause instanceof Error ? cause.message : String(cause) };
        if (events) events.end(event({ error }));
        else respond(Response.json({ error }, { status: 400 }));
      }

      answer(request, init?.signal ?? undefined, request.stream ? onContent : undefined)
        .then(finish)
        .catch(fail);
    });
}

function completionResponse(model: string, completion: Completion): Response {
  const headers = new Headers();
  if (completion.ms !== undefined) headers.set(RECORDED_MS, String(completion.ms));
  if (completion.recordedAt !== undefined) headers.set(RECORDED_AT, completion.recordedAt);
  return Response.json(completionBody(model, completion), { headers });
}
