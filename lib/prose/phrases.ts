/** A number or a name in an answer, with the text on either side of it. */
export interface Mention {
  text: string;
  start: number;
  end: number;
  before: string;
  after: string;
}

export function mentionAt(whole: string, start: number, end: number): Mention {
  return { text: whole.slice(start, end), start, end, before: whole.slice(0, start), after: whole.slice(end) };
}

export const ALTERNATIVE_BEFORE = /\b(or|between)( (maybe|perhaps|possibly|else|the))? \W?$/i;
/** Not "…, or 130 with the duplicate row", which is a caveat. */
export const ALTERNATIVE_AFTER = /^\W?( \w+)?,? \(?or\b(?! \S+ (with|without|if|when|including|counting)\b)/i;

/** "It is not Airport", "rather than 12", "12 is not the answer". */
export function isNegated({ before, after }: Mention): boolean {
  return (
    /\b(not|never|neither|nor|rather than|instead of)( (the|in|be|exactly))? \W?$/i.test(before) ||
    /^\W?( \w+)? (is|was) (wrong|incorrect|not (the|it|right|correct))\b/i.test(after)
  );
}
