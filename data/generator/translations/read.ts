import { splitCsv } from "../csv.js";

export interface Job {
  /** The year and month of the delivery date, as in "2025-03". */
  month: string;
  language: string;
  sector: string;
  service: string;
  priority: string;
  words: number;
  days: number;
  billed: number;
}

export function readJobs(csv: string): Job[] {
  return splitCsv(csv).map(({ cells }) => {
    const [, date = "", language = "", sector = "", service = "", priority = "", words, days, billed] = cells;
    return {
      month: date.slice(0, 7),
      language,
      sector,
      service,
      priority,
      words: Number(words),
      days: Number(days),
      billed: Number(billed),
    };
  });
}
