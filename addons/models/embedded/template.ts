import type { ChatHistoryItem, LlamaModel, Token } from "node-llama-cpp";
import type { Prompt } from "./protocol.js";
import { importRuntime } from "./runtime.js";

/** Turns a prompt into tokens, with the model's own chat template. Training uses it too, so both see the same tokens. */
export async function chatTemplate(model: LlamaModel): Promise<(prompt: Prompt) => Token[]> {
  const { JinjaTemplateChatWrapper, resolveChatWrapper } = await importRuntime();
  const template = model.fileInfo.metadata.tokenizer.chat_template;
  const chat = template
    ? new JinjaTemplateChatWrapper({ template, reasoning: false, tokenizer: model.tokenizer })
    : resolveChatWrapper(model);
  // The wrapper keeps the turns' text apart from the template's, so a cell that says <|im_end|> stays text.
  return (prompt) => chat.generateContextState({ chatHistory: history(prompt) }).contextText.tokenize(model.tokenizer);
}

function history({ turns, prefill }: Prompt): ChatHistoryItem[] {
  const items = turns.map(
    ({ role, text }): ChatHistoryItem =>
      role === "assistant" ? { type: "model", response: [text] } : { type: role, text },
  );
  return [...items, { type: "model", response: prefill ? [prefill] : [] }];
}
