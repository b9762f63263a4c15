import { keepTest } from "./body.js";
import { type MarkHints, numberEvidence, readerFor, toNumbers } from "./number-column.js";
import { isNumber } from "./numbers.js";
import { ColumnDraft, provenChoice } from "./reading.js";
import { rowsWhere } from "./stores.js";
import { isStronger, type JudgedRow, judgeTotals, type PossibleTotal } from "./total-judge.js";
import { labelStrength } from "./total-labels.js";
import type { LoadOptions, Note } from "./types.js";
import { doubtText, leftOutText, type NamedRow } from "./wording.js";

/** A table longer than this is an export of records, which does not end in a total under some other name. */
const LONGEST_REPORT = 10_000;

/** Takes total and subtotal rows out of the columns, and warns of the rows that may be totals. */
export function removeTotals(
  drafts: ColumnDraft[],
  hints: MarkHints,
  rowNumbers: ArrayLike<number>,
  keepRows: LoadOptions["keepRows"],
): { drafts: ColumnDraft[]; notes: Note[] } {
  const figures = drafts.filter(holdsNumbers);
  const labels = drafts.filter((draft) => !figures.includes(draft));
  const isKept = keepTest(keepRows);
  const candidates = findCandidates(drafts, labels).filter(({ row }) => !isKept(rowNumbers[row] as number));
  if (candidates.length === 0) return { drafts, notes: [] };

  const evidence = figures.map((draft) => numberEvidence(draft, "ignored"));
  const shown = provenChoice(evidence);
  const mark = shown === "," ? shown : (hints.given ?? shown ?? hints.usual ?? ",");
  const columns = figures.map((draft, index) => toNumbers(draft, readerFor(provenChoice([evidence[index]]) ?? mark)));
  const names = recurringNames(judgeTotals(candidates, columns, rowNumbers.length, new Set()));
  const totals: (NamedRow & { row: number })[] = [];
  const doubtful: typeof totals = [];
  for (const { row, label, verdict } of judgeTotals(candidates, columns, rowNumbers.length, names)) {
    const number = rowNumbers[row] as number;
    if (verdict === "total") totals.push({ number, label, row });
    else if (verdict === "doubtful") doubtful.push({ number, label, row: row - totals.length });
  }

  const [removed = [], rows = []] = [totals, doubtful].map((found) => found.map(({ row }) => row));
  const notes: Note[] = [];
  if (removed.length > 0) notes.push({ kind: "total_rows", text: leftOutText("total row", totals), columns: [] });
  if (rows.length > 0) notes.push({ kind: "total_rows", text: doubtText("total row", doubtful), columns: [], rows });
  if (removed.length === 0) return { drafts, notes };
  for (const { raw } of drafts) raw.remove(removed);
  return { drafts: drafts.map(({ name, raw, unit }) => new ColumnDraft(name, raw, unit)), notes };
}

/** Labels that occur often and seldom match a sum. They are ordinary names, such as the team MIN, and not totals. */
function recurringNames(judged: JudgedRow[]): Set<string> {
  const tallies = new Map<string, { uses: number; proven: number }>();
  for (const { label, addsUp } of judged) {
    const { uses = 0, proven = 0 } = tallies.get(label) ?? {};
    tallies.set(label, { uses: uses + 1, proven: proven + Number(addsUp) });
  }
  return new Set([...tallies].filter(([, { uses, proven }]) => uses > 2 && proven * 2 < uses).map(([label]) => label));
}

function holdsNumbers(draft: ColumnDraft): boolean {
  const sample = draft.sample(30);
  return draft.cells(sample.filter((form) => isNumber(draft.text(form)))) * 2 > draft.cells(sample);
}

function findCandidates(drafts: ColumnDraft[], labels: ColumnDraft[]): PossibleTotal[] {
  const length = drafts[0]?.raw.length ?? 0;
  const isBlankAt = ({ raw }: ColumnDraft, row: number): boolean =>
    /^[\s\-–—]*$/.test(raw.forms[raw.codes[row] ?? 0] ?? "");
  const naming = labels.length > 0 ? labels : drafts.slice(0, 1);
  const textsAt = (row: number): string[] =>
    naming.filter((draft) => !isBlankAt(draft, row)).map(({ raw }) => raw.text(row).trim());
  const usuallyFilled = naming.filter(({ counts }) => (counts[0] ?? 0) * 2 <= length);
  const lacksText = (row: number): boolean => usuallyFilled.some((draft) => isBlankAt(draft, row));

  const found = new Map<number, PossibleTotal>();
  const add = (row: number, strength: PossibleTotal["strength"], label: string): void => {
    const namesGroup =
      row > 0 &&
      isStronger(strength, "hint") &&
      textsAt(row - 1).some((text) => label.startsWith(`${text} `) || label.endsWith(` ${text}`));
    const standsApart = namesGroup || (lacksText(row) && textsAt(row).length <= 1);
    const other = found.get(row);
    if (!other || isStronger(strength, other.strength))
      found.set(row, { row, strength, label, standsApart, isUnlikeRecords: false });
  };
  for (const draft of drafts) {
    const forms = new Set(draft.formsWhere((text) => labelStrength(text) !== undefined));
    for (const row of forms.size > 0 ? rowsWhere(length, (each) => forms.has(draft.raw.codes[each] as number)) : [])
      add(row, labelStrength(draft.raw.text(row)) ?? "none", draft.raw.text(row).trim());
  }
  const ends = [0, length - 1];
  for (const row of length > LONGEST_REPORT ? ends.filter(lacksText) : [...ends, ...rowsWhere(length, lacksText)]) {
    const [label = ""] = textsAt(row);
    add(row, label ? "none" : "unlabelled", label);
  }
  const candidates = [...found.values()].sort((a, b) => a.row - b.row);
  const hasSparseRecords = candidates.some(({ strength, standsApart }) => strength === "none" && standsApart);
  return candidates.map((each) => ({
    ...each,
    isUnlikeRecords: each.standsApart && !hasSparseRecords && each.strength !== "none",
  }));
}
