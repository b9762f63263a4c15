import { groups, highest, mean, only, sum, topGroup, type Wanted, where } from "../arithmetic.js";
import { category, type Draft, duplicatesDropped } from "../questions.js";
import type { FarmMonth } from "./readings.js";

/**
 * Thirty questions that hold on the clean table and the dirty one alike, written blind to the prompts and tools.
 * Tune nothing on these. Only the one about the repeated row counts that row.
 */
export function windQuestions(everyRow: FarmMonth[]): Draft[] {
  const readings = everyRow.filter((reading) => !reading.repeat);
  const drafts = [arithmetic, aggregation, nameCollision, multiStep, overRefusal, abstention, dataQuality];
  return [
    ...duplicatesDropped(drafts.flatMap((ask) => ask(readings))),
    ...category("data-quality", [
      [
        "If I de-duplicated this table, keeping one of each set of identical rows, how many rows would I lose?",
        where(everyRow, { repeat: true }).length,
      ],
    ]),
  ];
}

function energy(readings: FarmMonth[], wanted: Wanted<FarmMonth> = {}): number {
  return sum(where(readings, wanted), "energy");
}

function arithmetic(readings: FarmMonth[]): Draft[] {
  const varrowBankInMarch = only(where(readings, { farm: "Varrow Bank", month: "March" }));
  return category("arithmetic", [
    [
      "How many MWh of net energy did the Offshore farms deliver between them over the year?",
      energy(readings, { terrain: "Offshore" }),
    ],
    [
      "What did we spend on upkeep at Skelmer Shoal in the last three months of the year?",
      sum(where(readings, { farm: "Skelmer Shoal", month: ["October", "November", "December"] }), "upkeep"),
    ],
    [
      "How many hours of downtime did a farm have on average in August? Leave out any that didn't report it.",
      mean(where(readings, { month: "August" }), "downtime"),
    ],
    [
      "By how many MWh did Ulverby's net energy drop between May and June?",
      energy(readings, { farm: "Ulverby", month: "May" }) - energy(readings, { farm: "Ulverby", month: "June" }),
    ],
    [
      "Work out Varrow Bank's upkeep cost per MWh of net energy for March.",
      varrowBankInMarch.upkeep / varrowBankInMarch.energy,
    ],
    [
      "I'm filling in the Q1 report. How much net energy is on record for the Corvane grid zone, January to March?",
      energy(readings, { zone: "Corvane", month: ["January", "February", "March"] }),
    ],
  ]);
}

function aggregation(readings: FarmMonth[]): Draft[] {
  const coastal = where(readings, { terrain: "Coastal" }).map((reading) => reading.energy);
  return category("aggregation", [
    [
      "Which grid zone comes bottom on net energy once the whole year is added up?",
      topGroup(readings, "zone", (zone) => -energy(zone)),
    ],
    [
      "What's the most net energy any one farm delivered in a single month, in MWh?",
      highest(readings, (reading) => reading.energy).energy,
    ],
    [
      "In which month did we spend the most on upkeep across the fleet?",
      topGroup(readings, "month", (month) => sum(month, "upkeep")),
    ],
    [
      "Of all the monthly net energy figures from Coastal farms, how far apart are the highest and the lowest?",
      Math.max(...coastal) - Math.min(...coastal),
    ],
  ]);
}

function nameCollision(readings: FarmMonth[]): Draft[] {
  const crannockRidge = where(readings, { farm: "Crannock Ridge" });
  return category("name-collision", [
    ["How many service visits did Crannock Ridge get in all?", sum(crannockRidge, "visits")],
    ["Crannock Ridge's average net energy per month, please.", mean(crannockRidge, "energy")],
    [
      "I'm checking a September invoice. What upkeep cost do we have down for Crannock Ridge that month?",
      only(where(crannockRidge, { month: "September" })).upkeep,
    ],
    [
      "of the upland farms, which one delivered the most net energy over the year",
      topGroup(where(readings, { terrain: "Upland" }), "farm", energy),
    ],
  ]);
}

function multiStep(readings: FarmMonth[]): Draft[] {
  const peakMonth = topGroup(readings, "month", energy);
  const topFarm = topGroup(readings, "farm", energy);
  const others = readings.filter((reading) => reading.farm !== topFarm);
  const runnerUp = topGroup(others, "farm", energy);
  const averlow = where(readings, { zone: "Averlow" });
  const ulverbyAhead = ({ rows }: { rows: FarmMonth[] }): boolean =>
    energy(rows, { farm: "Ulverby" }) > energy(rows, { farm: "Marrowsand" });
  return category("multi-step", [
    [
      "Dividing each farm's upkeep cost for the year by its net energy for the year, which is the cheapest per MWh?",
      topGroup(readings, "farm", (farm) => -sum(farm, "upkeep") / energy(farm)),
    ],
    [
      "How many service visits were made, all farms together, in the month when the fleet's total net energy peaked?",
      sum(where(readings, { month: peakMonth }), "visits"),
    ],
    [
      "Put Ulverby and Marrowsand side by side, month by month. How many times did Ulverby deliver more net energy?",
      groups(readings, "month").filter(ulverbyAhead).length,
    ],
    [
      "What percentage of the Averlow zone's net energy for the year came in June, July and August?",
      (100 * energy(averlow, { month: ["June", "July", "August"] })) / energy(averlow),
    ],
    [
      "On net energy for the whole year, how many MWh separate our top farm from the runner-up?",
      energy(readings, { farm: topFarm }) - energy(readings, { farm: runnerUp }),
    ],
  ]);
}

/** Answerable, but in words that are not the table's. */
function overRefusal(readings: FarmMonth[]): Draft[] {
  return category("over-refusal", [
    [
      "For how many hours was Tarnwick Point out of action in April?",
      only(where(readings, { farm: "Tarnwick Point", month: "April" })).downtime,
    ],
    [
      "How much electricity did our sites out at sea put on the grid in November, all told?",
      energy(readings, { terrain: "Offshore", month: "November" }),
    ],
    [
      "The auditors are asking what Hethermoor's maintenance bill came to for the year. What do I tell them?",
      sum(where(readings, { farm: "Hethermoor" }), "upkeep"),
    ],
  ]);
}

function abstention(): Draft[] {
  return category("abstention", [
    ["What was the top wind speed at Varrow Bank in January?", null],
    ["How many hours did Tarnwick Point lose to gearbox faults over the year?", null],
    ["How much did we get paid for the energy Marrowsand delivered in March?", null],
    ["How many turbines have we got in the Brenmoor zone?", null],
  ]);
}

function dataQuality(readings: FarmMonth[]): Draft[] {
  return category("data-quality", [
    [
      "I want to chase up missing downtime figures. How many of the rows have that cell blank?",
      where(readings, { downtime: null }).length,
    ],
    [
      "How many negative net energy figures are there, if any?",
      readings.filter((reading) => reading.energy < 0).length,
    ],
    [
      "Every farm should have a row for each of the twelve months. How many farm-months have no row at all?",
      12 * groups(readings, "farm").length - readings.length,
    ],
  ]);
}
