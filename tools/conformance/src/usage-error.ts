/** A fault that the person running the tool can mend, so it is shown without a stack trace. */
export class UsageError extends Error {}
