import type { Ledger } from "./ledger.js";
import type { ColumnDraft } from "./reading.js";
import { type Claim, saysTotal } from "./total-labels.js";

/** A row that may sum up others: by its label, by lacking one, or by standing first or last. */
export interface Candidate {
  row: number;
  claim: Claim | "none";
  label: string;
}

export interface Verdicts {
  totals: Candidate[];
  /** Records that may be totals after all, with the rows that they will have once the totals are gone. */
  kept: Candidate[];
}

/** How many earlier totals a total may reach back over: a quarter's covers three months'. */
const REACH = 60;

export function isBlankAt(draft: ColumnDraft, row: number): boolean {
  return /^[\s\-–—]*$/.test(draft.text(draft.raw.codes[row] as number));
}

/**
 * A label alone does not make a total, as Total is also a company: the row's numbers must add up, or its place and its
 * blanks must show that it is no record. Candidates are judged from the top down, each total leaving the sums as it is found.
 */
export class TotalJudge {
  /** The rows at which a run of records starts. */
  readonly #starts = [0];
  /** The first of the labelled rows that end the table. */
  readonly #foot: number;
  /** For each labelled row, the next. A total that stands above its records reaches down to there. */
  readonly #next: Map<number, number>;

  constructor(
    readonly ledgers: Ledger[],
    readonly labels: ColumnDraft[],
    readonly length: number,
    readonly candidates: Candidate[],
  ) {
    const labelled = candidates.filter(({ claim }) => claim !== "none");
    this.#next = new Map(labelled.map(({ row }, index) => [row, labelled[index + 1]?.row ?? length]));
    this.#foot = length;
    while (this.#next.has(this.#foot - 1)) this.#foot--;
  }

  verdicts(): Verdicts {
    const totals: Candidate[] = [];
    const kept: Candidate[] = [];
    for (const candidate of this.candidates) {
      if (this.#addsUp(candidate) || this.#standsOut(candidate)) {
        totals.push(candidate);
        for (const ledger of this.ledgers) ledger.leaveOut(candidate.row);
        this.#starts.push(candidate.row + 1);
      } else if (this.#isDoubtful(candidate)) kept.push({ ...candidate, row: candidate.row - totals.length });
    }
    return { totals, kept };
  }

  /** Whether a row that is kept deserves a word: it is called "Total", or a long number in it is the sum of the rest. */
  #isDoubtful(candidate: Candidate): boolean {
    const { row, claim } = candidate;
    if (claim === "bare") return true;
    const isSum = (ledger: Ledger): boolean => ledger.significantDigits(row) >= 3 && ledger.sumsUp(row, 0, row, false);
    return row >= 3 && row === this.length - 1 && this.ledgers.some(isSum);
  }

  #addsUp(candidate: Candidate): boolean {
    const { row, claim } = candidate;
    const filled = this.ledgers.filter((ledger) => ledger.at(row) !== 0);
    const runs = [0, ...this.#starts.slice(-REACH)].map((start): [number, number] => [start, row]);
    if (row === 0 || (claim !== "none" && this.#starts.length > 1))
      runs.push([row + 1, this.#next.get(row) ?? this.length], [row + 1, this.length]);
    return runs.some(([from, to]) => {
      const agreeing = filled.filter((ledger) => ledger.sumsUp(row, from, to, claim === "statistic"));
      return agreeing.length > 0 && this.#convinces(candidate, to - from, agreeing, filled.length);
    });
  }

  /** Prices, rates and years do not add up even in a true total, while a few small numbers may add up by chance. */
  #convinces({ row, claim, label }: Candidate, rows: number, agreeing: Ledger[], filled: number): boolean {
    const share = agreeing.length / filled;
    const digits = agreeing.reduce((sum, ledger) => sum + ledger.significantDigits(row), 0);
    if (claim === "none" && label !== "") {
      if (rows >= 2 && share >= 0.5 && digits >= 4 && this.labels.some((draft) => isBlankAt(draft, row))) return true;
      return (
        rows >= 3 &&
        (agreeing.length > 1 ? share >= 0.5 && digits >= 5 : filled === 1 && this.ledgers.length > 1 && digits >= 4)
      );
    }
    if (claim === "none") return rows >= 2 && share >= 0.5 && (row === this.length - 1 || digits >= 4);
    const supported = this.#hasBlanks(row) || this.#namesGroupAbove(row, label);
    if (rows < 2) return share === 1 && (supported || (claim === "bare" && this.#next.size > 1));
    if (claim === "bare" || supported || (rows >= 5 && digits >= 3)) return true;
    return row >= this.#foot ? share >= 0.25 : share >= 0.5 && (digits >= 3 || saysTotal(label));
  }

  /** A stale total, or one that covers rows which are not listed. */
  #standsOut({ row, claim, label }: Candidate): boolean {
    if (claim === "certain") return true;
    if (claim === "none" || row === 0) return false;
    const atFoot = row >= this.#foot;
    const blanks = this.#hasBlanks(row);
    const numberless = this.ledgers.length > 0 && this.ledgers.every((ledger) => ledger.isGap(row));
    const afterTotal = row === this.#starts.at(-1);
    if (claim === "statistic") return atFoot && (afterTotal || blanks);
    const large = this.ledgers.some((ledger) => ledger.outweighs(row));
    if (claim === "worded") return atFoot && blanks && large && saysTotal(label);
    return blanks || (atFoot && (large || numberless || afterTotal || label.endsWith(":")));
  }

  /** Whether it leaves blank a label that nearly all records have. */
  #hasBlanks(row: number): boolean {
    const usually = (draft: ColumnDraft): boolean => (draft.counts[0] ?? 0) <= this.#next.size + this.length / 20;
    return this.labels.some((draft) => isBlankAt(draft, row) && usually(draft));
  }

  /** "North total" under rows of North. */
  #namesGroupAbove(row: number, label: string): boolean {
    const above = row === 0 ? [] : this.labels.map(({ raw }) => raw.text(row - 1).trim());
    return above.some(
      (cell) => cell !== "" && cell !== label && (label.startsWith(`${cell} `) || label.endsWith(` ${cell}`)),
    );
  }
}
