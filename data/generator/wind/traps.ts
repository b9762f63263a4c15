import type { Traps } from "../traps.js";
import type { Line } from "./farms.js";

/** A farm that stands still all month draws power from the grid, so its net energy is below zero. */
const STOOD_STILL = {
  net_energy_mwh: "-63.8",
  upkeep_cost: "141870.25",
  downtime_hours: "720.0",
  service_visits: "16",
};

export const WIND_TRAPS: Traps<Line> = {
  absent: { farm: "Pellow Edge", month: ["January", "February"] },
  overwritten: [
    [{ farm: "Ulverby", month: "June" }, STOOD_STILL],
    [{ farm: "Hethermoor", month: ["March", "August"] }, { downtime_hours: "" }],
    [{ farm: "Marrowsand", month: "November" }, { downtime_hours: "" }],
    [{ farm: "Crannock Ridge", month: ["February", "July", "October"] }, { farm: "crannock ridge" }],
    [{ farm: "Crannock Ridge", month: ["May", "September", "December"] }, { farm: "Crannock_Ridge" }],
  ],
  separated: "net_energy_mwh",
  duplicated: { farm: "Skelmer Shoal", month: "October" },
};
