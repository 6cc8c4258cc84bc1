import type { Checker } from "./model-types.js";

/**
 * The class of an instance, of a kind or of a part. Undefined for any other value. It goes by what the class has, and not
 * by `instanceof`, since the command has its own copy of the runtime.
 */
export function classOf(value: unknown): Checker<unknown> | undefined {
  const found = value == null ? undefined : Object.getPrototypeOf(value)?.constructor;
  return found?.["~standard"]?.vendor === "kubekinds" ? found : undefined;
}
