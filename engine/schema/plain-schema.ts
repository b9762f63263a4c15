// Plain JSON Schema as a tool's parameters. It is wrapped in a zod type, so the loop knows only one kind of schema.
import { type OutputUnit, Validator } from "@cfworker/json-schema";
import { z } from "zod";

/** A JSON Schema for an object, as plain data. */
export type JsonSchema = { type: string; [keyword: string]: unknown };

/** The errors of these keywords say only that there is another error inside. */
const CONTAINERS = /^(\$ref|allOf|if|(prefixI|i)tems|(additionalP|patternP|unevaluatedP|p)roperties)$/;

const originals = new WeakMap<z.ZodType, JsonSchema>();

/** zod's own `fromJSONSchema` refuses keywords that real servers use, such as `not` and `if`, so a validator checks the value. */
export function zodType<Value>(schema: z.ZodType<Value> | JsonSchema): z.ZodType<Value> {
  if (schema.safeParseAsync) return schema as z.ZodType<Value>;
  const validator = validatorOf(schema as JsonSchema);
  return checkedBy(schema as JsonSchema, (value) => validator.validate(value).errors);
}

/** For a schema whose owner checks the value again. If it cannot be applied here, any object passes. */
export function lenientType(schema: JsonSchema): z.ZodType {
  let validator: Validator | undefined;
  return checkedBy(schema, (value) => {
    try {
      validator ??= validatorOf(schema);
      return validator.validate(value).errors;
    } catch {
      return new Validator({ type: "object" }).validate(value).errors;
    }
  });
}

function checkedBy<Value>(schema: JsonSchema, errorsOf: (value: unknown) => OutputUnit[]): z.ZodType<Value> {
  const type = z.custom<Value>().superRefine((value, context) => {
    for (const { keyword, instanceLocation, error } of causes(errorsOf(value))) {
      const path = decodeURI(instanceLocation).split("/").slice(1);
      context.addIssue({ code: "custom", path, message: keyword === "false" ? "Not allowed" : error });
    }
  });
  originals.set(type, schema);
  return type;
}

function validatorOf(schema: JsonSchema): Validator {
  const copy = JSON.parse(JSON.stringify(schema), (key, value) => {
    if (key === "pattern" && typeof value === "string") return unicodePattern(value);
    if (key !== "patternProperties" || !value) return value;
    return Object.fromEntries(Object.entries(value).map(([pattern, field]) => [unicodePattern(pattern), field]));
  });
  return new Validator(copy, String(schema.$schema).includes("draft-04") ? "4" : "2020-12", false);
}

/** The validator's patterns are Unicode ones, which refuse what others allow: a needless escape, and the hyphen in `[\w-.]`. */
function unicodePattern(pattern: string): string {
  try {
    return new RegExp(pattern, "u") && pattern;
  } catch {
    return pattern.replace(/\\([dws])-|\\([ -/:-@[-`{-~])/gi, (_, group, mark) =>
      group ? `\\${group}\\x2d` : `\\x${mark.charCodeAt(0).toString(16)}`,
    );
  }
}

/** All that a zod type accepts, as JSON Schema. */
export function fullSchema(type: z.ZodType): z.core.JSONSchema.JSONSchema {
  return (originals.get(type) as z.core.JSONSchema.JSONSchema) ?? z.toJSONSchema(type, { io: "input" });
}

/** The validator also calls a known field "not allowed" when its value is wrong, which would mislead a model. */
function causes(errors: OutputUnit[]): OutputUnit[] {
  const specific = errors.filter(({ keyword }) => !CONTAINERS.test(keyword));
  const hasOther = (error: OutputUnit): boolean =>
    specific.some((other) => other !== error && `${other.instanceLocation}/`.startsWith(`${error.instanceLocation}/`));
  return specific.filter((error) => error.keyword !== "false" || !hasOther(error));
}
