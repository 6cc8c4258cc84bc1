/** Levels of nesting. The deepest real objects, CRDs that inline a pod template, have about 50. */
export const MAX_DEPTH = 256;

/** Objects and lists in one value. The API server takes at most 3 MiB, which cannot hold more than about 1.5 million. */
export const MAX_CONTAINERS = 5_000_000;

/**
 * Values that a CRD's defaults may add to one object. Defaults inside defaults multiply, and this many fields already fill
 * the 1.5 MiB that etcd stores.
 */
export const MAX_DEFAULTED = 250_000;

/** Errors of one object, and as many warnings. Further issues are only counted. */
export const MAX_ISSUES = 1000;

/** An issue whose field and message have more characters than this counts as several, which bounds a report's size. */
export const TYPICAL_ISSUE_LENGTH = 1000;

/** A suggestion takes a search through all the known names, so only an object's first issues get one. */
export const MAX_SUGGESTIONS = 50;

export class LimitError extends RangeError {}

export function tooDeep(): LimitError {
  return new LimitError(`is nested more than ${MAX_DEPTH} levels deep, or contains itself`);
}
