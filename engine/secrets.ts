// The keys that this process knows of, so that they can be kept from models, saved runs and traces.
import { jsonText } from "./text.js";

/** A shorter value may be a placeholder or an ordinary word, and hiding that would damage a result. */
const SHORTEST_KEY = 12;
const SECRET_NAME = /(API_?KEY|SECRET|TOKEN|PASSWORD|PASSWD)(?![A-Z])/i;
const NAMES_A_PLACE = /_(FILE|PATH|DIR|URL|URI|ENDPOINT|NAME|ID)$/i;
const PASSWORD_IN_URL = /^[\w+]+:\/\/[^/:]*:([^/]+)@/;

/** Shared by every copy of this module: the command is a bundle, and the agent that it evaluates imports the package. */
const shared = globalThis as Record<symbol, Set<string> | undefined>;
const GIVEN = Symbol.for("plainloop.keys");

/** For keys that were given in code. Those in the environment are found without this. */
export function rememberKeys(keys: string[]): void {
  shared[GIVEN] ??= new Set();
  for (const key of keys) shared[GIVEN].add(key);
}

/** Replaces each known key, whether it is written plainly, in a URL or in JSON. */
export function hideKeys(text: string, keys = knownKeys()): string {
  return keys.reduce((rest, key) => rest.replaceAll(key, "[hidden]"), text);
}

/** The value itself or, if it holds a key, a copy as plain JSON without it. */
export function hideKeysInValue(value: unknown, keys = knownKeys()): unknown {
  if (keys.length === 0) return value;
  let hidden: string | undefined;
  try {
    const json = jsonText(value);
    hidden = hideKeys(json, keys);
    return hidden === json ? value : JSON.parse(hidden);
  } catch {
    return hidden ?? value; // A value that JSON cannot hold is never saved.
  }
}

/** Longest first, as one key may contain another. */
export function knownKeys(): string[] {
  const keys = [...(shared[GIVEN] ?? []), ...Object.entries(process.env).map(keyIn)];
  const spellings = keys
    .filter((key) => key.length >= SHORTEST_KEY)
    .flatMap((key) => [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1)]);
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

function keyIn([name, value = ""]: [string, string | undefined]): string {
  // SORT_KEY may well name a column, so under such a name only a value with a digit counts.
  const isSecret = SECRET_NAME.test(name) || (/(^|_)KEY(_|$)/i.test(name) && /\d/.test(value));
  return isSecret && !NAMES_A_PLACE.test(name) ? value.trim() : (PASSWORD_IN_URL.exec(value)?.[1] ?? "");
}
