import { expect, test } from "vitest";
import { liveText } from "../../addons/cli/live-text.js";
import { splitReply } from "../../lib/answer.js";

function printed(pieces) {
  let out = "";
  const live = liveText((text) => {
    out += text;
  });
  for (const piece of pieces) live.onEvent(typeof piece === "string" ? { type: "text", text: piece } : piece);
  return out;
}

test.each([
  ["## Sales\n\nNorth **leads**.\n\n**Final answer:** table", "## Sales\n\nNorth **leads**."],
  ["Final answer: 12", ""],
  ["It is 12. **Final answer:** 12", "It is 12."],
  ["It is 12.\n\n---\n\nFinal answer: 12", "It is 12."],
  ["It is 12.\n\n```text\nFinal answer: 12\n```", "It is 12."],
  ["It is 12.\n\n---\n\n```sql\nSELECT 12\n```\nDone.", "It is 12.\n\n---\n\n```sql\nSELECT 12\n```\nDone."],
  ["Finally, it is 12.\n- final answer: 12\n", "Finally, it is 12."],
  ["It is\x1b[2J 12.", "It is\ufffd[2J 12."],
])("%j is printed without its final line, however it is split", (reply, shown) => {
  expect(printed([reply])).toBe(shown);
  expect(printed([...reply])).toBe(shown);
});

test("text before a tool call is set apart from the next reply", () => {
  expect(printed(["Let me look.", { type: "model_call", step: { calls: [{}] } }, "It is 12."])).toBe(
    "Let me look.\n\nIt is 12.",
  );
});

test("what was held back is printed when the reply turns out to be a tool call", () => {
  const text = "I will run:\n```sql\nSELECT 1\n```";
  expect(printed([...text, { type: "model_call", step: { calls: [{}] } }])).toBe(`${text}\n\n`);
});

test("what is printed always starts the answer, so that no answer is printed twice", () => {
  const parts = ["It is 12.", " ", "\n", "\n\n", "\n---\n", "\n```\n", "\n- ", "\n## ", "**"];
  for (const a of parts)
    for (const b of parts) {
      const reply = `Done.${a}${b}Final answer: 12${b.includes("`") ? "\n```" : ""}`;
      const shown = printed([...reply]);
      expect(splitReply(reply).prose.slice(0, shown.length), reply).toBe(shown);
    }
});
