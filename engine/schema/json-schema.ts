import type { z } from "zod";
import { fullSchema } from "./plain-schema.js";

export type Schema = z.core.JSONSchema.JSONSchema;

/** Definitions that all refer to each other would otherwise be spelled out almost without end. */
const MOST_REFERENCES = 500;

const converted = new WeakMap<z.ZodType, Schema>();
const sent = new WeakMap<z.ZodType, Schema>();

/** What a zod schema accepts, as JSON Schema with its references inlined and every union spelled `anyOf`. */
export function jsonSchema(parameters: z.ZodType): Schema {
  if (!converted.has(parameters)) {
    const root = fullSchema(parameters);
    converted.set(parameters, inline(root, { root, references: 0 }, ["#"]));
  }
  return converted.get(parameters) as Schema;
}

/** A tool's parameters as a model is sent them. */
export function wireParameters(parameters: z.ZodType): Schema {
  if (!sent.has(parameters)) sent.set(parameters, wireSchema(jsonSchema(parameters)));
  return sent.get(parameters) as Schema;
}

function inline(node: unknown, source: { root: Schema; references: number }, open: string[]): Schema {
  const { $ref, oneOf, prefixItems, patternProperties, ...schema } = (
    typeof node === "object" ? { ...node } : {}
  ) as Schema;
  if ($ref) {
    const target = follow($ref, source.root);
    // A schema that contains itself is spelled out once. Below that only its type is given; all of it is still validated.
    if (open.includes($ref) || ++source.references > MOST_REFERENCES) return target?.type ? { type: target.type } : {};
    return inline({ ...target, ...schema }, source, [...open, $ref]);
  }
  const child = (inner: unknown): Schema => inline(inner, source, open);
  if (!Array.isArray(schema.required)) delete schema.required; // Early drafts wrote `required: true` on the field.
  const anyOf = schema.anyOf ?? oneOf;
  if (anyOf) schema.anyOf = anyOf.map(child);
  if (schema.allOf) schema.allOf = schema.allOf.map(child);
  if (prefixItems || Array.isArray(schema.items))
    schema.items = { anyOf: [prefixItems, schema.items].flat().filter(Boolean).map(child) };
  else if (schema.items) schema.items = child(schema.items);
  const mapValue = [...Object.values(patternProperties ?? {}), schema.additionalProperties].filter(Boolean).map(child);
  if (mapValue.length > 0) schema.additionalProperties = mapValue.length > 1 ? { anyOf: mapValue } : mapValue[0];
  if (patternProperties) schema.propertyNames ??= { pattern: Object.keys(patternProperties).join("|") };
  if (schema.propertyNames) schema.propertyNames = child(schema.propertyNames);
  if (schema.properties) schema.properties = mapValues(schema.properties, child);
  return schema;
}

/** Follows a reference such as `#/$defs/Address`. */
function follow(reference: string, root: Schema): Schema | undefined {
  const keys = reference
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return keys.reduce<Schema | undefined>((node, key) => node?.[key] as Schema | undefined, root);
}

/**
 * The plain subset that every provider takes. Some refuse bounds, patterns and defaults and others drop them
 * unseen, so they go into the description, where the model always reads them.
 */
function wireSchema(schema: Schema): Schema {
  const { type, anyOf, allOf, items, properties, additionalProperties, required = [] } = schema;
  const description = [schema.description, constraints(schema)].filter(Boolean).join(" ");
  const values = "const" in schema ? [schema.const ?? null] : schema.enum;
  const field = (inner: unknown, key: string): Schema => {
    const wire = wireSchema(inner as Schema);
    // Models often put null in a field they mean to leave out, and Groq rejects the whole reply unless null is allowed.
    return required.includes(key) ? wire : orNull(wire);
  };
  const isMap = additionalProperties && (!properties || Object.keys(additionalProperties).length > 0);
  return {
    ...(type && { type }),
    ...(description && { description }),
    ...(values && { enum: values }),
    ...(anyOf && { anyOf: anyOf.map(wireSchema) }),
    ...(allOf && { allOf: allOf.map(wireSchema) }),
    ...(items && { items: wireSchema(items as Schema) }),
    ...(properties && { properties: mapValues(properties, field) }),
    ...(properties && required.length > 0 && { required }),
    ...(isMap && { additionalProperties: wireSchema(additionalProperties as Schema) }),
  };
}

const CONSTRAINTS = {
  minimum: "min",
  exclusiveMinimum: "above",
  maximum: "max",
  exclusiveMaximum: "below",
  multipleOf: "multiple of",
  minLength: "min length",
  maxLength: "max length",
  minItems: "min items",
  maxItems: "max items",
};

function constraints(schema: Schema): string {
  const words = Object.entries(CONSTRAINTS)
    .filter(([key]) => schema[key] !== undefined && Math.abs(Number(schema[key])) !== Number.MAX_SAFE_INTEGER)
    .filter(([key]) => !(key === "minLength" && schema.minLength === 1)) // A model need not be told "not empty".
    .map(([key, word]) => `${word} ${schema[key]}`);
  // A standard format's name says more than its long pattern. zod's own, such as starts_with, say nothing alone.
  if (schema.format && !/_with$|^includes$/.test(schema.format)) words.push(schema.format);
  else if (schema.pattern) words.push(`matches ${schema.pattern}`);
  const keys = (schema.propertyNames ?? {}) as Schema;
  if (keys.enum || keys.pattern) words.push(`keys ${keys.enum?.join("|") ?? `match ${keys.pattern}`}`);
  if (schema.default !== undefined) words.push(`default ${JSON.stringify(schema.default)}`);
  return words.length > 0 ? `(${words.join(", ")})` : "";
}

function orNull(schema: Schema): Schema {
  if (allows(schema, "null")) return schema;
  if (schema.anyOf) return { ...schema, anyOf: [...schema.anyOf, { type: "null" }] };
  return {
    ...schema,
    ...(schema.type && { type: [schema.type, "null"].flat() as Schema["type"] }),
    ...(schema.enum && { enum: [...schema.enum, null] }),
  };
}

/** Whether some value of this JSON type could pass the schema. */
export function allows(schema: Schema, type: string): boolean {
  if (schema.anyOf) return schema.anyOf.some((option) => allows(option, type));
  if (schema.type) return [schema.type].flat().some((own) => (own === "integer" ? "number" : own) === type);
  return schema.enum?.some((value) => jsonType(value) === type) ?? true;
}

export function jsonType(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

function mapValues<T>(record: Record<string, T>, change: (value: T, key: string) => Schema): Record<string, Schema> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}
