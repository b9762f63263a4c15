import { stem, words } from "../../engine/words.js";
import type { Briefing } from "../../lib/analyst.js";
import type { Finding } from "../../lib/finding.js";

/**
 * Says so when a query computes on something that the question did not name, while the question names something that the
 * table lacks. Whether "revenue" may mean `net_sales`, and "profit" may not, is for the reader to judge.
 */
export function substitution({ question, mentions }: Briefing, { facts, used }: Finding): string | undefined {
  const { unmatched, columns: named, values } = mentions;
  if (unmatched.length === 0 || used.columns.length === 0) return undefined;
  const said = new Set(words(question).map(stem));
  const unnamed = used.columns.filter(
    (name) =>
      // The last word says what a column is: "net profit" has not named `net_sales`, but "sales" has.
      !said.has(stem(words(name).at(-1) ?? "")) &&
      ![...named, ...values.map(({ column }) => column)].some((column) => column.name === name),
  );
  const missing = unmatched.map((word) => `"${word}"`).join(", ");
  if (unnamed.length > 0) return `Using ${unnamed.join(", ")} for ${missing}.`;

  const counted = question.match(/\b(?:how many|number of) (\p{L}+)/iu)?.[1]?.toLowerCase() ?? "";
  const countsRows = facts?.aggregates.some(({ name, distinct }) => name === "count" && !distinct);
  return countsRows && unmatched.includes(counted) ? `Counting rows for "${counted}".` : undefined;
}
