export function runOf(answer, changes = {}) {
  const usage = { inputTokens: 100, outputTokens: 10 };
  const steps = [{ text: answer, calls: [], usage, ms: 1500 }];
  return {
    version: 1,
    question: "",
    answer,
    stop: "answered",
    reason: "",
    steps,
    messages: [],
    usage,
    model: "test",
    settings: {},
    ...changes,
  };
}

export const failedRun = (kind, retryAfterMs = 1) =>
  runOf("", { stop: "model_error", reason: `It failed: ${kind}.`, failure: { kind, retryAfterMs }, steps: [] });

export const rowOf = (changes) => ({
  ...{ id: "q", category: "sum", question: "How many?", gold: "7", answer: "7", grade: "correct", why: "" },
  ...{ stop: "answered", steps: 1, calls: "", inputTokens: 100, outputTokens: 10, seconds: 1.5 },
  ...{ model: "test", replayed: false, revision: "abc1234", ...changes },
});

/** A run whose one query returned `rows`. */
export function runWith(answer, rows, question = "What is it?") {
  const run = runOf(answer, { question });
  if (!rows) return run;
  const value = { sql: "", columns: rows[0].map((_, i) => `c${i}`), rows, total: rows.length, notes: [], remarks: [] };
  return { ...run, steps: [{ text: "", calls: [{ value }] }, ...run.steps] };
}
