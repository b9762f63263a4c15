import type { TypedColumn } from "./reading.js";
import { CodedStore, codeBy, recode } from "./stores.js";
import type { Cell } from "./types.js";

/** A way of dividing the rows by time. Code 0 is a row with no period. */
export interface Periods {
  columns: string[];
  unit: string;
  store: CodedStore;
}

const MOST_PERIODS = 400;
const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?`;
const MONTH_NUMBER = "(?:0?[1-9]|1[0-2])";
const YEAR = String.raw`(?:fy ?)?(?:1[89]|20)\d\d`;
const withYear = (part: string): RegExp =>
  new RegExp(`^(?:${YEAR}[-/ ]?)?(?:${part})(?:[-/ ']+(?:${YEAR}|\\d\\d))?$`, "i");

const BY_VALUE: [string, RegExp][] = [
  ["year", new RegExp(`^${YEAR}$`, "i")],
  ["month", withYear(MONTH)],
  ["month", new RegExp(`^(?:${YEAR}[-/m]${MONTH_NUMBER}|${MONTH_NUMBER}[-/]${YEAR})$`, "i")],
  ["quarter", withYear("q[1-4]")],
  ["week", withYear(String.raw`(?:w|wk|week) ?\d\d?`)],
];
/** Small numbers, and months in other languages, are periods only if the header says so. */
const BY_NAME =
  /^(?:\w+[ _])?(year|quarter|month|week|period)(?:[ _](?:no|number))?$|^(?:monat|mois|mes|mês|mese|maand)$/i;

/** Whether a label could be a season that spans two years, such as 2010-11. */
function isSeason(label: string): boolean {
  const [, first, second] = /^(?:1[89]|20)(\d\d)[-/–](?:\d\d)?(\d\d)$/.exec(label) ?? [];
  return (Number(first) + 1) % 100 === Number(second);
}

/** Every way in which the table's columns divide it by time. */
export function findPeriods(readings: readonly TypedColumn[], distinct: readonly number[]): Periods[] {
  const found = readings.flatMap((reading, index) => periodsOf(reading, distinct[index] ?? 0) ?? []);
  const year = found.find(({ unit }) => unit === "year");
  if (!year || year.store.dictionary.length <= 2) return found;
  // If the table also has a column of years, January of each year is a separate period.
  const isPartOfYear = ({ unit, store }: Periods): boolean =>
    unit !== "year" && !/\d{4}/.test(String(store.dictionary[1]));
  return found.map((periods) => (isPartOfYear(periods) ? withinYears(periods, year) : periods));
}

function periodsOf({ name, type, store, ambiguity }: TypedColumn, distinct: number): Periods | undefined {
  if (ambiguity || type === "boolean") return undefined;
  if (type === "date" && store instanceof CodedStore) return datePeriods(name, store);
  if (distinct === 0 || distinct > MOST_PERIODS) return undefined;

  const named = BY_NAME.exec(name);
  const unitOf = (labels: readonly Cell[]): string | undefined =>
    (labels.every((label) => label === null || isSeason(String(label))) ? "season" : undefined) ??
    BY_VALUE.find(([, pattern]) => labels.every((label) => label === null || pattern.test(String(label))))?.[0] ??
    (named ? (named[1]?.toLowerCase() ?? "month") : undefined);
  if (!unitOf([store.at(0)])) return undefined;
  const coded = store instanceof CodedStore ? store : codeBy(store.length, (row) => store.at(row));
  const unit = unitOf(coded.dictionary);
  return unit ? { columns: [name], unit, store: coded } : undefined;
}

/** Dates count as months, unless they are a few days or weeks. */
function datePeriods(name: string, store: CodedStore): Periods {
  const everyForm = new Int32Array(store.dictionary.length).fill(1);
  const month = (form: number): Cell => store.dictionary[form]?.toString().slice(0, 7) ?? null;
  const byMonth = recode(store.codes.slice(), everyForm, month);
  const [dates, months] = [store.dictionary.length - 1, byMonth.dictionary.length - 1];
  if (dates > months && dates <= 60) return { columns: [name], unit: "date", store };
  return { columns: [name], unit: "month", store: byMonth };
}

function withinYears({ columns, unit, store }: Periods, year: Periods): Periods {
  const label = (row: number): Cell =>
    store.at(row) === null || year.store.at(row) === null ? null : `${store.at(row)}/${year.store.at(row)}`;
  return { columns: [...columns, ...year.columns], unit, store: codeBy(store.length, label) };
}
