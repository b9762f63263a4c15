import type { DayOrder } from "./dates.js";
import type { DecimalMark } from "./numbers.js";
import { badOption, quote } from "./wording.js";

export interface Conventions {
  locale: string;
  mark: DecimalMark;
  order: DayOrder;
}

/** How a locale such as `de` or `en_GB` writes numbers and days. */
export function conventionsOf(name: string): Conventions {
  const locale = name.replace(/\..*/, "").replaceAll("_", "-");
  if (!isKnown(locale)) {
    throw badOption(`Unknown locale ${quote(name)}: --locale takes a tag such as en-US, en-GB or de.`);
  }
  const parts = new Intl.DateTimeFormat(locale).formatToParts(0).map(({ type }) => type);
  return {
    locale,
    mark: new Intl.NumberFormat(locale).format(0.5).includes(",") ? "," : ".",
    order: parts.indexOf("day") < parts.indexOf("month") ? "day" : "month",
  };
}

function isKnown(locale: string): boolean {
  try {
    return Intl.NumberFormat.supportedLocalesOf(locale).length > 0;
  } catch {
    return false;
  }
}
