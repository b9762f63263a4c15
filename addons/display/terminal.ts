/** Text from a file or a model must not move the cursor, recolour the terminal or reorder what is printed. */
export function printable(text: string): string {
  return text.replace(/\r\n/g, "\n").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** For places where a line break would pass for our own layout: a table cell, an error line. */
export function oneLine(text: string): string {
  return printable(text.replace(/\s*[\r\n\t]\s*/g, " "));
}
