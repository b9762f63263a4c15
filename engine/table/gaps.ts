const ALWAYS = String.raw`n/a|#n/a|#na|<na>|null|\(null\)|\\n|#(?:div/0!|value!|ref!|name\?|num!|null!)`;
const AMONG_FIGURES = String.raw`na|nan|nat|n\.a\.?|n/d|n\.d\.?|k\.a\.|#nv|#n/[db]|#[¡¿]?[\p{L}/0]+[!?]|#{3,}|err:5\d\d|none|nil|missing|unknown|undefined|not available|not applicable|no data|tb[acd]|\p{Sc}? *[-–—−]+ *\p{Sc}?|\.+|…|:|\?+`;

const TEXT_GAP = new RegExp(`^(?:${ALWAYS})?$`, "iu");
const FIGURE_GAP = new RegExp(`^(?:${ALWAYS}|${AMONG_FIGURES})?$`, "iu");

/** A gap among words. NA may be Namibia, None a real answer and Nan a name, so they are not gaps here. */
export function isTextGap(cell: string): boolean {
  return cell === "NaN" || TEXT_GAP.test(cell.trim());
}

/** A gap among numbers, dates or booleans. */
export function isFigureGap(cell: string): boolean {
  return FIGURE_GAP.test(cell.trim());
}
