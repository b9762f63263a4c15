// Puts tool calls together from a stream's pieces. Servers disagree on what a piece's index, id and arguments mean.
import { type Fields, fieldsOf, isObject, parseJson, textOf } from "./json.js";

interface Piece {
  index: unknown;
  id: unknown;
  name: string;
  text: string;
}

interface PartialCall extends Omit<Piece, "text"> {
  texts: string[];
  /** Such as Gemini's signature. */
  others: Fields;
}

export function joinCalls(pieces: Fields[]): Fields[] {
  const calls: PartialCall[] = [];
  for (const { index, id, function: part, ...others } of pieces) {
    const { name, arguments: args } = fieldsOf(part);
    const piece = { index, id, name: textOf(name), text: isObject(args) ? JSON.stringify(args) : textOf(args) };
    let call = continuedCall(calls, piece);
    if (!call) {
      call = { index, id, name: "", texts: [], others: {} };
      calls.push(call);
    }
    call.id ||= id;
    call.index = index ?? call.index;
    // A name may come in pieces too, or come again with every piece.
    if (call.texts.length === 0 || !call.name)
      call.name = piece.name.startsWith(call.name) ? piece.name : call.name + piece.name;
    if (piece.text) call.texts.push(piece.text);
    Object.assign(call.others, others);
  }
  return calls
    .filter((call, at) => !isEcho(call, calls[at - 1]))
    .map((call) => ({ ...call.others, id: call.id, function: { name: call.name, arguments: argumentsOf(call) } }));
}

/** The call that a piece belongs to, or nothing when it starts one. */
function continuedCall(calls: PartialCall[], { index, id, name, text }: Piece): PartialCall | undefined {
  const call = calls.findLast((each) => each.index === (index ?? each.index));
  if (!call) {
    // An index can drift within a call. A piece that really starts a call says so with a name or an id.
    const known = calls.findLast((each) => id && each.id === id) ?? calls.at(-1);
    const isMiddle = known && !isWhole(argumentsOf(known)) && /^\s*[^\s{]/.test(text);
    return isMiddle || (!name && (!id || id === known?.id)) ? known : undefined;
  }
  if (!name || !call.name) return call;
  // Gemini gives parallel calls one index, or none. Others give each piece of one call a new id.
  const hasNewId = Boolean(id) && id !== call.id;
  const args = argumentsOf(call);
  if (isWhole(args)) return hasNewId || (text && (name !== call.name || !isSame(text, args))) ? undefined : call;
  return name !== call.name && (hasNewId || args !== "") ? undefined : call;
}

/** The pieces add up, unless the last holds them all: after the pieces, after a "{}", or after ever longer starts. */
function argumentsOf({ texts }: PartialCall): string {
  const pieces = texts[0] === "{}" && texts.length > 1 ? texts.slice(1) : texts;
  const [joined, last = "", earlier] = [pieces.join(""), pieces.at(-1), pieces.slice(0, -1)];
  if (isWhole(joined)) return joined;
  return earlier.every((text) => last.startsWith(text)) || isSame(earlier.join(""), last) ? last : joined;
}

/** A closing piece that repeats the name under a new id is no call of its own. */
function isEcho({ index, name, texts }: PartialCall, before: PartialCall | undefined): boolean {
  return texts.length === 0 && name === before?.name && index === before.index;
}

function isWhole(args: string): boolean {
  return parseJson(args) !== undefined;
}

function isSame(a: string, b: string): boolean {
  return isWhole(a) && JSON.stringify(parseJson(a)) === JSON.stringify(parseJson(b));
}
