import { Ledger } from "./ledger.js";
import { type DecimalMark, isNumber } from "./numbers.js";
import type { Draft } from "./reading.js";
import { rowsWhere } from "./stores.js";
import { type Candidate, isBlankAt, TotalJudge } from "./total-judge.js";
import { type Claim, totalClaim } from "./total-labels.js";
import type { Note } from "./types.js";
import { count, list, quote } from "./wording.js";

/** A table longer than this is an export of records, which does not end in a total under some other name. */
const LONGEST_REPORT = 10_000;

/** Takes total and subtotal rows out of the columns, and says so. */
export function removeTotals(drafts: Draft[], mark?: DecimalMark): { removed: number; notes: Note[] } {
  const figures = drafts.filter(holdsNumbers);
  const labels = drafts.filter((draft) => !figures.includes(draft));
  const candidates = findCandidates(drafts, labels);
  if (candidates.length === 0) return { removed: 0, notes: [] };

  const ledgers = figures.map((draft) => new Ledger(draft, mark));
  const judge = new TotalJudge(ledgers, labels, drafts[0]?.raw.length ?? 0, candidates);
  const totals: Candidate[] = [];
  const kept: Candidate[] = [];
  for (const candidate of candidates) {
    if (judge.isTotal(candidate)) totals.push(candidate);
    else if (judge.isDoubtful(candidate)) kept.push({ ...candidate, row: candidate.row - totals.length });
  }

  const notes: Note[] = [];
  if (totals.length > 0) {
    const names = list([...new Set(totals.map(({ label }) => (label ? quote(label) : "unlabelled")))], 3);
    notes.push({ kind: "total_rows", text: `Left out ${count(totals.length, "total row")} (${names}).`, columns: [] });
    const rows = totals.map(({ row }) => row);
    for (const { raw } of drafts) raw.remove(rows);
  }
  if (kept[0]) {
    const text = `The row ${quote(kept[0].label)} is counted as a record, though it may be a total.`;
    notes.push({ kind: "total_rows", text, columns: [], rows: kept.map(({ row }) => row) });
  }
  return { removed: totals.length, notes };
}

function holdsNumbers(draft: Draft): boolean {
  const sample = draft.sample(30);
  return draft.cells(sample.filter((form) => isNumber(draft.text(form)))) * 2 > draft.cells(sample);
}

function findCandidates(drafts: Draft[], labels: Draft[]): Candidate[] {
  const found = new Map<number, Candidate>();
  for (const draft of drafts) {
    const forms = draft.formsWhere((text) => totalClaim(text) !== undefined);
    if (forms.length === 0) continue;
    const claims = new Map(forms.map((form) => [form, totalClaim(draft.text(form)) as Claim]));
    const { codes } = draft;
    for (const row of rowsWhere(codes.length, (each) => claims.has(codes[each] as number))) {
      const claim = claims.get(codes[row] as number) as Claim;
      if (!found.has(row) || claim === "bare" || claim === "certain")
        found.set(row, { row, claim, label: draft.raw.text(row).trim() });
    }
  }

  const length = drafts[0]?.raw.length ?? 0;
  const naming = labels.length > 0 ? labels : drafts.slice(0, 1);
  const isUnnamed = (row: number): boolean => naming.every((draft) => isBlankAt(draft, row));
  const ends = [0, length - 1];
  const unclaimed =
    length > LONGEST_REPORT ? ends.filter(isUnnamed) : rowsWhere(length, (row) => ends.includes(row) || isUnnamed(row));
  for (const row of unclaimed.filter((each) => !found.has(each))) {
    const label =
      naming
        .find((draft) => !isBlankAt(draft, row))
        ?.raw.text(row)
        .trim() ?? "";
    found.set(row, { row, claim: "none", label });
  }
  return [...found.values()].sort((a, b) => a.row - b.row);
}
