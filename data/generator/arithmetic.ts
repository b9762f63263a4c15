// The plain array code that golds are computed with. Anything that would make a question ambiguous throws.

/** Values that a row must hold; a list means any one of its values. */
export type Wanted<Row> = { [Key in keyof Row]?: Row[Key] | Row[Key][] };

export function matches<Row>(row: Row, wanted: Wanted<Row>): boolean {
  const keys = Object.keys(wanted) as (keyof Row)[];
  return keys.every((key) => ([wanted[key]].flat() as unknown[]).includes(row[key]));
}

export function where<Row>(rows: Row[], wanted: Wanted<Row>): Row[] {
  return rows.filter((row) => matches(row, wanted));
}

export function only<Item>(items: Item[]): Item {
  const [item, ...others] = items;
  if (item === undefined || others.length > 0) throw new Error(`Expected one match, found ${items.length}.`);
  return item;
}

/** A column's numbers, gaps skipped. */
function numbers<Row>(rows: Row[], key: keyof Row): number[] {
  const found = rows.flatMap((row) => (typeof row[key] === "number" ? [row[key] as number] : []));
  if (found.length === 0) throw new Error(`No numbers in ${String(key)}.`);
  return found;
}

export function sum<Row>(rows: Row[], key: keyof Row): number {
  return numbers(rows, key).reduce((total, value) => total + value);
}

export function mean<Row>(rows: Row[], key: keyof Row): number {
  return sum(rows, key) / numbers(rows, key).length;
}

export function median<Row>(rows: Row[], key: keyof Row): number {
  const sorted = numbers(rows, key).sort((a, b) => a - b);
  const middle = sorted.slice(Math.ceil(sorted.length / 2) - 1, Math.floor(sorted.length / 2) + 1);
  return middle.reduce((total, value) => total + value) / middle.length;
}

export function highest<Row>(rows: Row[], score: (row: Row) => number): Row {
  const best = Math.max(...rows.map(score));
  return only(rows.filter((row) => score(row) === best));
}

export function groups<Row>(rows: Row[], key: keyof Row): { name: string; rows: Row[] }[] {
  const values = [...new Set(rows.map((row) => row[key]))];
  return values.map((value) => ({ name: String(value), rows: rows.filter((row) => row[key] === value) }));
}

/** The name of the group with the highest score. */
export function topGroup<Row>(rows: Row[], key: keyof Row, score: (group: Row[]) => number): string {
  return highest(groups(rows, key), (group) => score(group.rows)).name;
}
