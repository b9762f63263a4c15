export type Fields = Record<string, unknown>;

/** The value of a JSON text, or undefined when it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A server may send anything. Read as an object, anything else has no fields. */
export function fieldsOf(value: unknown): Fields {
  return isObject(value) ? value : {};
}

/** The objects in a list, or the one object that stands in place of a list. */
export function objectsOf(value: unknown): Fields[] {
  return (Array.isArray(value) ? value : [value]).filter(isObject);
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** Those of the named fields that hold something. */
export function pick(source: object, names: string[]): Fields {
  return Object.fromEntries(Object.entries(source).filter(([name, value]) => names.includes(name) && value != null));
}
