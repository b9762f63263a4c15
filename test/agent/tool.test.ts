import { expect, test } from "vitest";
import { z } from "zod";
import { toolSchema } from "../../lib/tool.js";
import { toolOf } from "./helpers.js";

const wire = (parameters) => toolSchema(toolOf("t", () => 1, { parameters })).function.parameters;
const text = { type: "string" };

test("a tool without parameters has no required list", () => {
  expect(wire(z.object({}))).toStrictEqual({ type: "object", properties: {} });
});

test("an object is left open, and lists only what is required", () => {
  expect(wire(z.strictObject({ a: z.string(), b: z.string().optional() }))).toStrictEqual({
    type: "object",
    properties: { a: text, b: { type: ["string", "null"] } },
    required: ["a"],
  });
});

test.each([
  ["an integer has no huge bounds", z.number().int(), { type: "integer" }],
  ["an email has no pattern", z.email(), { ...text, description: "(email)" }],
  ["a pattern is put in words", z.string().regex(/^A\d$/), { ...text, description: "(matches ^A\\d$)" }],
  [
    "bounds join the description",
    z.number().positive().max(9).describe("Size"),
    { type: "number", description: "Size (above 0, max 9)" },
  ],
  ["a long length is no grammar rule", z.string().min(1).max(5000), { ...text, description: "(max length 5000)" }],
  ["a default is optional", z.number().default(5), { type: ["number", "null"], description: "(default 5)" }],
  ["an optional enum takes null", z.enum(["a"]).optional(), { type: ["string", "null"], enum: ["a", null] }],
  ["null is not listed twice", z.number().int().nullish(), { anyOf: [{ type: "integer" }, { type: "null" }] }],
  ["a literal is an enum", z.literal("a"), { ...text, enum: ["a"] }],
  ["a transform shows its input", z.string().transform(Number), text],
  ["a record has no propertyNames", z.record(z.string(), z.string()), { type: "object", additionalProperties: text }],
  ["a named schema is inlined", z.string().meta({ id: "Name" }), text],
  [
    "a tagged union is anyOf",
    z.discriminatedUnion("k", [z.object({ k: z.literal("a") })]),
    { anyOf: [{ type: "object", properties: { k: { ...text, enum: ["a"] } }, required: ["k"] }] },
  ],
])("%s", (_name, field, expected) => {
  expect(wire(z.object({ field })).properties.field).toStrictEqual(expected);
});

test("fields named like keywords are kept", () => {
  const properties = { const: z.string(), $schema: z.string(), pattern: z.string() };
  expect(wire(z.object(properties)).properties).toEqual({ const: text, $schema: text, pattern: text });
});

test("a schema that contains itself has no reference", () => {
  const node = z.object({ children: z.array(z.lazy(() => node)) });
  expect(wire(node).properties.children).toEqual({ type: "array", items: { type: "object" } });
  expect(JSON.stringify(wire(z.object({ tree: node })))).not.toContain("$");
});

test.each([
  [{ name: "two words" }, "its name must be"],
  [{ parameters: z.string() }, "must be a z.object()"],
  [{ parameters: z.object({ when: z.date() }) }, "can only send JSON"],
  [{ timeoutMs: 0 }, "timeoutMs"],
])("a tool that could not work is refused when it is defined (%#)", (parts, words) => {
  expect(() => toolOf("t", () => 1, parts)).toThrow(words);
});
