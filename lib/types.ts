// The few plain types that hold the agent together: a model, a tool, a call, an agent and a run.
import type OpenAI from "openai";
import type { z } from "zod";

/** Messages have the same shape as in a request, so what a notebook prints is what a provider gets. */
export type Message = OpenAI.ChatCompletionMessageParam;
export type ToolCall = OpenAI.ChatCompletionMessageFunctionToolCall;
export type ToolSchema = OpenAI.ChatCompletionFunctionTool;

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface ModelRequest {
  messages: Message[];
  tools: ToolSchema[];
  toolChoice: "auto" | "required" | "none";
  /** Limits what the embedded model may write, in llama.cpp's GBNF notation. */
  grammar?: string;
  /** Asks for streaming: it gets each piece of the reply's text as that arrives. */
  onText?(text: string): void;
}

export interface Reply {
  message: { role: "assistant"; content: string | null; tool_calls?: ToolCall[] };
  usage: Usage;
  /** How long the model took. A replayed reply keeps the time it took when it was recorded. */
  ms: number;
  /** Set on a replayed reply: the revision of the code that recorded it. */
  recordedAt?: string;
  /** The faults that were repaired on the way to this reply, in order. */
  repairs?: string[];
  /** The probability that the model gave this reply: the product of its tokens' probabilities. Only an embedded model reports it. */
  confidence?: number;
}

export interface Model {
  /** The name people see, such as `groq:openai/gpt-oss-120b`. */
  name: string;
  provider: string;
  /** What goes in a request's `model` field. */
  id: string;
  /** Sampling settings, saved with every run. */
  settings: Record<string, string | number | boolean>;
  /** The confidence below which this model's queries are too often wrong to use, where that has been measured. */
  minConfidence?: number;
  /** The limits that an analyst has by default with this model, where the usual ones do not suit it. */
  limits?: Partial<Limits>;
  /** A real `openai` client, whether the model behind it is hosted, embedded, recorded or scripted. */
  client: OpenAI;
  /** One turn through `client`. Throws a `ModelError` when the model cannot give one. */
  complete(request: ModelRequest, signal?: AbortSignal): Promise<Reply>;
  /** Loads weights. A run's deadline starts only after this. */
  ready?(signal?: AbortSignal): Promise<void>;
}

/** The model could not give a reply: an outage, a bad key, a spent quota. The run stops with `model_error`. */
export class ModelError extends Error {
  override name = "ModelError";
  /** Tokens spent on replies that could not be used. They count towards the run. */
  usage?: Usage;

  constructor(
    readonly kind: string,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export interface ToolContext {
  signal: AbortSignal;
  /** What the caller gave this run, such as the id of its user. The model never sees it. */
  context?: unknown;
  /** Tells whoever watches the run how far a slow call has got. The model never sees it. */
  progress?(progress: Progress): void;
}

export interface Progress {
  done: number;
  total?: number;
  message?: string;
}

export interface Tool<Args = unknown, Value = unknown> {
  name: string;
  description: string;
  parameters: z.ZodType<Args>;
  run(args: Args, context: ToolContext): Value | Promise<Value>;
  /** The text the model reads. By default, the value as JSON. */
  toText?(value: Value): string;
  timeoutMs?: number;
  /** It changes nothing, so it is idempotent too. */
  readOnly?: boolean;
  /** The same call twice has the effect of one, so a call that was interrupted may be made again. */
  idempotent?: boolean;
  /** The same call may give a new result, as a clock or a job's status does, so repeating it is no mistake. */
  repeatable?: boolean;
  /** A tool with side effects waits for a person: the run stops with `needs_approval`. A function decides for each call. */
  needsApproval?: boolean | { method(args: Args, context: ToolContext): boolean | Promise<boolean> }["method"];
}

export type CallErrorKind =
  | "unknown_tool"
  | "invalid_arguments"
  | "repeat_call"
  | "tool_failed"
  | "timed_out"
  | "cancelled"
  | "rejected"
  | "uncertain";

/** One tool call. It has a `result` or an `error`, or neither while it waits for approval. */
export interface Call {
  id: string;
  tool: string;
  args: unknown;
  /** The text the model read. */
  result?: string;
  /** What the tool returned, whole but for any API key. */
  value?: unknown;
  error?: {
    kind: CallErrorKind;
    message: string;
    /** The fault may be temporary, so the model may make the same call once more. */
    retryable?: boolean;
    /** The `kind` of the `InputError` that the tool threw, such as `unknown_column`. */
    code?: string;
  };
  /** Set once the call is stored for a person to decide. */
  approval?: { id: string; requestedAt: string };
  /** When it began, on the same clock as `Step.startMs`. */
  startMs: number;
  ms: number;
}

/** One reply of the model, and the calls it made. */
export interface Step {
  text: string;
  calls: Call[];
  usage: Usage;
  /** Model and tool time before this step. Waiting for approval does not count, and a replay keeps its recorded pace. */
  startMs: number;
  ms: number;
  recordedAt?: string;
  repairs?: string[];
  confidence?: number;
}

/** US dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
}

/** Budgets for one run. */
export interface Limits {
  maxSteps: number;
  /** Its clock stops while a request waits for a rate limit. */
  deadlineMs: number;
  maxTokens?: number;
  maxCost?: number;
  maxResultCharacters?: number;
}

export interface Agent {
  /** Names the agent in traces and pending actions. */
  name?: string;
  model: Model;
  instructions: string;
  tools: Tool[];
  /** Few-shot examples, sent as earlier turns of the chat but not kept in the run. */
  examples?: (Message | WorkedExample)[];
  limits?: Partial<Limits>;
  /** Overrides the built-in price table. */
  price?: Price;
  /** Below this confidence, `ask` declines. By default the model's own threshold, if it has one. */
  minConfidence?: number;
  /** Fits the agent to one question. It gives the parts that change, and the question as the model will read it. */
  prompt?(agent: Agent, question: string, history: Message[]): Partial<Agent> & { question: string };
}

export interface WorkedExample {
  question: string;
  calls?: { tool: string; args: unknown; result: string }[];
  answer?: string;
}

export type Stop = "answered" | "max_steps" | "deadline" | "budget" | "needs_approval" | "aborted" | "model_error";

/** All that happened for one question, as plain JSON. */
export interface Run {
  version: 1;
  /** Only a run that is stored for approval or in a conversation has an id. */
  id?: string;
  agent?: string;
  conversation?: string;
  context?: unknown;
  question: string;
  answer: string;
  stop: Stop;
  /** Why it stopped, in a sentence fit for an end user. */
  reason: string;
  /** With `model_error`: which kind. */
  failure?: { kind: string; retryAfterMs?: number };
  steps: Step[];
  usage: Usage;
  /** US dollars; null when the model's price is unknown. */
  cost: number | null;
  model: string;
  settings: Model["settings"];
  limits: Limits;
  instructions: string;
  /** The conversation after the instructions and examples: earlier turns, the question, then each reply and result. */
  messages: Message[];
}

export type Event =
  | { type: "text"; text: string }
  | { type: "model_call"; step: Step }
  | { type: "tool_start"; call: Call }
  | { type: "tool_progress"; call: Call; progress: Progress }
  | { type: "tool_call"; call: Call; size: number }
  | { type: "stop"; run: Run };

/** How storage, tracing and a user interface plug into the loop. It works with none of them. */
export interface Hooks {
  signal?: AbortSignal;
  onEvent?(event: Event): void;
  /** Also emits a `text` event for each piece of a reply, as it arrives. */
  stream?: boolean;
  /** Awaited after every step and at the stop, with a run whose every call has its result. */
  save?(run: Run): void | Promise<void>;
  /** Wraps each request to the model, which `send` sends. */
  aroundModel?(request: ModelRequest, send: () => Promise<Reply>): Promise<Reply>;
  /** Wraps each tool call, which `settle` runs. */
  aroundTool?(call: Call, settle: () => Promise<Call>): Promise<Call>;
}
