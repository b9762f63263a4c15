// Stage 1's check must accept right solutions and reject likely mistakes.
import { testLab } from "./lab-cells.js";

const SAME = "name === written";
const NUMBERED = "months[Number(written) - 1]";

testLab(
  "notebooks/01_bare_loop.ipynb",
  "betterAggregate",
  [
    ["does not round", ".toFixed(2)", ""],
    ["trims values", "String(given).toLowerCase()", "String(given).trim().toLowerCase()"],
  ],
  [
    ["counts months from 0", NUMBERED, "months[Number(written)]", '"month":3'],
    ["takes 13 for January", NUMBERED, "months[(Number(written) - 1) % 12]", '"month":13'],
    ["rounds a month's number", NUMBERED, "months[parseInt(written) - 1]", '"month":2.5'],
    ["cuts what the model wrote to three letters", "?? written", "?? written.slice(0, 3)", "Junk"],
    ["takes three letters in any column", 'column === "month" && ', "", "Mil"],
    ["guesses from any first letters", SAME, "name.startsWith(written)", '"Ju"'],
    ["guesses from the last letters", SAME, "name.endsWith(written)", "Lane"],
    ["takes the first choice for an unknown value", "?? given;", "?? choices[0];", "Northeast"],
    ["has no error for no rows", "rows.numRows() === 0", "false", "rule 5"],
    ["gives 0 for no rows", 'throw new Error("No rows match that filter.")', "return 0", "rule 5"],
    ["computes a mean for a median", "op[operation]", 'op[operation === "median" ? "mean" : operation]', "30418.55"],
  ],
);
