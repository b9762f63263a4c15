import { where } from "../arithmetic.js";
import { averages, counts, shares, top, totals } from "../everyday/tables.js";
import { category, type Draft } from "../questions.js";
import type { Booking } from "./read.js";

/** Twenty-four everyday questions, written by a model blind to the prompts and tools. Tune nothing on these. */
export function everydayBookingQuestions(bookings: Booking[]): Draft[] {
  return [breakdowns, byMonth, topLists, comparisons, sharesByGroup].flatMap((ask) => ask(bookings));
}

function breakdowns(bookings: Booking[]): Draft[] {
  return category("breakdown", [
    ["How much hire income did each of our pools bring in over the year?", totals(bookings, "pool", "charge")],
    ["no. of bookings per slot", counts(bookings, "slot")],
    [
      "The lifeguard rota needs a rethink. Can I get the average number of swimmers on a booking, split by activity?",
      averages(bookings, "activity", "swimmers"),
    ],
    [
      "Add up the hours that schools booked and list them against each pool.",
      totals(where(bookings, { customer: "School" }), "pool", "hours"),
    ],
    ["Per kind of customer, what do we charge for a booking on average?", averages(bookings, "customer", "charge")],
    [
      "What goes on in the evening slot? List the activities with how many bookings each one had.",
      counts(where(bookings, { slot: "Evening" }), "activity"),
    ],
  ]);
}

function byMonth(bookings: Booking[]): Draft[] {
  const fromJuly = where(bookings, { month: ["2024-07", "2024-08", "2024-09", "2024-10", "2024-11", "2024-12"] });

  return category("by-month", [
    ["monthly swimmer totals for 2024 pls", totals(bookings, "month", "swimmers")],
    [
      "A councillor has asked how busy Corn Street is. How many bookings did it have in each month?",
      counts(where(bookings, { pool: "Corn Street" }), "month"),
    ],
    ["From July onwards, what were the total hire charges per month?", totals(fromJuly, "month", "charge")],
    [
      "Does the average charge for a booking move with the seasons? A figure for each month would help.",
      averages(bookings, "month", "charge"),
    ],
  ]);
}

function topLists(bookings: Booking[]): Draft[] {
  return category("top-list", [
    [
      "Rank the activities on total hire charges and keep the best four, showing what each earned.",
      top(4, totals(bookings, "activity", "charge")),
    ],
    [
      "Who books with us the most? I want the leading 3 customer groups in order, and how many bookings they each made.",
      top(3, counts(bookings, "customer")),
    ],
    [
      "We have to close for retiling at some point. Which four months had the fewest hours booked in total, and how many hours were they? Quietest at the top.",
      top(4, totals(bookings, "month", "hours"), "lowest"),
    ],
    [
      "top three venues by total swimmers at lessons, with the headcounts",
      top(3, totals(where(bookings, { activity: "Lessons" }), "pool", "swimmers")),
    ],
    [
      "What are the two longest-running activities going by average hours per booking, and what does each average?",
      top(2, averages(bookings, "activity", "hours")),
    ],
  ]);
}

function comparisons(bookings: Booking[]): Draft[] {
  return category("comparison", [
    [
      "Fernhill reckon they take more money than Kiln Park. What are the total hire charges for the two of them?",
      totals(where(bookings, { pool: ["Fernhill", "Kiln Park"] }), "pool", "charge"),
    ],
    [
      "mornings against evenings: avg swimmers per booking for each",
      averages(where(bookings, { slot: ["Morning", "Evening"] }), "slot", "swimmers"),
    ],
    [
      "How do schools, clubs and charities stack up when you total each one's booked hours?",
      totals(where(bookings, { customer: ["School", "Club", "Charity"] }), "customer", "hours"),
    ],
    [
      "Did bookings go up or down between March and April? I need the number for each of the two months.",
      counts(where(bookings, { month: ["2024-03", "2024-04"] }), "month"),
    ],
    [
      "Just at Northgate, set the average charge for lessons against the average charge for lane training.",
      averages(where(bookings, { pool: "Northgate", activity: ["Lessons", "Lane Training"] }), "activity", "charge"),
    ],
  ]);
}

function sharesByGroup(bookings: Booking[]): Draft[] {
  return category("share", [
    [
      "For a pie chart in the annual report, I need each customer group's percentage of our hire income.",
      shares(totals(bookings, "customer", "charge")),
    ],
    ["Split all the hours booked between the activities, as a % each.", shares(totals(bookings, "activity", "hours"))],
    ["What proportion of our bookings does each pool get? Percentages are fine.", shares(counts(bookings, "pool"))],
    [
      "When do the clubs swim? Taking club bookings only, tell me what per cent of them fall in each slot.",
      shares(counts(where(bookings, { customer: "Club" }), "slot")),
    ],
  ]);
}
