import { CodedStore, type Store } from "./stores.js";

/** Calls `found` for each item that equals an earlier one. A typed hash table: a Set of a million costs 50 MB. */
export function eachRepeat(
  hashes: Int32Array,
  same: (earlier: number, later: number) => boolean,
  found: (later: number, earlier: number) => void,
): void {
  const bits = Math.ceil(Math.log2(hashes.length * 1.5 + 2));
  const slots = new Int32Array(2 ** bits);
  for (let item = 0; item < hashes.length; item++) {
    const hash = hashes[item] as number;
    for (let slot = Math.imul(hash, 0x9e3779b1) >>> (32 - bits); ; slot = (slot + 1) & (slots.length - 1)) {
      const earlier = (slots[slot] as number) - 1;
      if (earlier < 0) slots[slot] = item + 1;
      else if (hashes[earlier] === hash && same(earlier, item)) found(item, earlier);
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
    const step = store instanceof CodedStore ? 1 : 2;
    const words = store instanceof CodedStore ? store.codes : new Int32Array(store.numbers.buffer);
    for (let word = 0; word < hashes.length * step; word++) {
      const row = word >> (step - 1);
      hashes[row] = mix(hashes[row] as number, words[word] as number);
    }
  }
  return hashes;
}

/** The rows that equal an earlier row in every column. */
export function repeatedRows(stores: readonly Store[]): number[] {
  const rows: number[] = [];
  const same = (a: number, b: number): boolean => stores.every((store) => store.at(a) === store.at(b));
  eachRepeat(hashRows(stores), same, (row) => rows.push(row));
  return rows;
}

/** The number of different values, not counting gaps. */
export function countDistinct(store: Store, hasGaps: boolean): number {
  if (store instanceof CodedStore) return store.dictionary.length - 1;
  const { numbers } = store;
  let distinct = numbers.length - (hasGaps ? 1 : 0);
  const same = (a: number, b: number): boolean => Object.is(numbers[a], numbers[b]);
  eachRepeat(hashRows([store]), same, () => distinct--);
  return distinct;
}
