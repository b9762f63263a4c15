import { NUMBER_WORDS } from "../../engine/english.js";
import { type NumberInText, numbersIn } from "../../engine/table/index.js";
import type { Finding } from "../../lib/finding.js";
import { namedValues, SLOT } from "./dabench.js";

const ZERO_TO_TEN = NUMBER_WORDS.slice(0, 11);

/**
 * Repairs an answer to a question with a template, such as `@mean[x] @sd[y]`. A small model that retypes a result renames
 * the slots, drops minus signs and cuts digits off, so the names are copied from the question and the figures from the result.
 * Any other answer is returned as it is.
 */
export function copiedIntoTemplate(question: string, answer: string, finding: Finding | undefined): string {
  if (namesIn(question).length === 0 || finding?.total !== 1) return answer;
  const figures = finding.rows.flat().filter((cell) => typeof cell === "number");
  const nameFor = slotNames(namesIn(question), namesIn(answer));

  return answer.replace(SLOT, (_, name: string, value: string) => {
    const [written] = numbersIn(value);
    const copied = written?.text === value.trim() ? copyOf(written, figures, decimalsAsked(question)) : undefined;
    return `@${nameFor.get(name) ?? name}[${copied ?? value}]`;
  });
}

function namesIn(text: string): string[] {
  return [...namedValues(text).keys()];
}

/** Made-up names take the unused slots in order, if there are as many of each. */
function slotNames(asked: string[], given: string[]): Map<string, string | undefined> {
  const unused = asked.filter((name) => !given.includes(name));
  const madeUp = given.filter((name) => !asked.includes(name));
  return new Map(madeUp.length === unused.length ? madeUp.map((name, index) => [name, unused[index]]) : []);
}

/** The one figure that differs from what was written only in its sign or its last digit. */
function copyOf({ value, decimals }: NumberInText, figures: number[], asked = decimals): string | undefined {
  const isNear = (figure: number): boolean => Math.abs(Math.abs(figure) - Math.abs(value)) < 10 ** -decimals;
  const [figure, rival] = new Set(figures.filter(isNear));
  if (figure === undefined || rival !== undefined || decimals < 0) return undefined;
  const copy = Number.isInteger(figure) ? String(figure) : figure.toFixed(asked);
  return Number(copy) === value ? undefined : copy;
}

/** How many decimals a question asks for, unless it asks for several numbers of them. */
function decimalsAsked(question: string): number | undefined {
  const mentions = question.toLowerCase().matchAll(new RegExp(`\\b(\\d|${ZERO_TO_TEN.join("|")})[ -]decimal`, "g"));
  const [count, other] = new Set(
    [...mentions].map(([, word = ""]) => (/\d/.test(word) ? Number(word) : ZERO_TO_TEN.indexOf(word))),
  );
  return other === undefined ? count : undefined;
}
