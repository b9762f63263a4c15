import { seededRandom } from "../random.js";

export const WIND_COLUMNS = [
  "farm",
  "grid_zone",
  "terrain",
  "month",
  "net_energy_mwh",
  "upkeep_cost",
  "downtime_hours",
  "service_visits",
] as const;

/** One line of the file, each cell as it will be written. */
export type Line = Record<(typeof WIND_COLUMNS)[number], string>;

const FARMS = [
  { farm: "Crannock Ridge", zone: "Dunmarrow", terrain: "Upland", energy: 9_600, upkeep: 118_000, visits: 11 },
  { farm: "Hethermoor", zone: "Brenmoor", terrain: "Upland", energy: 7_300, upkeep: 104_000, visits: 9 },
  { farm: "Marrowsand", zone: "Dunmarrow", terrain: "Coastal", energy: 5_500, upkeep: 61_000, visits: 6 },
  { farm: "Pellow Edge", zone: "Corvane", terrain: "Upland", energy: 4_200, upkeep: 56_000, visits: 5 },
  { farm: "Skelmer Shoal", zone: "Averlow", terrain: "Offshore", energy: 21_500, upkeep: 452_000, visits: 19 },
  { farm: "Tarnwick Point", zone: "Corvane", terrain: "Coastal", energy: 8_400, upkeep: 109_000, visits: 8 },
  { farm: "Ulverby", zone: "Averlow", terrain: "Coastal", energy: 5_700, upkeep: 83_000, visits: 7 },
  { farm: "Varrow Bank", zone: "Brenmoor", terrain: "Offshore", energy: 24_000, upkeep: 468_000, visits: 22 },
];

/** Each month's wind beside a usual month's. */
const WIND = {
  January: 1.34,
  February: 1.25,
  March: 1.12,
  April: 0.93,
  May: 0.82,
  June: 0.69,
  July: 0.66,
  August: 0.74,
  September: 0.9,
  October: 1.08,
  November: 1.18,
  December: 1.29,
};

/** A year of an invented fleet of wind farms: one line for each farm and month. */
export function windFarms(): Line[] {
  const between = seededRandom(73_019_457);
  return FARMS.flatMap(({ farm, zone, terrain, energy, upkeep, visits }) =>
    Object.entries(WIND).map(([month, wind]) => {
      // Planned work goes in the calm months, when stopping a turbine loses least.
      const work = (1.4 - 0.4 * wind) * between(0.75, 1.25);
      return {
        farm,
        grid_zone: zone,
        terrain,
        month,
        net_energy_mwh: (energy * wind * between(0.86, 1.14)).toFixed(1),
        upkeep_cost: (upkeep * (0.5 + 0.5 * work) * between(0.95, 1.05)).toFixed(2),
        downtime_hours: ((12 + 1.5 * visits) * work * between(0.6, 1.4)).toFixed(1),
        service_visits: (visits * work).toFixed(0),
      };
    }),
  );
}
