import { counted } from "../text.js";
import { Ledger } from "./ledger.js";
import { type MarkHints, numberEvidence, provenMark } from "./number-column.js";
import { isNumber } from "./numbers.js";
import type { ColumnDraft } from "./reading.js";
import { rowsWhere } from "./stores.js";
import { type Candidate, isBlankAt, TotalJudge, type Verdicts } from "./total-judge.js";
import { type Claim, totalClaim } from "./total-labels.js";
import type { Note } from "./types.js";
import { list, quote } from "./wording.js";

/** A table longer than this is an export of records, which does not end in a total under some other name. */
const LONGEST_REPORT = 10_000;

/** Takes total and subtotal rows out of the columns, and says so. */
export function removeTotals(drafts: ColumnDraft[], { given, usual }: MarkHints): { removed: number; notes: Note[] } {
  const figures = drafts.filter(holdsNumbers);
  const labels = drafts.filter((draft) => !figures.includes(draft));
  const candidates = findCandidates(drafts, labels);
  if (candidates.length === 0) return { removed: 0, notes: [] };

  const length = drafts[0]?.raw.length ?? 0;
  const evidence = figures.map((draft) => numberEvidence(draft, "ignored"));
  const mark = given ?? provenMark(evidence) ?? usual ?? ",";
  const judge = (among: Candidate[]): Verdicts =>
    new TotalJudge(
      figures.map((draft, index) => new Ledger(draft, provenMark([evidence[index]]) ?? mark)),
      labels,
      length,
      among,
    ).verdicts();
  const first = judge(candidates);
  // A label that recurs and seldom adds up is a name, such as a brand of fuel, and adds up by chance when it does.
  const names = unreliableLabels(candidates, first.totals);
  const rest = candidates.filter(({ label, row }) => !names.has(label) || row === length - 1);
  const { totals, kept } = names.size > 0 ? judge(rest) : first;

  const notes: Note[] = [];
  if (totals.length > 0) {
    const listed = list([...new Set(totals.map(({ label }) => (label ? quote(label) : "unlabelled")))], 3);
    notes.push({
      kind: "total_rows",
      text: `Left out ${counted(totals.length, "total row")} (${listed}).`,
      columns: [],
    });
    const rows = totals.map(({ row }) => row);
    for (const { raw } of drafts) raw.remove(rows);
  }
  if (kept[0]) {
    const text = `The row ${quote(kept[0].label)} is counted as a record, though it may be a total.`;
    notes.push({ kind: "total_rows", text, columns: [], rows: kept.map(({ row }) => row) });
  }
  return { removed: totals.length, notes };
}

function unreliableLabels(candidates: Candidate[], totals: Candidate[]): Set<string> {
  const tally = (rows: Candidate[]): Map<string, number> => {
    const uses = new Map<string, number>();
    for (const { label } of rows) uses.set(label, (uses.get(label) ?? 0) + 1);
    return uses;
  };
  const confirmed = tally(totals);
  const unreliable = [...tally(candidates)].filter(
    ([label, uses]) => uses > 2 && (confirmed.get(label) ?? 0) * 2 < uses,
  );
  return new Set(unreliable.map(([label]) => label));
}

function holdsNumbers(draft: ColumnDraft): boolean {
  const sample = draft.sample(30);
  return draft.cells(sample.filter((form) => isNumber(draft.text(form)))) * 2 > draft.cells(sample);
}

function findCandidates(drafts: ColumnDraft[], labels: ColumnDraft[]): Candidate[] {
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
  // A pivot table's subtotal may have its group's name and nothing more.
  const usuallyFilled = labels.filter(({ counts }) => (counts[0] ?? 0) * 3 <= length);
  const lacksName = (row: number): boolean => isUnnamed(row) || usuallyFilled.some((draft) => isBlankAt(draft, row));
  const ends = [0, length - 1];
  const unclaimed =
    length > LONGEST_REPORT ? ends.filter(isUnnamed) : rowsWhere(length, (row) => ends.includes(row) || lacksName(row));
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
