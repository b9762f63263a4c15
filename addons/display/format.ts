import { counted } from "../../engine/text.js";

/** For a label: "1,235", "12.3" or "0.00123", in every locale. */
export function figure(value: number): string {
  const digits = Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
  return value.toLocaleString("en-US", digits);
}

/** As `counted` in a note, but with thousands separators, which a person reads more easily than a model does. */
export function countedForPeople(count: number, noun: string): string {
  return counted(count, noun).replace(String(count), figure(count));
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
