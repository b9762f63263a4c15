import assert from "node:assert";
import type { RawCell } from "./raw-column.js";
import { toRawCell } from "./records.js";
import { FRACTION } from "./sheet-columns.js";
import type { Parts, XmlElement } from "./xlsx-parts.js";

/** The ids of Excel's built-in formats. From 27 on they include those of its Asian editions. */
const BUILT_IN_DATE = /^(?:1[4-7]|2[27-9]|3[014-6]|5[0-8]|7[1-47]|81)$/;
const BUILT_IN_TIME = /^(?:1[89]|2[01]|3[23]|4[5-7]|7[5689]|80)$/;
/** In a format: quoted text, an escaped or padding character, a color or locale in brackets, and words. */
const LITERAL = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|am\/pm/gi;

export interface CellReader {
  value(cell: XmlElement): RawCell;
  /** The currency or unit that the cell's format names. */
  unit(cell: XmlElement): string | undefined;
}

/** Only its format shows that a stored number is a date, a code with leading zeros, or a sum in euros. */
export function cellReader(parts: Parts, workbook: string, from1904: boolean): CellReader {
  const linked = (type: string, ...names: string[]): Iterable<XmlElement> =>
    parts.elements(parts.links(workbook, type)[0]?.path, ...names);
  const strings = Array.from(linked("sharedStrings", "si"), textOf);
  const styles = [...linked("styles", "numFmts", "cellXfs")];
  const listed = (name: string): XmlElement["attributes"][] =>
    styles.find((list) => list.name === name)?.children.map(({ attributes }) => attributes) ?? [];
  const custom = new Map(listed("numFmts").map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  const formats = listed("cellXfs").map(({ numFmtId: id = "" }) => {
    const code = custom.get(id) ?? (id === "9" || id === "10" ? "0%" : undefined);
    const [positive = ""] = code?.split(";") ?? [];
    const padding = /^0[-0 ]*0$/.exec(positive.replace(/\[[^\]]*\]|_.|[\\"]/g, ""))?.[0];
    return { date: dateFormat(id, code), padding, unit: unitOf(positive) };
  });

  const read = (cell: XmlElement): RawCell => {
    const { t: type = "n", s: style = 0 } = cell.attributes;
    const value = cell.children.find(({ name }) => name === "v")?.text ?? "";
    if (type === "inlineStr") return textOf(cell) || value;
    if (type === "e" || value === "") return "";
    if (type === "s") return strings[Number(value)] ?? assert.fail("A shared string is missing.");
    if (type === "b") return String(value === "1" || value === "true");
    if (type === "d") return value.replace(/^1899-12-3[01]T|(?:T00:00:00(?:\.0+)?)?Z?$/g, "");
    if (type !== "n" || !Number.isFinite(Number(value))) return value;
    const { date, padding } = formats[Number(style)] ?? {};
    if (date) return fromDays(Number(value), date, from1904);
    return padding && /^\d+$/.test(value) ? padded(value, padding) : Number(value);
  };
  return { value: read, unit: ({ attributes }) => formats[Number(attributes.s ?? 0)]?.unit };
}

/** Digits as a format such as 00000-0000 shows them. */
function padded(digits: string, format: string): string {
  const places = format.replace(/\D/g, "").length;
  const rest = [...digits.padStart(places, "0")];
  return rest.splice(0, rest.length - places).join("") + format.replace(/0/g, () => rest.shift() ?? "");
}

function unitOf(format: string): string | undefined {
  const bare = format.replace(LITERAL, "");
  if (bare.includes("%")) return FRACTION;
  // A comma after the digits shows thousands, as in 12K, but the stored number is whole.
  if (/[0#],(?![0#])/.test(bare)) return /\p{Sc}/u.exec(format.replace(/\[\$/g, ""))?.[0];
  const shown = format.matchAll(/[_*].|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|"([^"]*)"|\\(.)|(\p{Sc})/gu);
  const text = [...shown].flatMap((match) => match.slice(1)).join("");
  return text.replace(/[-+()\s]/g, "") || undefined;
}

/** Text may come in several runs, and with a pronunciation guide (`rPh`) that is no part of it. */
function textOf({ name, text, children }: XmlElement): string {
  if (name === "t") return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number(`0x${code}`)));
  return name === "rPh" ? "" : children.map(textOf).join("");
}

/** The letters of a format that shows a date or a time; undefined for any other format. */
function dateFormat(id: string, code: string | undefined): string | undefined {
  if (code === undefined) return BUILT_IN_DATE.test(id) ? "ymd" : BUILT_IN_TIME.test(id) ? "hms" : undefined;
  const [letters = ""] = code.replace(LITERAL, "").toLowerCase().split(";");
  return /[ymdhs]/.test(letters) && !/[#0?]/.test(letters.replace(/s\]?\.0+/, "")) ? letters : undefined;
}

function fromDays(days: number, format: string, from1904: boolean): RawCell {
  // A time is stored a little off the second, so it is rounded unless the format shows fractions.
  const milliseconds = format.includes(".0") ? Math.round(days * 86_400_000) : Math.round(days * 86_400) * 1000;
  const showsNoDay = /[hs[]/.test(format) && !/[yd]/.test(format);
  if ((days >= 0 && days < 1) || (showsNoDay && Math.abs(days) < 10_000)) {
    const hours = String(Math.floor(Math.abs(milliseconds) / 3_600_000)).padStart(2, "0");
    const rest = new Date(Math.abs(milliseconds)).toJSON().slice(13, 23).replace(".000", "");
    return `${days < 0 ? "-" : ""}${hours}${rest}`;
  }
  // Excel counts a 29 February 1900, which did not exist.
  const dayZero = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days > 0 && days < 60 ? 31 : 30);
  return toRawCell(new Date(dayZero + milliseconds)) || days;
}
