import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { ask, loadTable, readResults, scriptedModel, stage4Analyst } from "../index.js";

/**
 * The tokens that a hosted model would read and write, over all requests, for each dirty question that took one query.
 * A scripted model repeats the embedded one's query and answer.
 */
export async function hostedTokens(): Promise<number[]> {
  const table = await loadTable("data/branch_sales_dirty.csv", { dropDuplicates: true });
  const totals: number[] = [];
  for (const { question, calls, answer } of await readResults("results/eval_dirty_30.csv")) {
    const [, args] = calls.match(/^query_data\((.*)\)$/) ?? [];
    if (!args) continue;
    let tokens = 0;
    const model = scriptedModel(({ messages, tools }) => {
      const reply = messages.at(-1)?.role === "tool" ? answer : { tool: "query_data", args };
      tokens += countTokens(JSON.stringify({ messages, tools })) + countTokens(JSON.stringify(reply));
      return reply;
    });
    await ask(stage4Analyst(model, table), question);
    totals.push(tokens);
  }
  return totals;
}
