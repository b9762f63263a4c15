// The capstone's check must accept right cleaners and reject likely mistakes, wherever the reader lives.
import { expect, it, onTestFinished, vi } from "vitest";
import { capstone } from "../../notebooks/labs/capstone.js";
import { judge } from "../../notebooks/labs/check.js";
import { testLab } from "./lab-cells.js";

const DATE = "isoDate(row.date)";
const NOT_TOTAL = 'row.market !== "Total"';
const NO_READING = "row.temperature === -999";
const FILTERED = "frame.filter(";

testLab(
  "notebooks/extras/practice.ipynb",
  "cleanHoney",
  [
    ["reads dates as UTC", DATE, 'row.date && new Date(row.date + " UTC").toISOString().slice(0, 10)'],
    [
      "sorts the rows and adds a column",
      FILTERED,
      'frame.orderby("jars").derive({ checked: aq.escape(true) }).filter(',
    ],
  ],
  [
    ["reads local time and writes UTC", DATE, "row.date && new Date(row.date).toISOString().slice(0, 10)", "Tokyo"],
    ["reads UTC and writes local time", DATE, 'row.date && new Date(row.date).toLocaleDateString("sv")', "Los_Angeles"],
    ["leaves the dates", DATE, "row.date", "latest date"],
    ["makes Date objects", DATE, "new Date(row.date)", "holds a Date"],
    ["removes the rows with no date", NOT_TOTAL, "row.date !== null", "You kept 3 rows"],
    ["removes the rows with no temperature", NOT_TOTAL, "row.temperature !== null", "You kept 3 rows"],
    ["removes the days with no reading", NOT_TOTAL, `${NOT_TOTAL} && row.temperature !== -999`, "jars"],
    ["removes the last row, whatever it is", FILTERED, "frame.slice(0, -1).filter(", "You kept 3 rows"],
    ["keeps the total", NOT_TOTAL, "true", "4794"],
    ["reads -999 as zero", "? null :", "? 0 :", "average temperature"],
    ["takes every frost for a missing value", NO_READING, "row.temperature < 0", "lowest temperature"],
    ["takes zero for a missing value", NO_READING, `${NO_READING} || !row.temperature`, "0 should become 0"],
    ["loses the sign of a loss", "-amount", "amount", "lowest profit"],
    ["stops at a comma", "Number(text.replace(/[£,()]/g", "parseFloat(text.replace(/[£()]/g", "£4,100.00"],
    ["cuts a weight to whole kilograms", "Number.parseFloat", "Number.parseInt", "total weight"],
    [
      "returns no table",
      "return frame.filter(",
      "return frame.objects(); frame.filter(",
      "must return an Arquero table",
    ],
  ],
);

it.each(["Europe/Berlin", undefined])("leaves the time zone at %s, even when the cleaner throws", async (zone) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("TZ", zone);
  await judge(await capstone(), () => Promise.reject("broken"));
  expect(process.env.TZ).toBe(zone);
});
