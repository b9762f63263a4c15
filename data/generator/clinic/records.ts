import { pick, seededRandom, sortedDates } from "../random.js";

export const VISIT_COLUMNS = [
  "visit_id",
  "visit_date",
  "clinic",
  "species",
  "treatment",
  "payment_method",
  "duration_minutes",
  "fee",
  "supplies_cost",
] as const;

/** A typical visit of each kind. Visits vary around it, so that totals and averages rarely tie. */
const TREATMENTS = {
  Checkup: { minutes: 20, fee: 46, supplies: 4 },
  Vaccination: { minutes: 15, fee: 62, supplies: 21 },
  Dental: { minutes: 55, fee: 235, supplies: 38 },
  Surgery: { minutes: 95, fee: 520, supplies: 135 },
  Imaging: { minutes: 40, fee: 185, supplies: 24 },
  "Blood Test": { minutes: 18, fee: 98, supplies: 33 },
  "Wound Care": { minutes: 30, fee: 84, supplies: 17 },
};

/** A year of an invented chain of veterinary clinics: one line for each visit. */
export function visits(): Record<(typeof VISIT_COLUMNS)[number], string>[] {
  const between = seededRandom(20_251_004);
  return sortedDates(between, 300, "2025-01-01", "2026-01-01").map((date, index) => {
    const treatment = pick(between, {
      Checkup: 9,
      Vaccination: 8,
      Dental: 4,
      Surgery: 3,
      Imaging: 3,
      "Blood Test": 4,
      "Wound Care": 3,
    });
    const typical = TREATMENTS[treatment];
    const effort = between(0.7, 1.4);
    return {
      visit_id: `V${7_001 + index}`,
      visit_date: date,
      clinic: pick(between, { Ashgrove: 7, "Heron Bridge": 6, Maltings: 5, "Otter Vale": 4, Westcombe: 3 }),
      species: pick(between, { Dog: 12, Cat: 9, Rabbit: 4, "Guinea Pig": 3, Parrot: 2, Ferret: 1 }),
      treatment,
      payment_method: pick(between, { Card: 6, Insurance: 3, "Care Plan": 2, Cash: 1 }),
      duration_minutes: (typical.minutes * effort).toFixed(0),
      fee: (typical.fee * effort * between(0.9, 1.1)).toFixed(2),
      supplies_cost: (typical.supplies * between(0.6, 1.4)).toFixed(2),
    };
  });
}
