import type { Briefing } from "../../lib/analyst.js";
import { isFinding } from "../../lib/finding.js";
import type { Tool } from "../../lib/types.js";
import type { Check } from "./checked-query.js";
import type { Mentions } from "./mentions.js";

/** The same briefing, whose tools add the first hint that applies to what they find. */
export function withChecks(briefing: Briefing, checks: Check[], mentions: Mentions): Briefing {
  const { table, question, earlier, agent } = briefing;
  const checked = (tool: Tool): Tool => ({
    ...tool,
    async run(args, context) {
      const finding = await tool.run(args, context);
      if (!isFinding(finding) || !finding.facts) return finding;
      const query = { table, question, earlier, mentions, finding, facts: finding.facts };
      return { ...finding, hints: checks.flatMap((check) => check(query) ?? []).slice(0, 1) };
    },
  });
  return checks.length === 0 ? briefing : { ...briefing, agent: { ...agent, tools: agent.tools.map(checked) } };
}
