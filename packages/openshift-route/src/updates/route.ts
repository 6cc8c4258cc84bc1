// ValidateRouteUpdate in OpenShift's library-go, but for the immutable field in route.yaml.
import { isDnsLabel, isDnsSubdomain, type RuleContext } from "@kubekinds/runtime/internal";
import type { Ratcheting, Stored } from "@kubekinds/runtime/internal/updates";
import type { IRoute, IRouteSpec } from "../../generated/types.js";

type Spec = Stored<IRouteSpec>;

export function prepareRouteUpdate({ spec = {} }: Stored<IRoute>, previous: Stored<IRoute>): void {
  if (previous.spec?.host) spec.host ??= previous.spec.host;
}

export function checkRouteSpecUpdate(
  { host = "", path }: Spec,
  previous: Spec,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  // The length of each label is checked only when a host that had no long one changes.
  const hadLongLabel = previous.host?.split(".").some((label) => !isDnsLabel(label));
  if (isDnsSubdomain(host) && hadLongLabel) ratcheting.skip({ field: "host" });
  if (path?.startsWith("/") && path === previous.path) ratcheting.allowIfPresent({ code: "invalid", field: "path" });
}
