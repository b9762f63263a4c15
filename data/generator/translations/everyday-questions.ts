import { where } from "../arithmetic.js";
import { averages, counts, shares, top, totals } from "../everyday/tables.js";
import { category, type Draft } from "../questions.js";
import type { Job } from "./read.js";

/** Twenty-four everyday questions, written by a model blind to the prompts and tools. Tune nothing on these. */
export function everydayJobQuestions(jobs: Job[]): Draft[] {
  return [breakdowns, byMonth, topLists, comparisons, sharesByGroup].flatMap((ask) => ask(jobs));
}

function breakdowns(jobs: Job[]): Draft[] {
  return category("breakdown", [
    ["Language by language, how many words did we get through altogether?", totals(jobs, "language", "words")],
    [
      "Clients keep ringing to ask when they'll get their files back. How many days does each service take us on average?",
      averages(jobs, "service", "days"),
    ],
    ["revenue by industry, whole year", totals(jobs, "sector", "billed")],
    [
      "I'd like to see where the urgent work is coming from, so a job count for every sector, urgent ones only.",
      counts(where(jobs, { priority: "Urgent" }), "sector"),
    ],
    [
      "When it's a legal client, what does the mean invoice come to at each priority level?",
      averages(where(jobs, { sector: "Legal" }), "priority", "billed"),
    ],
    ["Hi, new here! Could you show me the services we offer and how many times we did each?", counts(jobs, "service")],
  ]);
}

function byMonth(jobs: Job[]): Draft[] {
  const firstHalf = jobs.filter((job) => job.month <= "2025-06");

  return category("by-month", [
    [
      "The accountant is in on Thursday and wants to see what we invoiced, month by month.",
      totals(jobs, "month", "billed"),
    ],
    ["jobs delivered per month, first half of 2025 only", counts(firstHalf, "month")],
    [
      "I have a feeling we got slower as the year went on. Take me through average turnaround for every month.",
      averages(jobs, "month", "days"),
    ],
    [
      "How many words of standard-priority work went out each month?",
      totals(where(jobs, { priority: "Standard" }), "month", "words"),
    ],
  ]);
}

function topLists(jobs: Job[]): Draft[] {
  return category("top-list", [
    ["5 biggest languages by total billings, biggest first, incl. amounts", top(5, totals(jobs, "language", "billed"))],
    [
      "Which three sectors send us the longest documents on average? Put them in order with the average word count next to each.",
      top(3, averages(jobs, "sector", "words")),
    ],
    [
      "We may stop offering a couple of things. Starting from the very bottom, name the two services we billed least for overall and what each came to.",
      top(2, totals(jobs, "service", "billed"), "lowest"),
    ],
    [
      "Give me a league table of our three peak months for words delivered, totals included.",
      top(3, totals(jobs, "month", "words")),
    ],
    [
      "I'm recruiting freelance subtitlers. Which 3 languages had the most subtitling jobs, and how many apiece?",
      top(3, counts(where(jobs, { service: "Subtitling" }), "language")),
    ],
  ]);
}

function comparisons(jobs: Job[]): Draft[] {
  return category("comparison", [
    [
      "People pay extra for express, but is it really any quicker than standard? Show the average days taken for both.",
      averages(where(jobs, { priority: ["Express", "Standard"] }), "priority", "days"),
    ],
    [
      "French v German v Spanish - how many jobs each",
      counts(where(jobs, { language: ["French", "German", "Spanish"] }), "language"),
    ],
    [
      "Could you put October's total billing next to November's?",
      totals(where(jobs, { month: ["2025-10", "2025-11"] }), "month", "billed"),
    ],
    [
      "For our German work, how many words in all came from medical clients, and how many from finance ones?",
      totals(where(jobs, { language: "German", sector: ["Medical", "Finance"] }), "sector", "words"),
    ],
    [
      "Settle an office argument: is the average subtitling job worth more to us than the average transcription job? Both amounts, please.",
      averages(where(jobs, { service: ["Subtitling", "Transcription"] }), "service", "billed"),
    ],
  ]);
}

function sharesByGroup(jobs: Job[]): Draft[] {
  return category("share", [
    ["priority mix as % of all jobs", shares(counts(jobs, "priority"))],
    [
      "The bank worries that we lean too hard on one industry. Out of everything we billed, what percentage came from each sector?",
      shares(totals(jobs, "sector", "billed")),
    ],
    [
      "If the year's total word count is 100%, how much of it does each service account for?",
      shares(totals(jobs, "service", "words")),
    ],
    [
      "How is the money we invoiced medical clients divided among the languages, in percentage terms?",
      shares(totals(where(jobs, { sector: "Medical" }), "language", "billed")),
    ],
  ]);
}
