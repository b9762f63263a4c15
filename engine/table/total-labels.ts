/**
 * How strongly a cell says that its row sums up others:
 * `certain` "Grand total", `bare` "Total", `worded` "Total North" (or "Total Wine"), `statistic` "Average".
 */
export type Claim = "certain" | "bare" | "worded" | "statistic";

const CERTAIN =
  "grand[ -]?totals?|sub[ -]?tota(?:ls?|al|le)|sous[ -]?total|total g[eé]n[eé]ral|total geral|totale complessivo|" +
  "zwischensumme|teilsumme|gesamtsumme|gesamtergebnis|eindtotaal|delsumma|delsum|välisumma|mezisoučet|részösszeg|" +
  "ara toplam|genel toplam|промежуточный итог|общий итог|小计|小計|总计|總計|総計|소계";
const BARE =
  "totals?|totales?|totaux|totais|gesamtbetrag|ukupno|spolu|tổng cộng|tổng|รวม|итог|" +
  "totaal|totalt|sum|summe|summa|suma|soma|somme|gesamt|insgesamt|ergebnis|razem|ogółem|celkem|összesen|" +
  'yhteensä|i alt|toplam|jumlah|итого|всего|разом|σύνολο|合计|合計|합계|कुल|المجموع|الإجمالي|סה"כ|σ|∑';
const WORDED = `${BARE}|${CERTAIN}|all|overall|combined|ytd|full year`;
const STATISTIC = "average|avg|mean|median|min|max|minimum|maximum|count|durchschnitt|mittelwert|moyenne|promedio";

const alone = (words: string): RegExp => new RegExp(`^[^\\p{L}\\d]*(?:${words})[^\\p{L}\\d]*$`, "iu");
const leadingOrTrailing = (words: string): RegExp =>
  new RegExp(`^[^\\p{L}\\d]*(?:${words})(?![\\p{L}\\d])|(?<![\\p{L}\\d])(?:${words})[^\\p{L}\\d]*$`, "iu");

/** Chinese and Japanese put no space between a group's name and the word. */
const UNSPACED = /[小合总總総][计計]$/;
const TOTAL_WORD = leadingOrTrailing(`${BARE}|${CERTAIN}`);

const PATTERNS: [Claim, RegExp][] = [
  ["certain", alone(CERTAIN)],
  ["bare", alone(BARE)],
  ["statistic", alone(STATISTIC)],
  ["worded", leadingOrTrailing(WORDED)],
  ["worded", UNSPACED],
];
/** One quick test spares a million ids those above. */
const ANY = new RegExp(`${WORDED}|${STATISTIC}`, "i");

export function totalClaim(cell: string): Claim | undefined {
  if (cell.length > 60 || !ANY.test(cell)) return undefined;
  return PATTERNS.find(([, pattern]) => pattern.test(cell))?.[0];
}

/** Whether a label has a word for a total, and not only a hint such as "All". */
export function saysTotal(label: string): boolean {
  return TOTAL_WORD.test(label) || UNSPACED.test(label);
}
