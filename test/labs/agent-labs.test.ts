// The labs in which the reader writes the agent: each check must accept right solutions and reject likely mistakes.
import { testLab } from "./lab-cells.js";

const STAGE_2 = "notebooks/02_native_tools.ipynb";

testLab(
  STAGE_2,
  "checkColumns",
  [["writes the list another way", "z.array(z.string()).min(1)", "z.string().array().nonempty()"]],
  [
    ["accepts an empty list", ".min(1)", "", "An empty list"],
    ["accepts any item", "z.array(z.string())", "z.array(z.any())", "A number for a name"],
    ["makes the list optional", ".min(1)", ".min(1).optional()", "No list"],
    ["adds an argument", ".min(1)", ".min(1), why: z.string().optional()", "JSON Schema"],
    ["rewords the description", "these things.", "these columns.", "rule 1"],
    ["needs an exact name", "nearest(name, columns)", "columns.find((each) => each === name)", '["sales"]'],
    ["checks only the first name", "names.map(", "names.slice(0, 1).map(", "rainfall"],
    ["repeats the name that was asked", "{found}.", "{name}.", '["sales"]'],
  ],
);

testLab(
  STAGE_2,
  "dispatch",
  [["checks asynchronously", "tool.parameters.safeParse(", "await tool.parameters.safeParseAsync("]],
  [
    ["passes on the unchecked arguments", "tool.run(args.data)", "tool.run(written)", "fills in"],
    ["runs a tool with invalid arguments", "if (!args.success)", "if (!args.success && !written)", "do not fit"],
    ["cannot read empty arguments", ' || "{}"', "", "No arguments"],
    [
      "reads broken JSON as no arguments",
      'return failed(call, "invalid_arguments", "The arguments are not valid JSON.");',
      "written = {};",
      "Broken",
    ],
    [
      "misses a rejection",
      "{ ...call, ...(await tool.run(args.data)) }",
      "tool.run(args.data).then((o) => ({ ...call, ...o }))",
      "rejected",
    ],
    ["drops a query's rows", "...(await tool.run(args.data))", "text: (await tool.run(args.data)).text", "with rows"],
    ["guesses a tool from its first letters", "name === call.tool", "name.startsWith(call.tool)", "unknown tool"],
    ["shows the exception's class", "(error as Error).message", "String(error)", "rejected"],
  ],
);

testLab(
  STAGE_2,
  "runAgent",
  [["counts its steps in a for loop", "while (true)", "for (let step = 0; step < maxSteps; step++)"]],
  [
    ["leaves out the model's own message", "messages.push(reply.message);", "", "after a failed call"],
    ["runs only the first call", "of requests)", "of requests.slice(0, 1))", "Two calls"],
    ["takes text beside a call for the answer", "requests.length === 0", "content || !requests.length", "Text beside"],
    ["goes on after an empty list of calls", "requests.length === 0", "!reply.message.tool_calls", "empty list"],
    ["gives null as an answer", 'answer: content ?? ""', "answer: content", "nothing in it"],
    ["ties a result to the wrong id", "tool_call_id: request.id", "tool_call_id: call.tool", "after a failed call"],
    ["forgets earlier steps", "steps.flatMap((step) => step.calls)", "calls", "Two calls"],
    ["takes a step too many", ">= maxSteps", "> maxSteps", "A limit of two"],
    ["ignores the limit that it is given", ">= maxSteps", ">= 4", "A limit of two"],
    ["never notices repeats", "if (isRepeating(steps))", "if (false)", "Two repeats"],
    ["forces a call", 'toolChoice: "auto"', 'toolChoice: "required"', "the choice"],
  ],
);

testLab(
  "notebooks/03_evaluation.ipynb",
  "evaluate",
  [["tests for undefined", "if (!grade)", "if (grade === undefined)"]],
  [
    ["shows the agent its gold", "solve(posed)", "solve(question)", "rule 2"],
    ["shows the agent its category", "answer, category, ...", "answer, ...", "rule 2"],
    ["gives the agent only the text", "solve(posed)", "solve({ question: posed.question })", "rule 2"],
    ["asks twice", "grader(run, question)", "grader(await solve(posed), question)", "each once"],
    ["grades every failure as an outage", "if (!grade) throw error;", "", "rule 5"],
    ["counts an outage as wrong", "noRun(question), grade", 'noRun(question), grade: "wrong"', "An outage"],
    ["drops a question that failed", "graded.push({ question, run: noRun(question), grade });", "", "An outage"],
  ],
);

testLab(
  "notebooks/extras/planning.ipynb",
  "runPlan",
  [["tests the length itself", "results.at(-1) ?? null", "plan.length === 0 ? null : results[plan.length - 1]"]],
  [
    ["replaces only the first reference", "step.replace(/#(\\d)/g", "step.replace(/#(\\d)/", "Two results"],
    ["stops at a zero", "result === null", "!result", "zero"],
    ["goes on after no result", "if (result === null) return null;", "", "no result"],
    ["lets a step use its own result", "Number(number) > at", "Number(number) > at + 1", "its own"],
    ["does not check the plan first", "if (plan.some(looksAhead)) return null;", "", "later result"],
  ],
);

testLab(
  "notebooks/extras/training.ipynb",
  "toExamples",
  [["copies with slice", "prompt: [...messages]", "prompt: messages.slice()"]],
  [
    ["shares one list of messages", "prompt: [...messages]", "prompt: messages", "rule 1"],
    ["teaches a mistake", "if (!calls.some(({ error }) => error)) ", "", "rule 2"],
    ["looks only at the first call", "calls.some(({ error }) => error)", "calls[0]?.error", "One of two"],
    [
      "hides a mistake from later prompts",
      "messages.push(message);",
      "if (calls[0]?.error) continue; messages.push(message);",
      "A call that failed",
    ],
    ["keeps a run that repeated itself", '!== "answered"', '=== "max_steps"', "kept repeating"],
  ],
);

testLab(
  "notebooks/03_evaluation.ipynb",
  "withoutCopies",
  [["joins the cells", "JSON.stringify(row)", 'row.join("|")']],
  [
    ["compares arrays by identity", "JSON.stringify(row)", "row", "three times"],
    ["compares only the first column", "JSON.stringify(row)", "row[0]", "first column"],
    ["acts on any repeat", ".size !== 1", ".size === rows.length", "Only some rows"],
    ["keeps the old text", "text: toText(result)", "text: output.text", "three times"],
    ["loses the notes", "...output.result, rows", "columns: output.result.columns, notes: [], rows", "three times"],
    ["expects rows from every tool", "if (!output.result) return output;", "", "only text"],
    ["loses the tool's name", "...tool,", "", "rule 3"],
  ],
);

const STAGE_4 = "notebooks/04_dirty_data_eval.ipynb";

testLab(
  STAGE_4,
  "asNumbers",
  [["uses parseFloat after its test", "Number(String(cell)", "parseFloat(String(cell)"]],
  [
    ["removes only the first comma", "replaceAll(", "replace(", "1,044,116.23"],
    ["reads a missing value as zero", "cell === null ? null : ", "cell === null ? 0 : ", "null]"],
    ["accepts commas anywhere", "(,\\d{3})+", "(,\\d+)+", "12,5"],
    ["refuses a minus sign", "^-?", "^", "-4,218.65"],
    ["converts if any cell is a number", "cells.every", "cells.some", "12,5"],
    ["ignores what follows a number", "?$/", "?/", "30 kg"],
  ],
);

testLab(
  STAGE_4,
  "keyOf",
  [["puts a space for each separator", '/g, "")', '/g, " ")']],
  [
    ["keeps only letters and digits", "(?<=[a-z])[ _-]+(?=[a-z])", "[^a-z0-9]", "Grade A-"],
    ["removes separators beside digits", "(?<=[a-z])[ _-]+(?=[a-z])", "(?<=\\w)[ _-]+(?=\\w)", "Unit 1-2"],
    ["removes only the first separator", "/g,", "/,", "Old Mill Lane"],
    ["does not trim", ".trim()", "", "mill_lane"],
    ["keeps only the first letters", "toLowerCase()", "toLowerCase().slice(0, 9)", "Mill Lane East"],
  ],
);
