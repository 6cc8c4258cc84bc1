import { didYouMean, NEWEST_RELEASE, nearest, type Report, requestedRelease } from "@kubekinds/runtime/internal";
import { KIND_INDEX } from "../../generated/kind-index.js";
import { groupOf } from "../store/identity.js";
import { type Lookup, packageOf, type TypeMeta } from "./registry.js";
import { describeRemoval } from "./removed-apis.js";

let shipped: TypeMeta[] | undefined;

/** Stable versions come before beta and alpha ones, and higher before lower. */
function byPreference(a: string, b: string): number {
  const maturity = (apiVersion: string): number =>
    /alpha\d+$/.test(apiVersion) ? 0 : /beta\d+$/.test(apiVersion) ? 1 : 2;
  return maturity(b) - maturity(a) || (groupOf(a) === groupOf(b) ? b.localeCompare(a) : 0);
}

/** Says why a kind is not known, and what was probably meant. */
export function reportUnknownKind({ apiVersion, kind }: TypeMeta, { others, advice }: Lookup, report: Report): void {
  const removal = describeRemoval(apiVersion, kind);
  if (removal) {
    report.error("unavailable", "apiVersion", removal);
    return;
  }
  shipped ??= Object.entries(KIND_INDEX).flatMap(([version, kinds]) =>
    Object.keys(kinds).map((name) => ({ apiVersion: version, kind: name })),
  );
  const known = [...others, ...shipped];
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
      `${report.show(kind)} of ${report.show(apiVersion)} is not in Kubernetes 1.${NEWEST_RELEASE}, so it is not checked`,
    );
  else if (home)
    report.error("unknown-kind", "apiVersion", `there is no ${kind} in ${report.show(apiVersion)}${didYouMean(home)}`);
  else if (sibling || (isBuiltIn && siblings.length > 0)) {
    report.error("unknown-kind", "kind", `${apiVersion} has no kind ${report.show(kind)}${didYouMean(sibling)}`);
  } else {
    report.error(
      "unknown-kind",
      "apiVersion",
      `${report.show(kind)} of ${report.show(apiVersion)} is not a known kind; ${advice ?? "if it is a custom resource, supply its CRD"}`,
    );
  }
}

/** Several projects share it, so to know the kinds of Argo Rollouts says nothing about those of Argo CD. */
const SHARED_GROUP = "argoproj.io";

/** Whether an object of an unknown kind is another project's, and not a slip. */
export function isOfUnknownGroup({ apiVersion, kind }: TypeMeta, { others }: Lookup): boolean {
  if (packageOf({ apiVersion, kind })) return false;
  const group = groupOf(apiVersion);
  // The group of a custom resource must have a dot.
  if (!group.includes(".") || others.some((other) => groupOf(other.apiVersion) === group)) return false;
  return Object.entries(KIND_INDEX).every(([shipped, kinds]) => {
    if (groupOf(shipped) === group && group !== SHARED_GROUP) return false;
    return !nearest(group, [groupOf(shipped)]) || !nearest(kind, Object.keys(kinds));
  });
}
