// Few-shot examples are earlier turns of the chat that show a model what to do.
// A small model follows them far better than it follows instructions.
import type { Message } from "./types.js";

export interface WorkedCall {
  tool: string;
  args: unknown;
  result: string;
}

export interface WorkedExample {
  question: string;
  calls?: WorkedCall[];
  answer?: string;
}

/** Writes few-shot examples out as the chat turns that `Agent.examples` takes. Small models need two or three. */
export function exampleTurns(examples: WorkedExample[]): Message[] {
  return examples.flatMap(({ question, calls = [], answer }, example): Message[] => [
    { role: "user", content: question },
    ...calls.flatMap(({ tool, args, result }, index): Message[] => {
      const id = `example_${example + 1}_${index + 1}`;
      const request = { id, type: "function" as const, function: { name: tool, arguments: JSON.stringify(args) } };
      return [
        { role: "assistant", content: null, tool_calls: [request] },
        { role: "tool", tool_call_id: id, content: result },
      ];
    }),
    ...(answer === undefined ? [] : [{ role: "assistant" as const, content: answer }]),
  ]);
}
