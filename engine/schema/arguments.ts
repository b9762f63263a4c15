import type { z } from "zod";
import { startOf } from "../text.js";
import { allows, jsonSchema, jsonType, type Schema } from "./json-schema.js";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|[\d.]+(?:e[+-]?\d+)?/gi;

class LongNumberError extends Error {}

/** Reads a call's arguments, and fixes mistakes whose meaning is clear. Invalid JSON stays text, and fails validation. */
export function readArguments(text: string, parameters?: z.ZodType): unknown {
  try {
    return read(text, parameters ? jsonSchema(parameters) : {});
  } catch {
    return text;
  }
}

/** Tells a model what is wrong with its arguments. */
export function argumentProblems(args: unknown, parameters: z.ZodType, { issues }: z.ZodError): string {
  if (typeof args !== "string") {
    const list = issues.map(({ path, message }) => `${path.join(".") || "arguments"}: ${message.replace(/\.$/, "")}`);
    return `${list.join("; ")}. Correct this and call again.`;
  }
  return wouldBeRounded(args, parameters)
    ? "A number with so many digits would be rounded. Send an id as a string or, if the tool takes only a number, tell the user. Write a quantity with an exponent, as in 1.5e18."
    : `The arguments must be one JSON object, not: ${startOf(args, 200)}\nCorrect this and call again.`;
}

export function wouldBeRounded(text: string, parameters: z.ZodType): boolean {
  try {
    read(text, jsonSchema(parameters));
    return false;
  } catch (error) {
    return error instanceof LongNumberError;
  }
}

function read(text: string, schema: Schema): unknown {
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
  if (!schema.anyOf || schema.properties) return schema;
  const fits = schema.anyOf.filter((option) => allows(option, jsonType(value)) && hasTagsOf(value, option));
  return fits.length === 1 ? shapeFor(value, fits[0] as Schema) : {};
}

function hasTagsOf(value: unknown, { properties = {} }: Schema): boolean {
  return Object.entries(properties as Record<string, Schema>).every(
    ([key, field]) => !("const" in field) || (value as Record<string, unknown> | null)?.[key] === field.const,
  );
}

function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return text;
  }
  if (/\d{16}/.test(text) && text.match(STRING_OR_NUMBER)?.some(isLongNumber)) throw new LongNumberError();
  return value;
}

/** Too large for JavaScript to hold exactly. An exponent, or zeros after the first ten digits, marks a quantity and not an id. */
function isLongNumber(token: string): boolean {
  return Number(token) > Number.MAX_SAFE_INTEGER && !/e|^\d{1,10}[0.]*$/i.test(token);
}
