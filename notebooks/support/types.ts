// The types of the agent that the notebooks build. They are in a file, so that a lab's cell can run on its own.
import type { z } from "zod";
import type { Cell, Grade, Message, Model, Question, Reply, ToolCall, ToolSchema } from "../../dist/index.js";

/** The rows that a query gave, and any notes on them. */
export type Result = { columns: string[]; rows: Cell[][]; notes: string[] };

/** What a tool gives back: the text that the model reads and, for a query, its rows. */
export type Output = { text: string; result?: Result };

export interface Tool<Args = unknown> {
  name: string;
  description: string;
  parameters: z.ZodType<Args>;
  run(args: Args): Promise<Output>;
}

/** A finished tool call. `args` is the JSON that the model wrote, and `error` is the kind of its failure, if it failed. */
export type Call = Output & { tool: string; args: string; error?: string };

export interface Agent {
  model: Model;
  /** The messages that open the conversation. The last is the question. */
  prompt(question: string): Message[];
  /** The tools, as a request lists them. */
  schemas: ToolSchema[];
  /** Runs one of the model's requests. `earlier` holds the calls that this run has already made. */
  dispatch(request: ToolCall, earlier: Call[]): Promise<Call>;
}

/** One reply of the model, and the calls that it asked for. */
export type Step = { reply: Reply; calls: Call[] };

/** All that happened for one question. Only an evaluation gives the stop `model_error`. */
export type Run = {
  question: string;
  answer: string;
  stop: "answered" | "max_steps" | "repeating" | "model_error";
  steps: Step[];
};

export type Graded = { question: Question; run: Run; grade: Grade };
