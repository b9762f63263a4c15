import { example as fewShot, type WorkedCall, type WorkedExample } from "../../../lib/examples.js";

export { sql } from "../../../lib/examples.js";

export function example(question: string, values: string, call: WorkedCall, answer: string): WorkedExample {
  return fewShot(question, values, [call], answer);
}
