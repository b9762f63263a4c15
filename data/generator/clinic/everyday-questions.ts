import { where } from "../arithmetic.js";
import { averages, counts, shares, top, totals } from "../everyday/tables.js";
import { category, type Draft } from "../questions.js";
import type { Visit } from "./read.js";

/** Twenty-four everyday questions, written by a model blind to the prompts and tools. Tune nothing on these. */
export function everydayVisitQuestions(visits: Visit[]): Draft[] {
  return [breakdowns, byMonth, topLists, comparisons, sharesByGroup].flatMap((ask) => ask(visits));
}

function breakdowns(visits: Visit[]): Draft[] {
  return category("breakdown", [
    ["fee totals for every clinic", totals(visits, "clinic", "fee")],
    [
      "I'm redoing the appointment slots. On average, how many minutes does each treatment take?",
      averages(visits, "treatment", "minutes"),
    ],
    ["Could you tally up the visits for each kind of animal we see?", counts(visits, "species")],
    [
      "Looking at Maltings, what have we spent in all on supplies for each treatment?",
      totals(where(visits, { clinic: "Maltings" }), "treatment", "supplies"),
    ],
    ["What does the average bill come to under each payment method?", averages(visits, "payment", "fee")],
    ["I need a count of cat visits, clinic by clinic.", counts(where(visits, { species: "Cat" }), "clinic")],
  ]);
}

function byMonth(visits: Visit[]): Draft[] {
  const firstHalf = where(visits, { month: ["2025-01", "2025-02", "2025-03", "2025-04", "2025-05", "2025-06"] });

  return category("by-month", [
    ["Our accountant wants the total fees for every month of the year.", totals(visits, "month", "fee")],
    ["dog visits, monthly count", counts(where(visits, { species: "Dog" }), "month")],
    [
      "For the first half of 2025, what did our spending on supplies add up to in each month?",
      totals(firstHalf, "month", "supplies"),
    ],
    [
      "Take me through the year a month at a time, with the average length of a visit in minutes.",
      averages(visits, "month", "minutes"),
    ],
  ]);
}

function topLists(visits: Visit[]): Draft[] {
  return category("top-list", [
    [
      "Our three biggest treatments by total fees: names and amounts, from the largest down.",
      top(3, totals(visits, "treatment", "fee")),
    ],
    [
      "Which animals come in most often? Just the top four species and their number of visits.",
      top(4, counts(visits, "species")),
    ],
    [
      "I'm looking for our 3 weakest months for fee income. Start with the worst and put the total next to each.",
      top(3, totals(visits, "month", "fee"), "lowest"),
    ],
    [
      "2 clinics with the highest average fee per visit, highest first, averages included",
      top(2, averages(visits, "clinic", "fee")),
    ],
    [
      "For dogs, which 4 treatments took up the most minutes in total? Give the minutes too, most to least.",
      top(4, totals(where(visits, { species: "Dog" }), "treatment", "minutes")),
    ],
  ]);
}

function comparisons(visits: Visit[]): Draft[] {
  return category("comparison", [
    [
      "Is the average fee any different for cats than for dogs? Show me both figures.",
      averages(where(visits, { species: ["Cat", "Dog"] }), "species", "fee"),
    ],
    [
      "visit count, Ashgrove vs Heron Bridge vs Westcombe",
      counts(where(visits, { clinic: ["Ashgrove", "Heron Bridge", "Westcombe"] }), "clinic"),
    ],
    [
      "What did supplies cost us in total for dental, and what did they cost for surgery?",
      totals(where(visits, { treatment: ["Dental", "Surgery"] }), "treatment", "supplies"),
    ],
    [
      "We ran adverts in October, so let me see that month's total fees alongside September's.",
      totals(where(visits, { month: ["2025-09", "2025-10"] }), "month", "fee"),
    ],
    [
      "How many minutes does a checkup last on average at Otter Vale, and how many at Maltings?",
      averages(where(visits, { treatment: "Checkup", clinic: ["Otter Vale", "Maltings"] }), "clinic", "minutes"),
    ],
  ]);
}

function sharesByGroup(visits: Visit[]): Draft[] {
  return category("share", [
    ["How do people pay? I'd like the percentage of visits for each method.", shares(counts(visits, "payment"))],
    ["% of total fee income by clinic", shares(totals(visits, "clinic", "fee"))],
    [
      "Out of everything we spent on supplies, what percentage went on each treatment?",
      shares(totals(visits, "treatment", "supplies")),
    ],
    [
      "At Heron Bridge, what's the mix of species, as percentages of that clinic's visits?",
      shares(counts(where(visits, { clinic: "Heron Bridge" }), "species")),
    ],
  ]);
}
