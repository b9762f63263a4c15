import type { Tool } from "../agent/index.js";
import { describeQuery } from "../sql/index.js";
import type { Table } from "../table/index.js";
import type { Check } from "./checks.js";
import { isFinding } from "./finding.js";
import { findMentions } from "./mentions.js";

/** The same tool, with the first hint that applies added to what it finds. */
export function withChecks(tool: Tool, checks: Check[], table: Table, question: string, earlier = ""): Tool {
  return {
    ...tool,
    async run(args, context) {
      const finding = await tool.run(args, context);
      if (!isFinding(finding) || checks.length === 0) return finding;
      const attempt = {
        table,
        question,
        earlier,
        finding,
        mentions: findMentions(table, question),
        facts: await describeQuery(table, finding.sql),
      };
      return { ...finding, hints: checks.flatMap((check) => check(attempt) ?? []).slice(0, 1) };
    },
  };
}
