// How deeply values are checked. Each level adds to the one before it. This module imports nothing, which lets the
// bundler write them in place of their names.

/** Unknown fields. */
export const NAMES = -1;
/** Types, and the formats that decoding needs. */
export const DECODE = 0;
/** Required fields, enums and a CRD's bounds. */
export const SCHEMA = 1;
/** Constraints on single fields, which is all that can be said of a patch. */
export const FIELDS = 1.5;
/** Every rule. */
export const FULL = 2;
