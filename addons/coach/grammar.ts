import type { Briefing } from "../../lib/analyst.js";
import type { Model } from "../../lib/types.js";
import { BLANK } from "./figures.js";
import { groupedQueries } from "./grouped-queries.js";
import type { Mentions } from "./mentions.js";

/**
 * Any name may fill a blank, and not only one of the table's. A model that is denied the column it wants picks a wrong one,
 * where an unknown column gives an error that lets it decline.
 */
const NAME = String.raw`name ::= [^ ,()"'*\n]{1,60} | "\"" [^"\n]{1,80} "\""`;

/** Constrained decoding: for a plain question about groups, the embedded model's first reply is one of the queries that it can mean. */
export function constrained(briefing: Briefing, mentions: Mentions): Briefing {
  const { table, question, earlier, agent } = briefing;
  // A follow-up may rely on the filters of an earlier question.
  const queries = earlier === "" ? groupedQueries({ table, question, mentions }) : [];
  if (queries.length === 0) return briefing;

  const choices = queries.map((sql) => ` ${sql}`.split(BLANK).map(literal).join(" name "));
  const grammar = `root ::= ${choices.join(" | ")}\n${NAME}`;
  const complete: Model["complete"] = (request, signal) => {
    const isFirst = request.messages.at(-1)?.role === "user" && request.toolChoice === "auto";
    // The embedded model takes "required" to mean the first tool, which is `query_data`.
    return agent.model.complete(isFirst ? { ...request, toolChoice: "required", grammar } : request, signal);
  };
  return { ...briefing, agent: { ...agent, model: { ...agent.model, complete } } };
}

/** A string in llama.cpp's GBNF notation. */
function literal(text: string): string {
  return `"${text.replace(/["\\\p{Cc}]/gu, (sign) => `\\x${sign.charCodeAt(0).toString(16).padStart(2, "0")}`)}"`;
}
