export const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

export const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

/** Each word's index is its value. */
export const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

/** "Glue" words are stop words: they are needed for grammar, but name nothing in a table. */
const GLUE = new Set(
  `a about across all also altogether am among an and any anything are as at be been being between both but by can could
  did do does done during each either else ever every for from get give got had has have how i if in into is it its just
  know let me much my need of on one only or our out over overall per please s see should show so some tell than that the
  their them then there these they this those through to together up us want was we were what when where whether which
  while who whom whose whole will with within would you your`.split(/\s+/),
);

/** Words that ask for an operation, or speak of the table itself. */
const OPERATIONS = new Set(
  `above amount average below best biggest blank bottom column combined common count data dataset difference different
  distinct empty entry equal exactly fewer fewest figure file first frequent greater greatest high higher highest large
  larger largest last least less list low lower lowest many max maximum mean median min minimum missing more most name
  negative no not number often percent percentage positive ratio record recorded row share sheet single smaller smallest
  spreadsheet sum table top total two three four five unique value without worst zero`.split(/\s+/),
);

/** Just enough stemming that "branches" finds `branch` and "returns" finds `returned`. */
export function stem(word: string): string {
  const base = word.replace(/(?<=..)ies$/, "y").replace(/(?<=.{3})(ing|ed|(?<!s)s)$/, "");
  return base.replace(/(?<=.{3})e$/, "");
}

/** Whether each of a name's words has one of these stems. A name with no words is never matched. */
export function hasOnlyStems(name: string[], stems: Set<string>): boolean {
  return name.length > 0 && name.every((word) => stems.has(stem(word)));
}

/** The same for a noun and its plural. Unlike `stem`, it keeps "booking" apart from "booked". */
export function singular(word: string): string {
  return word
    .toLowerCase()
    .replace(/ies$/, "y")
    .replace(/(?<=ss|us)es$|(?<![su])e?s$|e$/, "");
}

export function isGlue(word: string): boolean {
  return GLUE.has(word);
}

/** A word that could name something in a table. */
export function isContent(word: string): boolean {
  return !GLUE.has(word) && !OPERATIONS.has(word) && !OPERATIONS.has(word.replace(/ies$/, "y").replace(/s$/, ""));
}
