import { splitCsv } from "../csv.js";

export interface Booking {
  /** The year and month of the swim's date, as in "2024-03". */
  month: string;
  pool: string;
  customer: string;
  activity: string;
  slot: string;
  swimmers: number;
  hours: number;
  charge: number;
}

export function readBookings(csv: string): Booking[] {
  return splitCsv(csv).map(({ cells }) => {
    const [, date = "", pool = "", customer = "", activity = "", slot = "", swimmers, hours, charge] = cells;
    return {
      month: date.slice(0, 7),
      pool,
      customer,
      activity,
      slot,
      swimmers: Number(swimmers),
      hours: Number(hours),
      charge: Number(charge),
    };
  });
}
