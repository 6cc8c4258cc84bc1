/** Levels of nesting. The deepest real objects, CRDs that inline a pod template, have about 50. */
export const MAX_DEPTH = 256;

/** Objects and lists in one value. The API server takes at most 3 MiB, which cannot hold more than about 1.5 million. */
export const MAX_CONTAINERS = 5_000_000;

export class LimitError extends RangeError {}

export function tooDeep(): LimitError {
  return new LimitError(`is nested more than ${MAX_DEPTH} levels deep, or contains itself`);
}
