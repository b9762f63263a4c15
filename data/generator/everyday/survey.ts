import { splitCsv } from "../csv.js";
import { pick, seededRandom, sortedDates } from "../random.js";

export const SURVEY_COLUMNS = [
  "respondent_id",
  "response_date",
  "department",
  "office",
  "work_mode",
  "satisfaction",
  "workload_rating",
  "would_recommend",
  "training_hours",
] as const;

/** An invented staff survey: one line for each respondent, with ratings from 1 to 5. */
export function survey(): Record<(typeof SURVEY_COLUMNS)[number], string>[] {
  const between = seededRandom(20_240_902);
  return sortedDates(between, 340, "2024-02-01", "2024-11-01").map((date, index) => {
    const satisfaction = pick(between, { 1: 1, 2: 2, 3: 5, 4: 7, 5: 4 });
    return {
      respondent_id: `R${String(index + 1).padStart(3, "0")}`,
      response_date: date,
      department: pick(between, {
        Engineering: 10,
        Support: 7,
        Operations: 5,
        Marketing: 4,
        Finance: 3,
        Design: 2,
        Legal: 2,
      }),
      office: pick(between, { Lisbon: 7, Toronto: 5, Nairobi: 4, Osaka: 3, Melbourne: 2 }),
      work_mode: pick(between, { Hybrid: 5, Remote: 3, Onsite: 2 }),
      satisfaction,
      workload_rating: pick(between, { 1: 2, 2: 4, 3: 6, 4: 4, 5: 2 }),
      would_recommend: between(0, 5.5) < Number(satisfaction) ? "Yes" : "No",
      training_hours: (Math.round(between(0, 80)) / 2).toFixed(1),
    };
  });
}

export interface Respondent {
  /** The year and month of the response's date, as in "2024-03". */
  month: string;
  department: string;
  office: string;
  mode: string;
  satisfaction: number;
  workload: number;
  recommends: boolean;
  hours: number;
}

export function readSurvey(csv: string): Respondent[] {
  return splitCsv(csv).map(({ cells }) => {
    const [, date = "", department = "", office = "", mode = "", satisfaction, workload, recommends, hours] = cells;
    return {
      month: date.slice(0, 7),
      department,
      office,
      mode,
      satisfaction: Number(satisfaction),
      workload: Number(workload),
      recommends: recommends === "Yes",
      hours: Number(hours),
    };
  });
}
