import { plainName, plainNumber, splitCsv } from "../csv.js";

export interface FarmMonth {
  farm: string;
  zone: string;
  terrain: string;
  month: string;
  energy: number;
  upkeep: number;
  downtime: number | null;
  visits: number;
  /** Whether the whole line repeats an earlier one. */
  repeat: boolean;
}

/** Reads a wind-farms file back. */
export function readReadings(csv: string): FarmMonth[] {
  return splitCsv(csv).map(({ cells, repeat }) => {
    const [farm = "", zone = "", terrain = "", month = "", energy = "", upkeep, downtime, visits] = cells;
    return {
      farm: plainName(farm),
      zone,
      terrain,
      month,
      energy: plainNumber(energy),
      upkeep: Number(upkeep),
      downtime: downtime ? Number(downtime) : null,
      visits: Number(visits),
      repeat,
    };
  });
}
