/** Why an expression does not compile. */
export class CelError extends Error {}

/** The result of the action, or the reason that it could not compile its expression. */
export function attempt<T>(action: () => T): T | CelError {
  try {
    return action();
  } catch (error) {
    if (error instanceof CelError) return error;
    throw error;
  }
}
