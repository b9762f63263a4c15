import { InputError } from "../../../engine/errors.js";
import { parseJson } from "./json.js";

/** A shorter key may be a placeholder such as "anything": in a model's answer, that is a word and not a leak. */
const SHORTEST_REAL_KEY = 12;
const SECRET_PARAMETER = /key|token|secret|sig|auth|pass|code/i;

/** An address taken apart, so that only the part with no secret in it is handed on or shown. */
export interface Credentials {
  baseURL: string;
  query: URLSearchParams;
  authorization?: string;
  secrets: string[];
}

export function readCredentials(address: string, apiKey?: string): Credentials {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new InputError("bad_base_url", "The base URL must be a web address, such as http://127.0.0.1:8080/v1.");
  }
  // `fetch` would refuse such a key too, but with the key in its message.
  if (apiKey && /[^ -~]/.test(apiKey)) {
    throw new InputError("bad_key", "The API key holds a line break or another character that no key has.");
  }
  const [user = "", password = ""] = [url.username, url.password].map(decode);
  const login = user || password ? Buffer.from(`${user}:${password}`).toString("base64") : undefined;
  if (apiKey && login) {
    throw new InputError("bad_base_url", "Give either an API key or a user and password in the base URL, not both.");
  }
  const inQuery = [...url.searchParams].filter(([name]) => SECRET_PARAMETER.test(name)).map(([, value]) => value);
  const secrets = [apiKey, login, password || user, ...inQuery].filter((secret): secret is string => Boolean(secret));
  return {
    baseURL: url.origin + url.pathname.replace(/(\/chat\/completions)?\/*$/, ""),
    query: url.searchParams,
    authorization: apiKey ? `Bearer ${apiKey}` : login && `Basic ${login}`,
    secrets: secrets.flatMap((secret) => [secret, encodeURIComponent(secret)]),
  };
}

/** For a message that a person will read. */
export function hideSecrets(text: string, secrets: string[]): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text);
}

export function realKeys(secrets: string[]): string[] {
  return secrets.filter((secret) => secret.length >= SHORTEST_REAL_KEY);
}

/** For a server's whole reply. Its strings are decoded first, as JSON has several ways to spell a key. */
export function hideSecretsInBody(body: string, secrets: string[]): string {
  const keys = realKeys(secrets);
  if (keys.length === 0) return body;
  const json = parseJson(body);
  if (json === undefined) return hideSecrets(body, keys);
  return JSON.stringify(json, (_, value) => (typeof value === "string" ? hideSecrets(value, keys) : value));
}

/** Undoes percent-encoding, and leaves a stray % as it was typed. */
function decode(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll("%", ""), "hex").toString());
}
