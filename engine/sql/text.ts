import { checkTextLength } from "./limits.js";

// SQL counts characters from 1, and an emoji is one of them.

export function substring(text: string, start: number, length?: number): string {
  const characters = [...text];
  const from = start < 0 ? characters.length + start : start - 1;
  const to = length === undefined ? characters.length : from + length;
  return characters.slice(Math.max(0, Math.min(from, to)), Math.max(0, from, to)).join("");
}

export function position(text: string, part: string): number {
  const index = text.indexOf(part);
  return index < 0 ? 0 : [...text.slice(0, index)].length + 1;
}

export function trim(text: string, unwanted: string, sides: "start" | "end" | "both"): string {
  const [characters, drop] = [[...text], new Set(unwanted)];
  const first = characters.findIndex((character) => !drop.has(character));
  const last = characters.findLastIndex((character) => !drop.has(character));
  return first < 0
    ? ""
    : characters.slice(sides === "end" ? 0 : first, sides === "start" ? undefined : last + 1).join("");
}

export function replace(text: string, part: string, replacement: string): string {
  if (part === "") return text;
  const pieces = text.split(part);
  checkTextLength(text.length + (pieces.length - 1) * (replacement.length - part.length));
  return pieces.join(replacement);
}

export function repeat(text: string, times: number): string {
  checkTextLength(text.length * times);
  return text.repeat(text === "" ? 0 : Math.max(0, times));
}

export function pad(text: string, length: number, filler: string, side: "start" | "end"): string {
  checkTextLength(length);
  const kept = [...text].slice(0, Math.max(0, length));
  const missing = Math.max(0, length - kept.length);
  const padding = substring(repeat(filler, Math.ceil(missing / [...(filler || " ")].length)), 1, missing);
  return side === "start" ? padding + kept.join("") : kept.join("") + padding;
}

export function splitPart(text: string, separator: string, index: number): string {
  const parts = separator === "" ? [...text] : text.split(separator);
  return index === 0 ? "" : (parts.at(index > 0 ? index - 1 : index) ?? "");
}

export function join(parts: (string | null)[], separator: string): string {
  const present = parts.filter((part) => part !== null);
  checkTextLength(present.reduce((length, part) => length + part.length + separator.length, 0));
  return present.join(separator);
}
