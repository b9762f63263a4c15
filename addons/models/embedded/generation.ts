// What the embedded model is asked for, and what it gives back.
import type { NativeCall } from "./call-format.js";

export interface Sampling {
  temperature: number;
  seed: number;
  maxTokens: number;
  stop: string[];
  /** In llama.cpp's GBNF notation. The model can write only text that the grammar allows. */
  grammar?: string;
  returnTokens?: true;
}

/** The tokens that the model read and wrote. */
export interface TokenLog {
  prompt: [id: number, text: string][];
  /** How many of the prompt's first tokens were already in the KV cache. */
  reused: number;
  /** Times count from the start of the request. A token's text is what it adds to the reply. */
  reply: [id: number, text: string, ms: number][];
}

export interface Generation {
  text: string;
  /** Set, if only to an empty list, when the model's own format was used. `text` is then the rest of the reply. */
  calls?: NativeCall[];
  inputTokens: number;
  outputTokens: number;
  /** It reached `maxTokens`. */
  cutOff: boolean;
  /** The product of the probabilities of the tokens that it wrote. Older recordings lack it. */
  confidence?: number;
  tokens?: TokenLog;
}

/** Gets all that the model has written so far, after each token. */
export type OnText = (text: string) => void;
