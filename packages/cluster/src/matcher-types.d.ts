// Tells the runners' types of the matcher. Only a declaration file may add to a module that is not installed.

import type { CheckAllOptions } from "./objects.js";

export interface ToBeValidOptions extends Omit<CheckAllOptions, "previous"> {
  /** The object that this one replaces or, for a list, the objects. */
  previous?: unknown;
}

interface ToBeValid<Result> {
  /** The object, or the list of objects that are applied together, has been checked in full and has no error. */
  toBeValid(options?: ToBeValidOptions): Result;
}

declare module "vitest" {
  interface Matchers extends ToBeValid<void> {}
}

// That of `@jest/globals`.
declare module "expect" {
  interface Matchers<R> extends ToBeValid<R> {}
}

declare global {
  namespace jest {
    interface Matchers<R> extends ToBeValid<R> {}
  }
}
