import { where } from "../arithmetic.js";
import { category, type Draft } from "../questions.js";
import type { Respondent } from "./survey.js";
import { averages, counts, shares, top, totals } from "./tables.js";

/** Sixteen everyday questions on a survey. They are held out: tune no prompt or tool on them. */
export function surveyQuestions(people: Respondent[]): Draft[] {
  const remote = where(people, { mode: "Remote" });

  return [
    ...category("breakdown", [
      ["What's the average satisfaction in each department?", averages(people, "department", "satisfaction")],
      ["How many people responded from each office?", counts(people, "office")],
      ["Total training hours by work mode", totals(people, "mode", "hours")],
      ["Among remote workers, what is the average workload rating per office?", averages(remote, "office", "workload")],
      [
        "Count the people who would recommend us, by department.",
        counts(where(people, { recommends: true }), "department"),
      ],
    ]),
    ...category("by-month", [
      ["How many responses came in per month?", counts(people, "month")],
      ["Show the average satisfaction month by month.", averages(people, "month", "satisfaction")],
      ["How many responses did we receive in June?", where(people, { month: "2024-06" }).length],
    ]),
    ...category("top-list", [
      [
        "Which three departments have the highest average satisfaction, and what are their scores?",
        top(3, averages(people, "department", "satisfaction")),
      ],
      ["Give me the top 2 offices by total training hours, with the hours.", top(2, totals(people, "office", "hours"))],
      ["List the 4 departments with the most respondents and how many each had.", top(4, counts(people, "department"))],
    ]),
    ...category("comparison", [
      [
        "Compare average satisfaction between Remote and Onsite staff.",
        averages(where(people, { mode: ["Remote", "Onsite"] }), "mode", "satisfaction"),
      ],
      [
        "Show the average training hours for Engineering, Marketing and Finance next to each other.",
        averages(where(people, { department: ["Engineering", "Marketing", "Finance"] }), "department", "hours"),
      ],
      [
        "Lisbon versus Toronto: how many respondents does each have?",
        counts(where(people, { office: ["Lisbon", "Toronto"] }), "office"),
      ],
    ]),
    ...category("share", [
      ["What percentage of respondents are in each work mode?", shares(counts(people, "mode"))],
      [
        "Show each department's share of all training hours, in percent.",
        shares(totals(people, "department", "hours")),
      ],
    ]),
  ];
}
