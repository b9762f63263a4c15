import { describe, expect, test } from "vitest";
import { z } from "zod";
import { parseReply, renderPrompt } from "../../addons/models/embedded/protocol.js";
import { defineTool, toolSchema } from "../../lib/tool.js";

const tool = (name, shape) =>
  toolSchema(defineTool({ name, description: `Does ${name}.`, parameters: z.object(shape), run: () => "" }));
const tools = [
  tool("look_up", { word: z.string() }),
  tool("spell", { words: z.array(z.string()) }),
  tool("convert", { amount: z.number(), unit: z.enum(["m", "ft"]), note: z.string().optional() }),
  tool("clock", {}),
];
const request = (fields = {}) => ({ model: "m", messages: [{ role: "user", content: "Hi" }], tools, ...fields });
const callIn = (text) => parseReply(text, request()).tool_calls?.[0].function;

describe("tools into text", () => {
  test("a map shows the type of its values", () => {
    const order = tool("order", { counts: z.record(z.string(), z.number()) });
    expect(renderPrompt(request({ tools: [order] })).turns[0].text).toContain('{"counts": {"<key>": number}}');
  });

  test("each tool is one line, after the caller's own instructions", () => {
    const messages = [
      { role: "system", content: "Be brief." },
      { role: "user", content: "Hi" },
    ];
    const [system, user] = renderPrompt(request({ messages })).turns;
    expect(system.text.startsWith("Be brief.\n\n")).toBe(true);
    expect(system.text.split("\n").slice(-4)).toEqual([
      "look_up: <word> - Does look_up.",
      "spell: <words> - Does spell.",
      'convert: {"amount": number, "unit": "m"|"ft", "note"?: string} - Does convert.',
      "clock: {} - Does clock.",
    ]);
    expect(user).toEqual({ role: "user", text: "Hi" });
  });

  test("without tools, the chat is left as it is", () => {
    const messages = [
      { role: "user", content: "Hi" },
      { role: "assistant", content: "Hello" },
    ];
    expect(renderPrompt({ model: "m", messages }).turns.map(({ text }) => text)).toEqual(["Hi", "Hello"]);
    expect(parseReply("look_up: x", { model: "m", messages })).toEqual({ role: "assistant", content: "look_up: x" });
  });

  test.each(["look_up: tern", "spell: a, b", 'convert: {"amount":3,"unit":"m"}', "clock: {}", "Answer: Yes."])(
    "the model sees %s again as it wrote it, so its evaluated prefix stays of use",
    (text) => {
      const messages = [{ role: "user", content: "Hi" }, parseReply(text, request())];
      expect(renderPrompt(request({ messages })).turns.at(-1).text).toBe(text);
    },
  );

  test("an earlier call with broken arguments is shown, not thrown at", () => {
    const messages = [{ role: "user", content: "Hi" }, parseReply('convert: {"amount": ', request())];
    expect(renderPrompt(request({ messages })).turns.at(-1).text).toBe('convert: {"amount":');
  });

  test("tool_choice starts the reply for the model", () => {
    expect(renderPrompt(request({ tool_choice: "none" })).prefill).toBe("Answer:");
    expect(renderPrompt(request({ tool_choice: "required" })).prefill).toBe("look_up:");
    expect(renderPrompt(request({ tool_choice: "auto" })).prefill).toBe("");
  });
});

describe("text into calls", () => {
  test.each([
    ["look_up: arctic tern", "look_up", { word: "arctic tern" }],
    ['look_up: {"word": "tern"}', "look_up", { word: "tern" }],
    ["look_up: two\nlines", "look_up", { word: "two\nlines" }],
    ["look_up: tern\nResult: a bird\nAnswer: A bird.", "look_up", { word: "tern" }],
    ["spell: a, b", "spell", { words: ["a", "b"] }],
    ['spell: ["a", "b"]', "spell", { words: ["a", "b"] }],
    ["clock", "clock", {}],
    ["made_up: {}", "made_up", {}],
  ])("%j", (text, name, args) => {
    expect(callIn(text).name).toBe(name);
    expect(JSON.parse(callIn(text).arguments)).toEqual(args);
  });

  test.each([
    ["Answer: Total: 12", "Total: 12"],
    ["Total: 12", "Total: 12"],
    ["Answer: net_sales: 12", "net_sales: 12"],
    ["Use look_up: it knows.", "Use look_up: it knows."],
  ])("%j is an answer", (text, content) => {
    expect(parseReply(text, request())).toEqual({ role: "assistant", content });
  });
});
