const MONTH =
  "(?<month>jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\\.?";
const DAY = "(?<day>\\d{1,2})(st|nd|rd|th)?";
const YEAR = "(?<year>[12]\\d{3})";
const TIME = "([T ]\\d{1,2}:\\d\\d(:\\d\\d(\\.\\d+)?)? ?([AP]M|Z|UTC|[+-]\\d\\d:?\\d\\d)?)?";

/** In the order pandas tries them: 03/04/2020 is in March, and the day comes first only when the month cannot. */
const LAYOUTS = [
  `${YEAR}([-/](?<month>\\d{1,2})([-/]${DAY})?)?`,
  `${YEAR}(?<month>\\d\\d)(?<day>\\d\\d)`,
  `(?<month>\\d{1,2})[-/.]${DAY}[-/.]${YEAR}`,
  `${DAY}[-/.](?<month>\\d{1,2})[-/.]${YEAR}`,
  `${MONTH} (${DAY},? )?${YEAR}`,
  `${DAY}[ -]${MONTH},?[ -]${YEAR}`,
].map((layout) => new RegExp(`^${layout}${TIME}$`, "i"));

/** The day that `pandas.to_datetime` reads in the usual spellings of a date, as yyyy-mm-dd. */
export function calendarDate(text: string): string | undefined {
  for (const layout of LAYOUTS) {
    const { year, month = "1", day = "1" } = layout.exec(text)?.groups ?? {};
    if (!year) continue;
    const named = "janfebmaraprmayjunjulaugsepoctnovdec".indexOf(month.slice(0, 3).toLowerCase());
    const monthIndex = named >= 0 ? named / 3 : Number(month) - 1;
    const date = new Date(Date.UTC(Number(year), monthIndex, Number(day)));
    if (date.getUTCMonth() === monthIndex) return date.toISOString().slice(0, 10);
  }
  return undefined;
}
