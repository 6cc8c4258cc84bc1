import { check, checkAll } from "./index.js";
import { type Matchers, matchersFor } from "./to-be-valid.js";

export type { Matchers, ToBeValidOptions } from "./to-be-valid.js";

/** `expect.extend(matchers)` adds `toBeValid` to vitest or Jest. It knows the kinds that this package's `check` does. */
export const matchers: Matchers = /*#__PURE__*/ matchersFor({ check, checkAll });
