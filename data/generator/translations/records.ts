import { pick, seededRandom, sortedDates } from "../random.js";

export const JOB_COLUMNS = [
  "job_id",
  "delivery_date",
  "language",
  "client_sector",
  "service",
  "priority",
  "word_count",
  "turnaround_days",
  "amount_billed",
] as const;

/** A typical job of each kind. Jobs vary around it, so that totals and averages rarely tie. */
const SERVICES = {
  Translation: { words: 4_200, wordsPerDay: 700, wordRate: 0.14 },
  Proofreading: { words: 6_500, wordsPerDay: 1_900, wordRate: 0.04 },
  Subtitling: { words: 2_600, wordsPerDay: 550, wordRate: 0.17 },
  Localisation: { words: 7_800, wordsPerDay: 650, wordRate: 0.16 },
  Transcription: { words: 5_100, wordsPerDay: 1_300, wordRate: 0.06 },
};

/** What each priority multiplies the time and the price by. */
const PRIORITIES = {
  Standard: { time: 1, price: 1 },
  Express: { time: 0.6, price: 1.25 },
  Urgent: { time: 0.35, price: 1.6 },
};

/** A year of an invented translation agency: one line for each job delivered. */
export function jobs(): Record<(typeof JOB_COLUMNS)[number], string>[] {
  const between = seededRandom(20_250_930);
  return sortedDates(between, 308, "2025-01-01", "2026-01-01").map((date, index) => {
    const service = pick(between, {
      Translation: 9,
      Proofreading: 5,
      Subtitling: 4,
      Localisation: 3,
      Transcription: 3,
    });
    const priority = pick(between, { Standard: 6, Express: 3, Urgent: 2 });
    const typical = SERVICES[service];
    const { time, price } = PRIORITIES[priority];
    const words = Math.round(typical.words * between(0.3, 1.7));
    return {
      job_id: `J${5_101 + index}`,
      delivery_date: date,
      language: pick(between, { German: 8, French: 7, Spanish: 6, Polish: 4, Japanese: 4, Arabic: 3, Dutch: 3 }),
      client_sector: pick(between, { Legal: 7, Medical: 6, Finance: 5, Engineering: 4, Media: 4, Government: 3 }),
      service,
      priority,
      word_count: String(words),
      turnaround_days: String(Math.ceil((words / typical.wordsPerDay) * time * between(0.8, 1.4))),
      amount_billed: (words * typical.wordRate * price * between(0.9, 1.1)).toFixed(2),
    };
  });
}
