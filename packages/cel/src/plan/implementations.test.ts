import { expect, test } from "vitest";
import { overloadsByName } from "../check/signatures.js";
import * as library from "../library.js";
import { implementationOf } from "./implementations.js";

/** The planner writes these out itself. */
const PLANNED = /^(?:!|&&|\|\||\?:?|\[\??\]|\.or|\.orValue|format\.(?!named)\w+)$/;

test("every overload has a function in the library", () => {
  const missing = [...overloadsByName()].filter(
    ([name, overloads]) =>
      !PLANNED.test(name) && overloads.some((overload) => !(implementationOf(name, overload, true) in library)),
  );
  expect(missing).toEqual([]);
});
