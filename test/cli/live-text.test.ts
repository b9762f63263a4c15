import { expect, test } from "vitest";
import { liveText } from "../../addons/cli/live-text.js";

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
