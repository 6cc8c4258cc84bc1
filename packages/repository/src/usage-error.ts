/** Bad arguments or unreadable input. The message is all that the user sees, and the exit status is 2. */
export class UsageError extends Error {}

/** A program that rendering needs is not installed. `init` does what it can without it. */
export class MissingProgram extends UsageError {}
