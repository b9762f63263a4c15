import { allows, jsonType, type Schema } from "./json-schema.js";

/** Reads a call's arguments, forgiving only what has one meaning. Text that is not JSON stays text. */
export function readArguments(text: string, schema: Schema): unknown {
  return tidy(text.trim() === "" ? {} : (parseJson(text) ?? {}), schema);
}

function tidy(given: unknown, schema: Schema): unknown {
  const value = decodedAgain(given, schema);
  const shape = shapeFor(value, schema);
  if (Array.isArray(value)) return value.map((item) => tidy(item, (shape.items ?? {}) as Schema));
  if (jsonType(value) !== "object") return value;

  const { properties = {}, required = [], additionalProperties } = shape;
  const entries = Object.entries(value as object).flatMap(([key, item]) => {
    const field = (Object.hasOwn(properties, key) ? properties[key] : additionalProperties || {}) as Schema;
    const tidied = tidy(item, field);
    const meansAbsent = tidied === null && !required.includes(key) && !allows(field, "null");
    return meansAbsent ? [] : [[key, tidied]];
  });
  return Object.fromEntries(entries);
}

/** Some servers encode JSON twice. Where text is a valid value, it is left as it is. */
function decodedAgain(value: unknown, schema: Schema): unknown {
  if (typeof value !== "string" || allows(schema, "string")) return value;
  const decoded = parseJson(value);
  return decoded === null || allows(schema, jsonType(decoded)) ? decoded : value;
}

/** The member of a union that a value is meant for, going by its type and its tag. */
function shapeFor(value: unknown, schema: Schema): Schema {
  if (!schema.anyOf) return schema;
  const fits = schema.anyOf.filter((option) => allows(option, jsonType(value)) && hasTagsOf(value, option));
  return fits.length === 1 ? shapeFor(value, fits[0] as Schema) : {};
}

function hasTagsOf(value: unknown, { properties = {} }: Schema): boolean {
  return Object.entries(properties as Record<string, Schema>).every(
    ([key, field]) => !("const" in field) || (value as Record<string, unknown> | null)?.[key] === field.const,
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
