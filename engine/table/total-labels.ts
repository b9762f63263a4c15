/**
 * How strongly a cell says that its row sums up others:
 * `certain` "Grand total", `bare` "Total", `worded` "Total North" (or "Total Wine"), `hint` "Average" or "All shops".
 */
export type LabelStrength = "certain" | "bare" | "worded" | "hint";

const CERTAIN =
  "grand[ -]?totals?|sub[ -]?tota(?:ls?|al|le)|sous[ -]?total|total g[eé]n[eé]ral|total geral|totale complessivo|" +
  "zwischensumme|teilsumme|gesamtsumme|gesamtergebnis|eindtotaal|delsumma|delsum|välisumma|mezisoučet|részösszeg|" +
  "ara toplam|genel toplam|промежуточный итог|общий итог|小计|小計|总计|總計|総計|소계";
const BARE =
  "totals?|totales?|totaux|totais|gesamtbetrag|ukupno|spolu|tổng cộng|tổng|รวม|итог|" +
  "totaal|totalt|sum|summe|summa|suma|soma|somme|gesamt|insgesamt|ergebnis|razem|ogółem|celkem|összesen|" +
  'yhteensä|i alt|toplam|jumlah|итого|всего|разом|σύνολο|合计|合計|합계|कुल|المجموع|الإجمالي|סה"כ|σ|∑';
const WORDED = `${BARE}|${CERTAIN}`;
const EVERYTHING = "all|overall|combined|ytd|full year";
const AVERAGE = "average|avg|mean|durchschnitt|mittelwert|moyenne|promedio";
const STATISTIC = `${AVERAGE}|median|min|max|minimum|maximum|count`;

const alone = (words: string): RegExp => new RegExp(`^[^\\p{L}\\d]*(?:${words})[^\\p{L}\\d]*$`, "iu");
const leadingOrTrailing = (words: string): RegExp =>
  new RegExp(`^[^\\p{L}\\d]*(?:${words})(?![\\p{L}\\d])|(?<![\\p{L}\\d])(?:${words})[^\\p{L}\\d]*$`, "iu");

const PATTERNS: [LabelStrength, RegExp][] = [
  ["certain", alone(CERTAIN)],
  ["bare", alone(BARE)],
  ["worded", leadingOrTrailing(WORDED)],
  // Chinese and Japanese put no space between a group's name and the word.
  ["worded", /[小合总總総][计計]$/],
  ["hint", alone(STATISTIC)],
  ["hint", leadingOrTrailing(EVERYTHING)],
];
/** This one quick test rules out most cells, so that the slower patterns above seldom run. */
const ANY = new RegExp(`${WORDED}|${EVERYTHING}|${STATISTIC}`, "i");
const AVERAGE_ALONE = alone(AVERAGE);

export const saysTotal = (cell: string): boolean => ["bare", "certain"].includes(labelStrength(cell) ?? "");
export const isAverage = (label: string): boolean => AVERAGE_ALONE.test(label);

export function labelStrength(cell: string): LabelStrength | undefined {
  if (cell.length > 60 || !ANY.test(cell)) return undefined;
  return PATTERNS.find(([, pattern]) => pattern.test(cell))?.[0];
}
