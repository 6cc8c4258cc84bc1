import { type Matchers, matchersFor } from "@kubekinds/cluster/internal/matchers";
import { check, checkAll } from "./index.js";

export type { Matchers, ToBeValidOptions } from "@kubekinds/cluster/internal/matchers";

/** `expect.extend(matchers)` adds `toBeValid` to vitest or Jest. It knows every shipped kind. */
export const matchers: Matchers = /*#__PURE__*/ matchersFor({ check, checkAll });
