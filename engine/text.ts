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
