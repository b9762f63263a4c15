export type DecimalMark = "." | ",";

export interface WrittenNumber {
  value: number;
  /** Digits shown after the decimal mark. */
  decimals: number;
  /** Its currency or percent sign; empty if it has none. */
  unit: string;
}

/** A double keeps 15 digits: a longer whole number is an identifier, and would be rounded. */
export const EXACT_DIGITS = 15;

const CODES =
  "USD|EUR|GBP|JPY|CNY|RMB|INR|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|BRL|MXN|ARS|CLP|COP|ZAR|NGN|KES|EGP|" +
  "AED|SAR|ILS|TRY|RUB|UAH|KRW|SGD|HKD|TWD|THB|IDR|MYR|PHP|VND|PKR|BDT|LKR|QAR|KWD|BGN|ISK|RSD|KZT|GHS|TZS|UGX|XOF|XAF";
const SIGN = String.raw`[A-Z]{0,2}\$(?:US|CA)?|\p{Sc}`;
const CENTS = String.raw` ?-?\d.*[.,]\d\d$`;
// A currency code must be followed by a space or by cents, as "CAD100" may be a part number and "RM 101" a room.
const UNIT_BEFORE = new RegExp(
  String.raw`^(?:${SIGN}|%|(?:${CODES}|kr\.?|Fr\.)(?= |${CENTS})|R[sp]\.?|(?:RM?|S/\.?)(?=${CENTS}))`,
  "u",
);
/** CR (credit) or DR (debit) after an amount. The amount must have cents, because "4 DR" may be a four-door car. */
export const SIDE = /(?<=[.,]\d\d) ?([CD])R\.?$/i;
const UNIT_AFTER = new RegExp(String.raw`(?:${SIGN}|%|${CODES}|kr\.?|zł|Kč|Ft|lei|TL|руб\.?|грн|円|元|원)$`, "u");

function digitsPattern(decimal: string, group: string): RegExp {
  const thousands = String.raw`[1-9]\d{0,2}(?<mark>[${group} '])\d{3}(?:\k<mark>\d{3})*`;
  const lakhs = String.raw`[1-9]\d?(?:,\d\d)+,\d{3}`;
  const whole = `0|[1-9]\\d*|${thousands}${group === "," ? `|${lakhs}` : ""}`;
  return new RegExp(String.raw`^(?<whole>${whole})?(?:[${decimal}](?<fraction>\d*))?(?<power>e[-+]?\d+|E[-+]?\d+)?$`);
}

const DIGITS = { ".": digitsPattern(".", ","), ",": digitsPattern(",", ".") };

/** The zero of each script whose digits spreadsheets write: Arabic, Persian, Devanagari, Bengali, Thai, Myanmar, full-width. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0x1040, 0xff10];

/** Other scripts' digits and marks as ASCII, one character for one, so that positions hold. */
export function asciiDigits(text: string): string {
  return text.replace(/[^ -~]/g, (char) => {
    const code = char.charCodeAt(0);
    const zero = ZEROS.find((first) => code >= first && code < first + 10);
    if (zero !== undefined) return String(code - zero);
    return char
      .replace(/[−－‐‑]/, "-")
      .replace(/[٫．]/, ".")
      .replace(/[٬，]/, ",")
      .replace(/[٪％]/, "%")
      .replace("’", "'");
  });
}

/**
 * Reads a cell as a number under one decimal mark. Undefined if it is not one, or if a number would lose part of it.
 * @example readNumber("(1.050,00 €)", ",") // { value: -1050, decimals: 2, unit: "€" }
 */
export function readNumber(cell: string, decimal: DecimalMark): WrittenNumber | undefined {
  if (cell.length > 60) return undefined;
  const text = asciiDigits(cell.replace(/\p{Cf}/gu, ""))
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^'(?=[-+\d])/, ""); // Exports guard a cell, so that a spreadsheet leaves it alone.
  if (/^\+\d{10,}$|^\d+E\d+$/.test(text)) return undefined; // a telephone number, or a code such as 12E4
  const { bare, minuses, unit } = unwrap(text);
  // The Arabic marks are never the other way round.
  const { whole = "", fraction = "", power = "" } = DIGITS[/[٫٬]/.test(cell) ? "." : decimal].exec(bare)?.groups ?? {};
  const digits = whole.replace(/\D/g, "");
  if (digits + fraction === "" || digits.length > EXACT_DIGITS || minuses > 1) return undefined;
  const size = Number(`${digits}.${fraction}${power}`);
  if (!Number.isFinite(size)) return undefined;
  return { value: minuses === 1 ? 0 - size : size, decimals: fraction.length, unit };
}

/** Takes off signs, brackets and one unit, which nest in any order: -$5, $-5, ($5), $(5), 5-, (5)%. */
function unwrap(text: string): { bare: string; minuses: number; unit: string } {
  let bare = text
    .replace(SIDE, (_, side) => (/d/i.test(side) ? "-" : ""))
    .replace(/^\+ ?|(?<=[.,]\d\d)\+$/, "")
    .replace(/(?<=\d)[.,/][-–](?=\D*$)/, ""); // "12,-" and "12/-" are round prices
  let minuses = 0;
  let unit = "";
  while (!/^[\d.,](?:.*[\d.,])?$/.test(bare) || /\p{L}\.$/u.test(bare)) {
    const negated = /^\((.+)\)$|^[-–](.+)$|^(.+)-$/.exec(bare);
    const found = negated || unit ? undefined : (UNIT_BEFORE.exec(bare) ?? UNIT_AFTER.exec(bare))?.[0];
    if (negated) {
      bare = (negated[1] ?? negated[2] ?? negated[3] ?? "").trim();
      minuses++;
    } else if (found) {
      bare = bare.replace(found, "").trim();
      unit = found;
    } else break;
  }
  return { bare, minuses, unit };
}

/** Whether a cell is a number in any convention. */
export function isNumber(cell: string): boolean {
  return (readNumber(cell, ".") ?? readNumber(cell, ",")) !== undefined;
}

/** A number as a program writes it: no separators, units or brackets. */
export function isPlainNumber(cell: string): boolean {
  return cell.length <= 400 && /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$/i.test(cell);
}

export function readBoolean(text: string): boolean | null {
  return /^(t|true|y|yes|1)$/i.test(text.trim()) || (/^(f|false|n|no|0)$/i.test(text.trim()) ? false : null);
}
