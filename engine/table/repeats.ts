import { CodedStore, type Store } from "./stores.js";

/** Calls `found` for each item that equals an earlier one. A Set would need 50 MB for a million items. */
export function eachRepeat(
  hashes: Int32Array,
  same: (earlier: number, later: number) => boolean,
  found: (later: number, earlier: number) => void,
): void {
  const bits = Math.ceil(Math.log2(hashes.length * 1.5 + 2));
  // A slot holds an item's index and 8 bits of its hash. Those bits make most look-ups in `hashes` unnecessary.
  const slots = new Int32Array(2 ** bits);
  for (let item = 0; item < hashes.length; item++) {
    const hash = hashes[item] as number;
    for (let slot = Math.imul(hash, 0x9e3779b1) >>> (32 - bits); ; slot = (slot + 1) & (slots.length - 1)) {
      const entry = slots[slot] as number;
      const earlier = (entry & 0xffffff) - 1;
      if (entry === 0) slots[slot] = (hash << 24) | (item + 1);
      else if (entry >>> 24 === (hash & 255) && hashes[earlier] === hash && same(earlier, item)) found(item, earlier);
      else continue;
      break;
    }
  }
}

export function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}

function hashRows(stores: readonly Store[]): Int32Array {
  const hashes = new Int32Array(stores[0]?.length ?? 0).fill(1);
  for (const store of stores) {
    if (store instanceof CodedStore) mixIn(hashes, store.codes, 1);
    else mixIn(hashes, new Int32Array(store.numbers.buffer), 2);
  }
  return hashes;
}

function mixIn(hashes: Int32Array, words: Int32Array, wordsPerRow: number): void {
  for (let row = 0; row < hashes.length; row++) {
    const first = mix(hashes[row] as number, words[row * wordsPerRow] as number);
    hashes[row] = wordsPerRow === 1 ? first : mix(first, words[row * 2 + 1] as number);
  }
}

/** The rows that equal an earlier row in every column. */
export function repeatedRows(stores: readonly Store[]): number[] {
  const rows: number[] = [];
  const same = (a: number, b: number): boolean => stores.every((store) => store.at(a) === store.at(b));
  eachRepeat(hashRows(stores), same, (row) => rows.push(row));
  return rows;
}

/** The number of different values, not counting missing values. */
export function countDistinct(store: Store, hasMissing: boolean): number {
  if (store instanceof CodedStore) return store.dictionary.length - 1;
  const { numbers } = store;
  let distinct = numbers.length - (hasMissing ? 1 : 0);
  const same = (a: number, b: number): boolean => Object.is(numbers[a], numbers[b]);
  eachRepeat(hashRows([store]), same, () => distinct--);
  return distinct;
}
