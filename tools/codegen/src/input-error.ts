/** A fault in what the generator was given, as opposed to a fault of its own. The message is meant for the user. */
export class InputError extends Error {
  override name = "InputError";
}

/** Runs one step, and puts the origin of its input, unless that is empty, before any complaint. */
export function naming<T>(origin: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw error instanceof InputError && origin ? new InputError(`${origin}: ${error.message}`) : error;
  }
}
