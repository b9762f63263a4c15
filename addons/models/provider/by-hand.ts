import type { ModelRequest, Reply } from "../../../lib/types.js";
import { completionBody } from "./completion.js";
import type { Adjustment, Draft } from "./draft.js";
import type { Failure, Fault } from "./failure.js";
import { textOf } from "./json.js";
import { type Fetch, isChatRequest, replyResponse } from "./transport.js";

type Repair = (draft: Draft, refusal: Failure, signal?: AbortSignal) => Promise<Reply>;

const REPAIRED: Fault[] = ["refused_parameter", "refused_tool_choice", "missing_reasoning", "rejected_generation"];
const NO_USAGE = { inputTokens: 0, outputTokens: 0 };

/**
 * For requests that are written by hand on `model.client`, as the notebooks' are. They get the settings that the model
 * has learned, and a refused setting or a rejected generation is repaired. A successful reply is never changed.
 */
export function repairingByHand(send: Fetch, adjust: Adjustment, repair: Repair): Fetch {
  return async (url, init = {}) => {
    if (init.own || !isChatRequest(url, init)) return send(url, init);
    const request = adjust(JSON.parse(textOf(init.body)));
    const response = await send(url, { ...init, body: JSON.stringify(request) });
    if (response.ok) return response;
    const refusal: Failure = JSON.parse(await response.clone().text()).error.failure;
    if (!REPAIRED.some((fault) => fault === refusal.fault)) return response;

    const { model, stream, stream_options, messages, tools = [], tool_choice = "auto", ...settings } = request;
    const asked = { messages, tools, toolChoice: tool_choice } as unknown as ModelRequest;
    const draft: Draft = { ...asked, settings, nudges: [], hideTools: false, stream: false };
    const repaired = await repair(draft, refusal, init.signal ?? undefined).catch(() => undefined);
    // With no tools in the request, the caller reads calls from the text itself. So it gets what the model wrote.
    const content =
      asked.tools.length === 0 && refusal.error.code === "tool_use_failed" && refusal.error.failed_generation;
    const reply =
      repaired ?? (content && { message: { role: "assistant", content: textOf(content) }, usage: NO_USAGE });
    return reply
      ? replyResponse(JSON.stringify(completionBody(String(model), reply as Reply)), stream === true)
      : response;
  };
}
