/** Finds a word's index in a list. A Map does this too, but takes twice as long for newly parsed strings. */
export class WordIndex {
  /** Pairs of a hash and a place in the list, plus one. */
  #slots = new Int32Array(32);
  #size = 0;

  constructor(readonly words: string[]) {}

  /** The word's place, at the end of the list if it is new. */
  placeOf(word: string): number {
    let hash = 0x811c9dc5 | 0;
    for (let i = 0; i < word.length; i++) hash = Math.imul(hash ^ word.charCodeAt(i), 0x01000193);
    hash ^= hash >>> 15;

    const slots = this.#slots;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const place = (slots[slot + 1] as number) - 1;
      if (slots[slot] === hash && this.words[place] === word) return place;
    }
    slots[slot] = hash;
    slots[slot + 1] = this.words.push(word);
    if (++this.#size * 3 > slots.length) this.#grow();
    return this.words.length - 1;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] as number) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from] as number;
      slots[slot + 1] = old[from + 1] as number;
    }
    this.#slots = slots;
  }
}
