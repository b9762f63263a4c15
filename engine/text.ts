/** A count with its noun, such as "1 row" or "12 rows". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The start of a text, never ending in half of an emoji: that is not valid text, and providers refuse it. */
export function startOf(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}
