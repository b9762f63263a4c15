const ALWAYS = String.raw`n/a|#n/a|#na|<na>|null|\(null\)|\\n|#(?:div/0!|value!|ref!|name\?|num!|null!)`;
const AMONG_FIGURES = String.raw`na|nan|nat|n\.a\.?|n/d|n\.d\.?|k\.a\.|#nv|#n/[db]|#[¡¿]?[\p{L}/0]+[!?]|#{3,}|err:5\d\d|none|nil|missing|unknown|undefined|not available|not applicable|no data|tb[acd]|\p{Sc}? *[-–—−]+ *\p{Sc}?|\.+|…|:|\?+`;

const MISSING_TEXT = new RegExp(`^(?:${ALWAYS})?$`, "iu");
const MISSING_FIGURE = new RegExp(`^(?:${ALWAYS}|${AMONG_FIGURES})?$`, "iu");

/** Whether a cell of a text column is a missing value. NA (Namibia), None and Nan (a name) may be real values here. */
export function isMissingText(cell: string): boolean {
  return cell === "NaN" || MISSING_TEXT.test(cell.trim());
}

/** Whether a cell of a column of numbers, dates or booleans is a missing value. */
export function isMissingFigure(cell: string): boolean {
  return MISSING_FIGURE.test(cell.trim());
}
