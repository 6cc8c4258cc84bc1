/** Characters in one text. */
export const MAX_TEXT_LENGTH: number = 128 * 1024 * 1024;

/** Lists and mappings inside one another. The largest CRDs reach about 50. */
export const MAX_DEPTH: number = 200;

/** The values that aliases may add to one text, beyond one for each character of the documents that hold them. */
export const MAX_ALIASED_VALUES: number = 1_000_000;

/** A long string is cheap to share but not to check or write, so it counts as several values. */
export const CHARACTERS_PER_VALUE: number = 64;

/** The keys that `<<` may copy in one document, beyond one for each of its characters. */
export const MAX_MERGED_KEYS: number = 100_000;

export const TOO_DEEP: string = `lists and mappings are nested more than ${MAX_DEPTH} deep`;
