/** What kind of answer a question wants, as far as its English shows. The first pattern that fits decides. */
const SHAPES = {
  template: /\bformat:/i,
  yesOrNo:
    /\b(true or false|yes or no)\b|(^|[.,:;] )(is|are|was|were|do|does|did|has|have)\b(?! you\b)(?!.* (or|and how|and what|and which) )(?:[^.]|\.\d)*$/i,
  duplicates: /^(?!list\b).*\b(duplicat\w*|repeat(s|ed)|twice|exact cop(y|ies)|identical (rows|records))\b/is,
  spellings: /\b(spell\w*|spelt)\b/i,
  spread: /\b(the range|standard deviation|variance)\b/i,
  ends: /^(list|what are|show|give)\b.*\bthe (first|last) (\d\d?|two|three|four|five|ten)\b(?! (years|months|weeks|days))/i,
  position:
    /^(?!.*\b(how (many|much)|total|average)\b).*(?<!est )\b(first|last|next|previous|(comes?|came|listed) (right |just |directly )?(after|before|above|below))\b(?!( \w+)? (name|half|quarter|year|month|week)s?\b)/i,
  share: /\b(percent\w*|per cent|share|proportion|fraction)\b/i,
  difference:
    /\b(how (much|many|far) (\w+ )?(more|less|fewer|higher|lower|bigger|smaller|larger|ahead|behind)|by how|difference|gap between)\b/i,
  ratio: /\b(ratio|per)\b/i,
  faults: /\b(missing|blank|empty|null|negative|below zero)\b/i,
  list: /\b(list|(top|bottom|the|our|my|which|\w+est) (\d\d?|two|three|four|five|ten)|what are the (unique|different|distinct))\b/i,
  count: /\b(how many|count)\b/i,
  extreme:
    /\b(most|least|best|worst|top|fewest|(high|low|larg|small|bigg|great|long|short|old|young|busi|cheap)est)\b/i,
};

export type Shape = keyof typeof SHAPES | "other";

export function shapeOf(question: string): Shape {
  return (
    (Object.entries(SHAPES).find(([, pattern]) => pattern.test(question.trim()))?.[0] as Shape | undefined) ?? "other"
  );
}
