import { z } from "zod";

export type Schema = z.core.JSONSchema.JSONSchema;

const converted = new WeakMap<z.ZodType, Schema>();

/** What a zod schema accepts, as JSON Schema with its references inlined and every union spelled `anyOf`. */
export function jsonSchema(parameters: z.ZodType): Schema {
  let schema = converted.get(parameters);
  if (!schema) {
    const root = z.toJSONSchema(parameters, { io: "input" });
    schema = inline(root, root, ["#"]);
    converted.set(parameters, schema);
  }
  return schema;
}

function inline(node: unknown, root: Schema, open: string[]): Schema {
  const { $ref, oneOf, prefixItems, ...schema } = (typeof node === "object" ? node : {}) as Schema;
  if ($ref) {
    const target = $ref === "#" ? root : root.$defs?.[$ref.replace("#/$defs/", "")];
    // A schema that contains itself is spelled out once. Below that only its type is given; zod still checks it all.
    if (open.includes($ref)) return target?.type ? { type: target.type } : {};
    return inline({ ...target, ...schema }, root, [...open, $ref]);
  }
  const child = (inner: unknown): Schema => inline(inner, root, open);
  const anyOf = schema.anyOf ?? oneOf;
  if (anyOf) schema.anyOf = anyOf.map(child);
  if (schema.allOf) schema.allOf = schema.allOf.map(child);
  if (prefixItems) schema.items = { anyOf: [...prefixItems, schema.items].filter(Boolean).map(child) };
  else if (schema.items) schema.items = child(schema.items);
  if (schema.additionalProperties) schema.additionalProperties = child(schema.additionalProperties);
  if (schema.properties) schema.properties = mapValues(schema.properties, child);
  return schema;
}

/**
 * The plain subset that every provider takes. Some refuse bounds, patterns and defaults and others drop them
 * unseen, so they go into the description, where the model always reads them.
 */
export function wireSchema(schema: Schema): Schema {
  const { type, anyOf, allOf, items, properties, additionalProperties, required = [] } = schema;
  const description = [schema.description, constraints(schema)].filter(Boolean).join(" ");
  const values = "const" in schema ? [schema.const ?? null] : schema.enum;
  const field = (inner: unknown, key: string): Schema => {
    const wire = wireSchema(inner as Schema);
    // Models often put null in a field they mean to leave out, and Groq rejects the whole reply unless null is allowed.
    return required.includes(key) ? wire : orNull(wire);
  };
  return {
    ...(type && { type }),
    ...(description && { description }),
    ...(values && { enum: values }),
    ...(anyOf && { anyOf: anyOf.map(wireSchema) }),
    ...(allOf && { allOf: allOf.map(wireSchema) }),
    ...(items && { items: wireSchema(items as Schema) }),
    ...(properties && { properties: mapValues(properties, field) }),
    ...(properties && required.length > 0 && { required }),
    ...(!properties && additionalProperties && { additionalProperties: wireSchema(additionalProperties as Schema) }),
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
    .filter(([key]) => !(key === "minLength" && schema.minLength === 1)) // "Not empty" goes without saying.
    .map(([key, word]) => `${word} ${schema[key]}`);
  // A standard format's name says more than its long pattern. zod's own, such as starts_with, say nothing alone.
  if (schema.format && !/_with$|^includes$/.test(schema.format)) words.push(schema.format);
  else if (schema.pattern) words.push(`matches ${schema.pattern}`);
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
