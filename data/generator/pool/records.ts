import { pick, seededRandom, sortedDates } from "../random.js";

export const BOOKING_COLUMNS = [
  "booking_id",
  "swim_date",
  "pool",
  "customer_group",
  "activity",
  "slot",
  "swimmers",
  "hours_booked",
  "hire_charge",
] as const;

/** A typical booking of each kind. Bookings vary around it, so that totals and averages rarely tie. */
const ACTIVITIES = {
  Lessons: { swimmers: 18, hours: 1, hourlyRate: 48 },
  "Lane Training": { swimmers: 22, hours: 1.75, hourlyRate: 56 },
  "Aqua Fitness": { swimmers: 15, hours: 1, hourlyRate: 42 },
  "Water Polo": { swimmers: 16, hours: 1.5, hourlyRate: 74 },
  Lifesaving: { swimmers: 10, hours: 2.5, hourlyRate: 39 },
  Party: { swimmers: 28, hours: 1.5, hourlyRate: 95 },
  Gala: { swimmers: 70, hours: 3.5, hourlyRate: 120 },
};

/** A year of an invented town's public swimming pools: one line for each group booking. */
export function bookings(): Record<(typeof BOOKING_COLUMNS)[number], string>[] {
  const between = seededRandom(20_240_617);
  return sortedDates(between, 304, "2024-01-01", "2025-01-01").map((date, index) => {
    const activity = pick(between, {
      Lessons: 9,
      "Lane Training": 7,
      "Aqua Fitness": 5,
      "Water Polo": 3,
      Lifesaving: 3,
      Party: 4,
      Gala: 2,
    });
    const typical = ACTIVITIES[activity];
    // The pools are let by the quarter of an hour.
    const hours = Math.round(4 * typical.hours * between(0.7, 1.4)) / 4;
    return {
      booking_id: `B${2_401 + index}`,
      swim_date: date,
      pool: pick(between, { "Corn Street": 7, Fernhill: 6, "Kiln Park": 5, Northgate: 4, "Weir Meadow": 3 }),
      customer_group: pick(between, { School: 9, Club: 7, Charity: 4, Scouts: 3, College: 3, Company: 2 }),
      activity,
      slot: pick(between, { Morning: 5, Lunchtime: 2, Afternoon: 4, Evening: 6 }),
      swimmers: (typical.swimmers * between(0.6, 1.4)).toFixed(0),
      hours_booked: hours.toFixed(2),
      hire_charge: (typical.hourlyRate * hours * between(0.85, 1.15)).toFixed(2),
    };
  });
}
