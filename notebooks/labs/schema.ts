// Stage 2's first lab: the tool check_columns, and its schema.
import { z } from "zod";
import { type Table, tableFromRecords } from "../../dist/index.js";
import type { Tool } from "../support/types.js";
import type { Case, Lab } from "./check.js";
import { expecting, notWritten } from "./expect.js";

export type MakeTool = (table: Table) => Tool<{ names: string[] }>;

const FERRIES = [{ ship: "Petrel", ticket_sales: 310 }];
const PARKS = [{ park: "Elm", visitors: 4, staff: 2 }];

function accepts(name: string, args: unknown, isValid: boolean): Case<MakeTool> {
  const verdict = (success: boolean): string => (success ? "accepted" : "refused");
  return expecting(`${name}, ${JSON.stringify(args)} (rule 2)`, verdict(isValid), async (make) =>
    verdict(make(await tableFromRecords(FERRIES)).parameters.safeParse(args).success),
  );
}

function says(records: Record<string, string | number>[], names: string[], text: string): Case<MakeTool> {
  return expecting(`The result for ${JSON.stringify(names)} (rule 3)`, { text }, async (make) =>
    make(await tableFromRecords(records)).run({ names }),
  );
}

export const schemaLab: Lab<MakeTool> = {
  measure: "Parts of the tool that are right",
  starter: notWritten,
  cases: [
    expecting(
      "Its name and description (rule 1)",
      ["check_columns", "Check that the table records these things."],
      async (make) => {
        const { name, description } = make(await tableFromRecords(FERRIES));
        return [name, description];
      },
    ),
    expecting("The arguments that its JSON Schema lists (rule 2)", { names: "array" }, async (make) => {
      const { properties = {} } = z.toJSONSchema(make(await tableFromRecords(FERRIES)).parameters);
      return Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, Object(schema).type]));
    }),
    accepts("One name", { names: ["ship"] }, true),
    accepts("Two names", { names: ["ship", "crew"] }, true),
    accepts("An empty list", { names: [] }, false),
    accepts("A number for a name", { names: [4] }, false),
    accepts("No list", {}, false),
    says(FERRIES, ["sales"], "Use the column ticket_sales. Columns: ship, ticket_sales."),
    says(FERRIES, ["staff"], "No column is called staff. Columns: ship, ticket_sales."),
    says(
      PARKS,
      ["rainfall", "Staff"],
      "No column is called rainfall. Use the column staff. Columns: park, visitors, staff.",
    ),
  ],
};
