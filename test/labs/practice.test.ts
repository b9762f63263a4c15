// Each practice lab's check must accept right solutions and reject likely mistakes. The capstone has its own file.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The edits quote source code that has template strings.
import { testLab } from "./lab-cells.js";

const NOTEBOOK = "notebooks/extras/practice.ipynb";
const YES_OR_NO = 'cell ? "yes" : "no"';

testLab(
  NOTEBOOK,
  "shortcut",
  [["counts rows and columns", "cells.length !== 1", "result.rows.length !== 1 || result.columns.length !== 1"]],
  [
    ["leaves true and false as they are", YES_OR_NO, "cell", '"Final answer: true"'],
    ["writes every boolean as no", YES_OR_NO, '"no"', 'should return "Final answer: yes"'],
    ["writes 0 and 1 as no and yes", 'typeof cell === "boolean"', "cell == true || cell == false", "Final answer: 0"],
    ["rounds figures", "${cell}`", '${typeof cell === "number" ? +cell.toFixed(2) : cell}`', "0.004"],
    ["ignores notes", " || result.notes.length > 0", "", "A note"],
    ["knows only one note", "notes.length > 0", 'notes.includes("no rows matched")', "A note about the data"],
    ["turns away 0 and false", "cells[0] === null", "!cells[0]", "Is any cost negative?"],
    ["answers with a missing value", " || cells[0] === null", "", "A missing value"],
    ["answers with no rows", "cells.length !== 1", "cells.length > 1", "no rows"],
    ["counts only rows", "cells.length !== 1", "result.rows.length !== 1", "Two columns"],
    ["leaves out the label", "`Final answer: ${cell}`", "String(cell)", "rule 1"],
  ],
);

const SCALED = "Number(`${digits}e${power}`)";
const BRACKETS = String.raw`/^\((.*)\)$/`;

testLab(
  NOTEBOOK,
  "matchesFigure",
  [["multiplies, and then removes the error", SCALED, "Number((digits * 10 ** power).toPrecision(15))"]],
  [
    ["multiplies", SCALED, "digits * 10 ** power", "8.2 million"],
    ["needs no closing bracket", BRACKETS, String.raw`/^\(([^)]*)\)?$/`, "(250.5 (the gold is -250.5)"],
    ["ignores a closing bracket", "%)?$/", String.raw`%)?\)?$/`, "250.5) (the gold is 250.5)"],
    ["forgets that the figure is rounded", "decimals - power", "decimals", "1.04 million"],
    ["drops the minus sign", 'replace("−", "-")', 'replace("−", "")', "−6,525.99"],
    ["reads brackets as positive", '"-$1"', '"$1"', "(250.5)"],
    ["reads only the start of the line", "%)?$/", "%)?/", "730k or 636k"],
    ["reads only lower case", ".toLowerCase()", "", "$5.2M"],
  ],
);

testLab(
  NOTEBOOK,
  "review",
  [["writes its line in bold", '"Final answer: cannot answer"', '"**Final answer:** cannot answer"']],
  [
    ["declines everything", "last.rows.length === 0 || pickedOne", "true", "should keep"],
    ["reads the first result", "results.at(-1)", "results[0]", "No rows at first"],
    ["reads each step's first call", "calls.flatMap", "calls.slice(0, 1).flatMap", "Two queries in one step"],
    ["declines a result with labels", "last.columns.length === 1 && ", "", "rows that have labels"],
    ["declines one repeated value", "choices > 1", "last.rows.length > 1", "repeats one value"],
    ["compares only the ends", "choices > 1", "last.rows[0]?.[0] !== last.rows.at(-1)?.[0]", "mostly agree"],
    ["declines a whole list", " && isSingleValue", "", "given as table"],
    ["looks for table anywhere", 'written !== "table"', '!run.answer.includes("table")', "sentence about the table"],
    ["declines a reply with no final line", "finalLine(run.answer)", 'finalLine(run.answer) ?? ""', "no final line"],
    ["misses an empty result", "last.rows.length === 0 || ", "", "Westgate"],
    ["takes a note for no rows", "last.rows.length === 0", "last.notes.length > 0", "A count of 0"],
  ],
);

const ADVICE = '${column} IN (${values.join(", ")})';
const joinedBy = (word: string): string => `\${values.map((value) => column + " = " + value).join(" ${word} ")}`;

testLab(
  NOTEBOOK,
  "impossibleFilter",
  [
    ["suggests OR", ADVICE, joinedBy("OR")],
    ["quotes the mistake, and then corrects it", ADVICE, `not ${joinedBy("AND")} but ${ADVICE.replace(" IN ", " in")}`],
  ],
  [
    ["suggests the same AND", ADVICE, joinedBy("AND"), "rule 2"],
    ["prints its input", ADVICE, "${JSON.stringify(conditions)}", "rule 2"],
    ["suggests NOT IN", " IN (", " NOT IN (", "rule 2"],
    ["suggests nothing", ADVICE, "another filter", "rule 2"],
    ["leaves text unquoted", "quoteValue(c.values[0])", "c.values[0]", "rule 2"],
    ["keeps only two values", "values.join", "values.slice(0, 2).join", "('May', 'June', 'July')"],
    ["takes OR for AND", " && c.conjunction === conjunction", "", "rule 3"],
    ["compares different columns", "c.column === column && ", "", "rule 3"],
    ["counts every operator", 'operator === "=" && ', "", "rule 3"],
    ["counts a negated condition", " && !negated", "", "WHERE NOT (month"],
    ["knows only months", "c.column === column", 'c.column === "month"', "rule 1"],
    ["objects to the same value twice", "values.length > 1", "together.length > 1", "rule 3"],
  ],
);
