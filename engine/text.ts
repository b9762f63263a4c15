/** A count with its noun, such as "1 row" or "12 rows". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The start of a text, never ending in half of an emoji: that is not valid text, and providers refuse it. */
export function startOf(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

interface TextStream {
  write(piece: string): void;
  close(): void;
  /** For a writer that sent no pieces: passes on its whole text at once. */
  writeIfEmpty(whole: string): void;
}

/** Passes on the pieces of a text. Any that arrive after it is closed, or after the signal fires, are dropped. */
export function textStream(emit: (piece: string) => void, signal: AbortSignal): TextStream {
  let isEmpty = true;
  let isOpen = true;
  return {
    write(piece) {
      if (!piece || !isOpen || signal.aborted) return;
      isEmpty = false;
      emit(piece);
    },
    close() {
      isOpen = false;
    },
    writeIfEmpty(whole) {
      if (whole && isEmpty) emit(whole);
    },
  };
}

/** The words of a question, a header or a value, in lower case: `netSales`, `net_sales` and "Net sales" agree. */
export function words(text: string): string[] {
  const spaced = text
    .normalize()
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1 $2");
  return spaced.toLowerCase().match(/[\p{L}\p{M}]+[+#]*|\p{N}+(?:\.\p{N}+)?/gu) ?? [];
}

/** Rounds to two decimals, or four significant digits if that is more, as a model copies every digit that it sees. */
export function readable(number: number): number {
  return Number(Math.abs(number) >= 10 ? number.toFixed(2) : number.toPrecision(4));
}

/** Cuts a text to a limit and says so. Half of an emoji, wherever it came from, is replaced. */
export function cutTo(text: string, limit: number): string {
  const notice = `\n[Cut: the whole result has ${text.length} characters. Ask for less.]`;
  const shown = text.length <= limit ? text : startOf(text, Math.max(0, limit - notice.length)) + notice;
  return shown.replace(/\p{Surrogate}/gu, "\ufffd");
}

/** Text stays as it is, and any other value is written as JSON. */
export function valueText(value: unknown): string {
  return typeof value === "string" || typeof value === "bigint" ? String(value) : jsonText(value);
}

/** JSON for the values that `JSON.stringify` would refuse, or would write as `{}`. */
export function jsonText(value: unknown): string {
  const replace = (_key: string, item: unknown): unknown => {
    if (typeof item === "bigint" || item instanceof Error) return String(item);
    if (item instanceof Map && [...item.keys()].every((key) => typeof key === "string"))
      return Object.fromEntries(item);
    return item instanceof Map || item instanceof Set ? [...item] : item;
  };
  return JSON.stringify(value, replace) ?? "null";
}

/** Text from a file or a model must not move the cursor, recolour the terminal or reorder what is printed. */
export function printable(text: string): string {
  return text.replace(/\r\n/g, "\n").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** Puts a text on one line, for places such as a table cell, where a line break would look like part of our layout. */
export function oneLine(text: string): string {
  return printable(text.replace(/\s*[\r\n\t]\s*/g, " "));
}
