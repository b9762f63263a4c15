import { splitCsv } from "../csv.js";

export interface Visit {
  /** The year and month of the visit's date, as in "2025-03". */
  month: string;
  clinic: string;
  species: string;
  treatment: string;
  payment: string;
  minutes: number;
  fee: number;
  supplies: number;
}

export function readVisits(csv: string): Visit[] {
  return splitCsv(csv).map(({ cells }) => {
    const [, date = "", clinic = "", species = "", treatment = "", payment = "", minutes, fee, supplies] = cells;
    return {
      month: date.slice(0, 7),
      clinic,
      species,
      treatment,
      payment,
      minutes: Number(minutes),
      fee: Number(fee),
      supplies: Number(supplies),
    };
  });
}
