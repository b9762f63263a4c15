import { expect, test } from "vitest";
import { z } from "zod";
import { dispatch } from "../../lib/dispatch.js";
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
  [
    "a map keeps its values beside named fields",
    z.object({}).catchall(z.string()),
    { type: "object", properties: {}, additionalProperties: text },
  ],
  [
    "a map's keys are put in words",
    z.partialRecord(z.enum(["a", "b"]), z.string()),
    { type: "object", description: "(keys a|b)", additionalProperties: text },
  ],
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
  [{ parameters: { type: "string" } }, 'the type "object"'],
  [{ timeoutMs: 0 }, "timeoutMs"],
])("a tool that could not work is refused when it is defined (%#)", (parts, words) => {
  expect(() => toolOf("t", () => 1, parts)).toThrow(words);
});

const ORDER = Object.freeze({
  type: "object",
  properties: {
    stock: { type: "object", additionalProperties: { type: "integer" } },
    labels: { type: "object", patternProperties: { "^x-": text } },
    to: { $ref: "#/definitions/name" },
    from: { $ref: "#/properties/to" },
  },
  required: ["stock"],
  additionalProperties: false,
  dependentRequired: { from: ["to"] },
  definitions: { name: { ...text, maxLength: 3 } },
});

test("plain JSON Schema goes on the wire with its maps and references", () => {
  const name = { type: ["string", "null"], description: "(max length 3)" };
  expect(wire(ORDER).properties).toEqual({
    stock: ORDER.properties.stock,
    labels: { type: ["object", "null"], description: "(keys match ^x-)", additionalProperties: text },
    to: name,
    from: name,
  });
});

test.each([
  [{ stock: { pens: 2 }, to: null }, /^{"stock":{"pens":2}}$/],
  [{ stock: { pens: "two" }, to: "Anna" }, /^stock.pens: [^;]*"integer"; to: String is too long[^;]*$/],
  [{ stock: {}, colour: "red" }, /^colour: Not allowed/],
  [{ stock: {}, from: "Bo" }, /^arguments: .*"to"/],
  [{}, /^arguments: .*"stock"/],
])("plain JSON Schema validates %j", async (args, expected) => {
  const request = { id: "c", type: "function", function: { name: "t", arguments: JSON.stringify(args) } };
  const { result, error } = await dispatch(request, [toolOf("t", (given) => given, { parameters: ORDER })]);
  expect(result ?? error.message).toMatch(expected);
});

test("definitions that all refer to each other stay a bounded size", () => {
  const names = [..."abcdefghijklmn"];
  const node = {
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${name}` }])),
  };
  const $defs = Object.fromEntries(names.map((name) => [name, structuredClone(node)]));
  expect(JSON.stringify(wire({ ...node, $defs })).length).toBeLessThan(300_000);
});
