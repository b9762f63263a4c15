// The agents that `npm run bench:coach` compares, two at a time.
import { CHECKS } from "../../addons/coach/checks.js";
import type { Solver } from "../../addons/evaluation/solver.js";
import type { Model, Question, Table } from "../../index.js";
import { solver, stage3Analyst, stage4Analyst } from "../../index.js";
import { withSecondQuery } from "./second-query.js";
import { withValidSql } from "./valid-sql.js";

export interface QuestionSet {
  name: string;
  questions: Question[];
  stage: 3 | 4;
}

export type Variant = (model: Model, set: QuestionSet) => Solver;

interface Pair {
  part: string;
  addedTo: string;
  before: Variant;
  after: Variant;
}

const PARTS = ["examples", "grammar", "insist", "tables", ...CHECKS.map(({ name }) => name)];

export function variantPairs(): Pair[] {
  const [none, whole] = [coachOf([]), coachOf(PARTS)];
  const allBut = (part: string): Variant => coachOf(PARTS.filter((other) => other !== part));
  const askedTwice: Variant = (model, set) => withSecondQuery(whole(model, set), none(model, set));
  return [
    { part: "whole coach", addedTo: "no coach", before: none, after: whole },
    ...PARTS.flatMap((part) => [
      { part, addedTo: "no coach", before: none, after: coachOf([part]) },
      { part, addedTo: "the rest", before: allBut(part), after: whole },
    ]),
    { part: "valid SQL only", addedTo: "whole coach", before: whole, after: coachOf(PARTS, withValidSql) },
    { part: "second query", addedTo: "whole coach", before: whole, after: askedTwice },
  ];
}

/** A stage's agent with only these parts of the coach. */
function coachOf(parts: string[], adapt = (model: Model, _table: Table): Model => model): Variant {
  const checks = CHECKS.filter(({ name }) => parts.includes(name));
  const has = (part: string): boolean => parts.includes(part);
  const coach = {
    examples: has("examples"),
    grammar: has("grammar"),
    insist: has("insist"),
    tables: has("tables"),
    templates: false,
  };
  return (model, { stage }) => {
    const analyst = stage === 3 ? stage3Analyst : stage4Analyst;
    return solver((table) => ({ ...analyst(adapt(model, table), table), checks, coach }), { asIs: stage === 3 });
  };
}
