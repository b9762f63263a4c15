// Prints the examples whose calls do not do what their kind says: npx tsx training/check.ts FILE.tsv...

import { stage4Analyst } from "../lib/analyst.js";
import { readSections } from "./examples.js";
import { faultOf, playSection } from "./runs.js";

for (const path of process.argv.slice(2)) {
  for (const section of await readSections(path)) {
    for (const played of await playSection(section, stage4Analyst)) {
      const fault = faultOf(played);
      if (fault) console.log(`${section.name}: ${played.example.question}\n  ${fault}`);
    }
  }
}
