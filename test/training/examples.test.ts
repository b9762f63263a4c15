import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { stage4Analyst } from "../../index.js";
import { exampleFiles, readSections } from "../../training/examples.js";
import { faultOf, playSection, playToolSet, readToolSet } from "../../training/runs.js";
import { thresholdTable } from "../../training/thresholds.js";
import { folderWith } from "../eval/files.js";

const FILES = [...exampleFiles("training"), ...exampleFiles("validation")];

async function play(path) {
  const played = [];
  for (const section of await readSections(path)) played.push(...(await playSection(section, stage4Analyst)));
  return played;
}

function written(...lines) {
  const folder = folderWith({ "a.csv": "ship,cars\nSkua,4\nTern,7\nSkua,5\n", "a.tsv": lines.join("\n") });
  return play(join(folder, "a.tsv"));
}

test.each(FILES.map((path) => [basename(path), path]))(
  "the examples in %s do what they say",
  async (_, path) => {
    if (path.endsWith(".tsv")) return expect((await play(path)).flatMap((played) => faultOf(played) ?? [])).toEqual([]);
    const calls = (await playToolSet(readToolSet(path))).flatMap(({ run }) => run.steps.flatMap(({ calls }) => calls));
    expect(calls.filter(({ error }) => error)).toEqual([]);
  },
  30_000,
);

test("no validation file is trained on, and no example is on a scored table", () => {
  expect(exampleFiles("training").filter((path) => /validation/.test(basename(path)))).toEqual([]);
  const headers = (folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".csv"))
      .map((name) => readFileSync(join(folder, name), "utf8").split("\n")[0].trim().toLowerCase());
  expect(headers("training/examples").filter((header) => headers("data").includes(header))).toEqual([]);
});

test("a second call gets the first one's result, and a follow-up gets the conversation", async () => {
  const [first, second] = await written(
    "@",
    "two-step\tMost cars on the busiest ship?\tSELECT ship FROM data GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 1\tSELECT MAX(cars) FROM data WHERE ship = '{}'",
    "follow-up\tIs that over 6?\tSELECT MAX(cars) > 6 FROM data WHERE ship = 'Skua'",
  );
  expect([first.run.answer, second.run.answer]).toEqual(["Final answer: 5", "Final answer: no"]);
  expect(JSON.stringify(second.requests[0].messages)).toContain("busiest");
});

test("one question is answered, reworded or declined, as its section's table requires", async () => {
  const played = await written(
    "@\trename cars=vehicles",
    "synonym\tcars?\tSELECT SUM(^vehicles) FROM data",
    "@\tdrop cars",
    "absent\tcars?\tSELECT SUM(^cars) FROM data",
  );
  expect(played.map(({ run }) => run.answer)).toEqual(["Final answer: 16", "Final answer: cannot answer"]);
  expect(played.map(faultOf)).toEqual([undefined, undefined]);
});

test.each([
  "absent\tcars?\tSELECT SUM(^cars) FROM data",
  "figure\tfuel?\tSELECT SUM(fuel) FROM data",
  "figure\tPetrel?\tSELECT SUM(cars) FROM data WHERE ship = 'Petrel'",
  "repair\tcars?\t!SELECT MAX(cars) FROM data\tSELECT SUM(cars) FROM data",
  "quality\trepeats?\tcolumn_health: *",
])("the example %j is faulty", async (line) => {
  expect(faultOf((await written("@", line))[0])).toBeDefined();
});

test("a threshold turns right and wrong answers into declines", () => {
  const rows = [
    { answerable: true, grade: "correct", confidence: 0.9 },
    { answerable: true, grade: "correct", confidence: 0.15 },
    { answerable: false, grade: "wrong", confidence: 0.05 },
    { answerable: false, grade: "correct", declined: true, confidence: 0.9 },
  ];
  expect(thresholdTable(rows).slice(1, 4)).toEqual([
    [0, 2, 1, "0/2", "1/2"],
    [0.1, 2, 0, "0/2", "2/2"],
    [0.2, 1, 0, "1/2", "2/2"],
  ]);
});
