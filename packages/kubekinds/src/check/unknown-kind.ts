import type { Kind } from "@kubekinds/runtime";
import { didYouMean, NEWEST_RELEASE, nearest, type Report, requestedRelease, show } from "@kubekinds/runtime/internal";
import { KIND_INDEX } from "../../generated/kind-index.js";
import { describeRemoval } from "./removed-apis.js";

type TypeMeta = Pick<Kind, "apiVersion" | "kind">;

/** It ends the message where nothing suggests a slip of the pen. */
export const SUPPLY_CRD = "if it is a custom resource, supply its CRD";

let shipped: TypeMeta[] | undefined;

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(apiVersion.indexOf("/"), 0));
}

/** Stable versions come before beta and alpha ones, and higher before lower. */
function byPreference(a: string, b: string): number {
  const maturity = (apiVersion: string): number =>
    /alpha\d+$/.test(apiVersion) ? 0 : /beta\d+$/.test(apiVersion) ? 1 : 2;
  return maturity(b) - maturity(a) || (groupOf(a) === groupOf(b) ? b.localeCompare(a) : 0);
}

/** Says why a kind is not known, and what was probably meant. */
export function reportUnknownKind(
  apiVersion: string,
  kind: string,
  further: readonly TypeMeta[],
  report: Report,
): void {
  const removal = describeRemoval(apiVersion, kind);
  if (removal) {
    report.error("unavailable", "apiVersion", removal);
    return;
  }
  shipped ??= Object.entries(KIND_INDEX).flatMap(([version, kinds]) =>
    Object.keys(kinds).map((name) => ({ apiVersion: version, kind: name })),
  );
  const known = [...further, ...shipped];
  const siblings = known.filter((other) => other.apiVersion === apiVersion).map((other) => other.kind);
  const homes = known
    .filter((other) => other.kind === kind)
    .map((other) => other.apiVersion)
    .sort(byPreference);
  // Many operators have a kind named like a built-in one, so only a group that is known or nearly right gets advice.
  const isKnownGroup =
    !groupOf(apiVersion).includes(".") || known.some((other) => groupOf(other.apiVersion) === groupOf(apiVersion));
  const home = nearest(apiVersion, homes) ?? (isKnownGroup ? homes[0] : undefined);
  const sibling = nearest(kind, siblings);
  // Several operators may share a group: Argo CD's kinds stand beside those of Argo Rollouts.
  const isBuiltIn = /^[^.]*$|\.k8s\.io$/.test(groupOf(apiVersion));
  // A newer release may have added a version or a kind to one of Kubernetes' groups.
  const mayBeNew =
    shipped.some((other) => groupOf(other.apiVersion) === groupOf(apiVersion)) &&
    !sibling &&
    (!home || groupOf(home) === groupOf(apiVersion));
  if (requestedRelease(report.options) > NEWEST_RELEASE && isBuiltIn && mayBeNew)
    report.warn(
      "unknown-kind",
      "apiVersion",
      `${show(kind)} of ${show(apiVersion)} is not in Kubernetes 1.${NEWEST_RELEASE}, so it is not checked`,
    );
  else if (home)
    report.error("unknown-kind", "apiVersion", `there is no ${kind} in ${show(apiVersion)}${didYouMean(home)}`);
  else if (sibling || (isBuiltIn && siblings.length > 0)) {
    report.error("unknown-kind", "kind", `${apiVersion} has no kind ${show(kind)}${didYouMean(sibling)}`);
  } else {
    report.error(
      "unknown-kind",
      "apiVersion",
      `${show(kind)} of ${show(apiVersion)} is not a known kind; ${SUPPLY_CRD}`,
    );
  }
}
