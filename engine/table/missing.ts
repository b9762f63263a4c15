const ALWAYS = String.raw`n/a|#n/a|#na|<na>|null|\(null\)|\\n|#(?:div/0!|value!|ref!|name\?|num!|null!)`;
/** A figure that is withheld or infinite, and the zeros that databases and spreadsheets write for no date. */
const STAND_IN = String.raw`\*+|[([][a-z]{1,2}[)\]]|suppressed|withheld|redacted|confidential|[-+]?(?:inf(?:inity)?|∞)|-?1\.#(?:inf|ind|qnan)|(?:0+[-/.]0+[-/.]0+|1900-01-00|0?0[/.]0?1[/.]1900|1/0/1900)(?:[ T][0:.]+Z?)?`;
const AMONG_FIGURES = String.raw`${STAND_IN}|na|nan|nat|n\.a\.?|n/[dk]|n\.d\.?|k\.a\.|#nv|#n/[db]|#[¡¿]?[\p{L}/0]+[!?]|#{3,}|err:5\d\d|none|nil|missing|unknown|undefined|not available|not applicable|no data|tb[acd]|'?\p{Sc}? *[-–—−]+ *\p{Sc}?|\.+|…|:|\?+`;

const MISSING_TEXT = new RegExp(`^(?:${ALWAYS})?$`, "iu");
const MISSING_FIGURE = new RegExp(`^(?:${ALWAYS}|${AMONG_FIGURES})?$`, "iu");
const ONLY_STAND_IN = new RegExp(`^(?:${STAND_IN})$`, "iu");

export const isStandIn = (cell: string): boolean => ONLY_STAND_IN.test(cell.trim());

/** Whether a cell of a text column is a missing value. NA (Namibia), None and Nan (a name) may be real values here. */
export function isMissingText(cell: string): boolean {
  return cell === "NaN" || MISSING_TEXT.test(cell.trim());
}

/** Whether a cell of a column of numbers, dates or booleans is a missing value. */
export function isMissingFigure(cell: string): boolean {
  return MISSING_FIGURE.test(cell.trim());
}
