import type { RuleContext } from "@kubekinds/runtime/internal";
import { immutableParts, type Stored, without } from "@kubekinds/runtime/internal/updates";
import type { IBuild } from "../../generated/types.js";

type Build = Stored<IBuild>;

/** ValidateBuildUpdate. The controller fills in the push secret, so that alone may change. */
export function checkBuildUpdate(next: Build, previous: Build, context: RuleContext): void {
  const [now, old] = [next, previous].map(({ spec }) => ({ ...spec, output: without(spec?.output, "pushSecret") }));
  immutableParts(now, old, context, "spec", "start a new build");
}
