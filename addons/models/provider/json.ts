export type Fields = Record<string, unknown>;

// lossless-json would keep the digits too, but it refuses a repeated key, which a model may write.
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;

/** The value of a JSON text, or undefined when it is not JSON. A number that would lose digits becomes a string. */
export function parseJson(text: string): unknown {
  try {
    const value = JSON.parse(text);
    return /\d{16}/.test(text) ? JSON.parse(text.replace(STRING_OR_NUMBER, quotedIfLong)) : value;
  } catch {
    return undefined;
  }
}

function quotedIfLong(token: string): string {
  return /^-?[\d.]+$/.test(token) && Math.abs(Number(token)) > Number.MAX_SAFE_INTEGER ? `"${token}"` : token;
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
