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

export function isGlue(word: string): boolean {
  return GLUE.has(word);
}
