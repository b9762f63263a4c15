import type { Mention } from "./phrases.js";

/** "4 out of 12", "across 12 months", "Of 95 rows". */
const SCOPE = /(\b(out of|across|among|(of|over) (the|its|all))|\d of|(^|[.,] )of)( the| all)? $/i;
/** "The table has only 8 branches". */
const TABLE_HAS = /\b(table|data|dataset|file) (only )?(has|contains|covers|lists|includes)( only| just)? $/i;
/** "3 costs are missing". */
const DATA_NOTE =
  /^( \w+){0,3}? (missing|blank|empty|skipped|excluded|dropped|ignored|removed|duplicated?s?|repeated)\b/i;
/** "95 rows". */
const DATA_SIZE = /^ (\w+ )?(rows?|records?|entries|columns?|values?|cells?|spellings?|ways|years?)\b/i;
const BEFORE_A_YEAR = /\b(in|for|year|during|since|covers|only|[JFMASOND][a-z]*(ary|rch|ril|ay|une|uly|ust|ber)) $/;

const ASKS_FOR_A_YEAR = /\b((what|which) year|when)\b/i;
const ASKS_FOR_A_COUNT = /\b(?:how many|number of|count)\b(.*)/i;
const ABOUT_THE_DATA =
  /\b(rows?|records?|entries|columns|values|cells|spellings|years|missing|blank|empty|duplicat\w+)\b/i;

/** Whether a whole number only describes the data, when that is not what the question asks about. */
export function isAside({ text, before, after }: Mention, question: string): boolean {
  if (SCOPE.test(before)) return true;
  if (/^(19|20)\d\d$/.test(text) && BEFORE_A_YEAR.test(before)) return !ASKS_FOR_A_YEAR.test(question);

  const counted = ASKS_FOR_A_COUNT.exec(question)?.[1] ?? "";
  if (TABLE_HAS.test(before)) return !counted.split(/\W+/).includes(/^ (\w+)/.exec(after)?.[1] ?? " ");
  return (DATA_NOTE.test(after) || DATA_SIZE.test(after)) && !ABOUT_THE_DATA.test(counted);
}
