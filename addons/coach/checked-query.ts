import type { QueryFacts } from "../../engine/sql/index.js";
import type { Table } from "../../engine/table/index.js";
import type { Finding } from "../../lib/finding.js";
import type { Mentions } from "./mentions.js";
/** A question, and the query that claims to answer it. */
export interface CheckedQuery {
  table: Table;
  question: string;
  /** The conversation's earlier questions, whose filters a follow-up may carry on. */
  earlier: string;
  mentions: Mentions;
  facts: QueryFacts;
  finding: Finding;
}

/** Gives a hint when the query seems not to ask what the question asks. The model is free to overrule it. */
export type Check = (attempt: CheckedQuery) => string | undefined;
