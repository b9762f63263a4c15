import { Ledger } from "./ledger.js";
import { type DecimalMark, isNumber } from "./numbers.js";
import type { Draft } from "./reading.js";
import { rowsWhere } from "./stores.js";
import { type Claim, totalClaim } from "./total-labels.js";
import type { Note } from "./types.js";
import { count, list, quote } from "./wording.js";

/** A row that may sum up others. */
interface Candidate {
  row: number;
  claim: Claim | "unlabelled";
  label: string;
}

/** How many earlier total rows a total may reach back over: a quarter's covers three months'. */
const REACH = 60;

/**
 * Takes total and subtotal rows out of the columns, and says so. A label alone is not enough, as Total is also a
 * company: the row's numbers must add up, or its place and its blanks must show that it is no record.
 */
export function removeTotals(drafts: Draft[], mark?: DecimalMark): { removed: number; notes: Note[] } {
  const figures = drafts.filter(holdsNumbers);
  const labels = drafts.filter((draft) => !figures.includes(draft));
  const candidates = findCandidates(drafts, labels);
  if (candidates.length === 0) return { removed: 0, notes: [] };

  const sheet = new Sheet(
    figures.map((draft) => new Ledger(draft, mark)),
    labels,
    drafts[0]?.raw.length ?? 0,
    candidates,
  );
  const totals: Candidate[] = [];
  const kept: { row: number; label: string }[] = [];
  for (const candidate of candidates) {
    if (sheet.isTotal(candidate)) totals.push(candidate);
    else if (candidate.claim === "bare") kept.push({ ...candidate, row: candidate.row - totals.length });
  }

  const notes: Note[] = [];
  if (totals.length > 0) {
    const names = list([...new Set(totals.map(({ label }) => (label ? quote(label) : "unlabelled")))], 3);
    notes.push({ kind: "total_rows", text: `Left out ${count(totals.length, "total row")} (${names}).`, columns: [] });
    const rows = totals.map(({ row }) => row);
    for (const { raw } of drafts) raw.remove(rows);
  }
  if (kept[0]) {
    const text = `${quote(kept[0].label)} is kept as a record, as it is not the sum of other rows.`;
    notes.push({ kind: "total_rows", text, columns: [], rows: kept.map(({ row }) => row) });
  }
  return { removed: totals.length, notes };
}

function holdsNumbers(draft: Draft): boolean {
  const sample = draft.filled.slice(0, 30);
  return draft.cells(sample.filter((form) => isNumber(draft.text(form)))) * 2 > draft.cells(sample);
}

const isBlankAt = (draft: Draft, row: number): boolean =>
  /^[\s\-–—]*$/.test(draft.text(draft.raw.codes[row] as number));

/** Blank in this row, though most rows fill it. */
const leavesBlank = (draft: Draft, row: number): boolean =>
  isBlankAt(draft, row) && (draft.counts[0] ?? 0) * 2 < draft.raw.length;

function findCandidates(drafts: Draft[], labels: Draft[]): Candidate[] {
  const found = new Map<number, Candidate>();
  for (const draft of drafts) {
    const claims = new Map(
      draft.formsWhere((text) => totalClaim(text) !== undefined).map((form) => [form, totalClaim(draft.text(form))]),
    );
    if (claims.size === 0) continue;
    const { codes } = draft;
    for (const row of rowsWhere(codes.length, (each) => claims.has(codes[each] as number))) {
      const form = codes[row] as number;
      if ((found.get(row)?.claim ?? "worded") !== "worded") continue;
      found.set(row, { row, claim: claims.get(form) as Claim, label: draft.text(form).trim() });
    }
  }
  const last = (drafts[0]?.raw.length ?? 0) - 1;
  const naming = labels.length > 0 ? labels : drafts.slice(0, 1);
  if (last >= 2 && naming.every((draft) => isBlankAt(draft, last)))
    found.set(last, { row: last, claim: "unlabelled", label: "" });
  return [...found.values()].sort((a, b) => a.row - b.row);
}

/** Judges the candidates from the top down, taking each total out of the sums that later ones are held against. */
class Sheet {
  /** The rows at which a run of records starts. */
  readonly #starts = [0];
  /** The first row of the run of candidates that ends the table. */
  readonly #foot: number;
  /** The candidates. A total that stands above its records reaches down to the next one. */
  readonly #stops: number[];
  #nextStop = 0;

  constructor(
    readonly ledgers: Ledger[],
    readonly labels: Draft[],
    readonly length: number,
    candidates: Candidate[],
  ) {
    const rows = new Set(candidates.map(({ row }) => row));
    this.#foot = length;
    while (rows.has(this.#foot - 1)) this.#foot--;
    this.#stops = candidates.map(({ row }) => row);
  }

  isTotal(candidate: Candidate): boolean {
    this.#nextStop++;
    if (!this.#addsUp(candidate) && !this.#standsOut(candidate)) return false;
    for (const ledger of this.ledgers) ledger.leaveOut(candidate.row);
    this.#starts.push(candidate.row + 1);
    return true;
  }

  #addsUp({ row, claim }: Candidate): boolean {
    const filled = this.ledgers.filter((ledger) => ledger.at(row));
    const above = [0, ...this.#starts.slice(-REACH)].map((start) => [start, row] as const);
    const heads = row === this.#starts.at(-1) && claim !== "unlabelled";
    const below = heads
      ? [this.#stops[this.#nextStop] ?? this.length, this.length].map((end) => [row + 1, end] as const)
      : [];
    return [...above, ...below].some(([from, to]) => {
      const agreeing = filled.filter((ledger) => ledger.sumsUp(row, from, to, claim === "statistic")).length;
      // One row equals another too easily, and prices, rates and years do not add up even in a true total.
      if (to - from < 2)
        return (
          agreeing > 0 && agreeing === filled.length && claim !== "statistic" && (agreeing > 1 || this.#hasCompany(row))
        );
      return agreeing > 0 && agreeing * (claim === "bare" || row >= this.#foot ? 4 : 2) >= filled.length;
    });
  }

  /** Whether other rows are, or may be, totals too. */
  #hasCompany(row: number): boolean {
    return this.#starts.length > 1 || row < (this.#stops.at(-1) ?? 0);
  }

  /** A stale total, or one that covers rows which are not listed. */
  #standsOut({ row, claim, label }: Candidate): boolean {
    if (claim === "certain") return true;
    if (claim === "unlabelled" || row === 0) return false;
    const atFoot = row >= this.#foot;
    const blanks = this.labels.some((draft) => leavesBlank(draft, row));
    const afterTotal = row === this.#starts.at(-1);
    const large = this.ledgers.some((ledger) => ledger.outweighs(row));
    if (claim === "statistic") return atFoot && (afterTotal || blanks);
    if (claim === "worded") return atFoot && blanks && large && /^total|total$/i.test(label);
    return (
      blanks ||
      (atFoot && (large || afterTotal || label.endsWith(":") || this.ledgers.every((ledger) => !ledger.at(row))))
    );
  }
}
