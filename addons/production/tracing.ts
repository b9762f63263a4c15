import { type Attributes, type Context, context, type Span, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { messageOf } from "../../engine/errors.js";
import { hideKeys } from "../../engine/secrets.js";
import { isPending, resultMessage } from "../../lib/dispatch.js";
import type { Agent, Hooks, Run, Usage } from "../../lib/types.js";
import { ModelError } from "../../lib/types.js";
import { inputContent, outputContent } from "./trace-content.js";

/** The hooks that wrap a run's model calls and tool calls in child spans. */
type SpanHooks = Pick<Hooks, "aroundModel" | "aroundTool">;

/** OpenTelemetry spans with the GenAI conventions' names. */
export function traceRun(
  agent: Agent,
  run: Run,
  content: boolean,
  work: (spans: SpanHooks) => Promise<Run>,
): Promise<Run> {
  const shared = {
    "gen_ai.provider.name": agent.model.provider,
    "gen_ai.request.model": agent.model.id,
    "gen_ai.conversation.id": run.conversation,
  };
  const before = { ...run.usage }; // A resumed run's earlier tokens are on an earlier span.

  /** Error text can quote arguments and data, so it counts as content. */
  function markFailed(span: Span, type: string, message: string): void {
    span.setAttribute("error.type", type);
    span.setStatus({ code: SpanStatusCode.ERROR, message: content ? hideKeys(message) : undefined });
  }

  /** The span is active during the work, so spans that a tool or an HTTP client makes become its children. */
  async function inSpan<T>(
    operation: string,
    subject: string,
    parent: Context,
    attributes: Attributes,
    body: (span: Span, inner: Context) => Promise<T>,
  ): Promise<T> {
    const kind = operation === "chat" ? SpanKind.CLIENT : SpanKind.INTERNAL;
    const options = { kind, attributes: { "gen_ai.operation.name": operation, ...attributes } };
    const span = trace.getTracer("plainloop").startSpan(`${operation} ${subject}`.trim(), options, parent);
    const inner = trace.setSpan(parent, span);
    try {
      return await context.with(inner, () => body(span, inner));
    } catch (error) {
      markFailed(
        span,
        error instanceof ModelError ? error.kind : ((error as Error)?.name ?? "_OTHER"),
        messageOf(error),
      );
      throw error;
    } finally {
      span.end();
    }
  }

  const under = (parent: Context): SpanHooks => ({
    aroundModel: (request, ask) =>
      inSpan("chat", agent.model.id, parent, { ...shared, ...settingsOf(agent) }, async (span) => {
        if (content) span.setAttributes(inputContent(request));
        const reply = await ask();
        const finish = reply.message.tool_calls?.length ? "tool_calls" : "stop";
        span.setAttributes({ ...usageOf(reply.usage), "gen_ai.response.finish_reasons": [finish] });
        if (content) span.setAttributes(outputContent(reply, finish));
        return reply;
      }),
    aroundTool(call, settle) {
      const tool = agent.tools.find(({ name }) => name === call.tool);
      // A name that the model made up is its own text, which does not belong in a span's name.
      const name = tool?.name ?? "unknown";
      const attributes = {
        "gen_ai.tool.name": name,
        "gen_ai.tool.call.id": call.id,
        "gen_ai.tool.type": "function",
        "gen_ai.tool.description": tool?.description,
      };
      return inSpan("execute_tool", name, parent, attributes, async (span) => {
        const done = await settle();
        if (done.error) markFailed(span, done.error.kind, done.error.message);
        if (isPending(done)) span.setAttribute("plainloop.needs_approval", true);
        if (content) span.setAttribute("gen_ai.tool.call.arguments", JSON.stringify(done.args));
        if (content) span.setAttribute("gen_ai.tool.call.result", resultMessage(done).content);
        return done;
      });
    },
  });

  const attributes = { ...shared, "gen_ai.agent.name": agent.name };
  return inSpan("invoke_agent", agent.name ?? "", context.active(), attributes, async (span, inner) => {
    await work(under(inner));
    const inputTokens = run.usage.inputTokens - before.inputTokens;
    const outputTokens = run.usage.outputTokens - before.outputTokens;
    span.setAttributes({ ...usageOf({ inputTokens, outputTokens }), "plainloop.stop": run.stop });
    if (run.stop !== "answered" && run.stop !== "needs_approval") markFailed(span, run.stop, run.reason);
    return run;
  });
}

function usageOf({ inputTokens, outputTokens }: Usage): Attributes {
  return { "gen_ai.usage.input_tokens": inputTokens, "gen_ai.usage.output_tokens": outputTokens };
}

function settingsOf({ model: { settings, client } }: Agent): Attributes {
  const url = URL.canParse(client?.baseURL) ? new URL(client.baseURL) : undefined;
  const server = url?.hostname.endsWith(".invalid") ? undefined : url; // A model in this process has no server.
  return {
    "gen_ai.request.temperature": settings.temperature,
    "gen_ai.request.max_tokens": settings.max_completion_tokens ?? settings.max_tokens,
    "server.address": server?.hostname,
    "server.port": server && Number(server.port || (server.protocol === "https:" ? 443 : 80)),
  };
}
