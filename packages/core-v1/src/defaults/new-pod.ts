// What the server works into a Pod once, when it is created.
import { APP_ARMOR, asAnnotation } from "@kubekinds/core-v1/internal";
import { MatchLabelKeysInPodTopologySpreadSelectorMerge, ownValue } from "@kubekinds/runtime/internal";
import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type { IAppArmorProfile, IPod, IPodAffinityTerm, IPodSpec } from "../../generated/types.js";

/** matchLabelKeys and mismatchLabelKeys become requirements on the pod's own values of those labels. */
function mergeLabelKeys(term: Stored<IPodAffinityTerm>, labels?: Record<string, string>): void {
  const { labelSelector, matchLabelKeys = [], mismatchLabelKeys = [] } = term;
  if (!labelSelector) return;
  // A key that is required already has been worked in before, or else the server refuses it.
  const required = new Set(labelSelector.matchExpressions?.map(({ key, operator }) => `${key} ${operator}`));
  const requirements = (keys: string[], operator: string): object[] =>
    keys.flatMap((key) =>
      ownValue(labels, key) === undefined || required.has(`${key} ${operator}`)
        ? []
        : { key, operator, values: [labels?.[key]] },
    );
  labelSelector.matchExpressions = [
    ...(labelSelector.matchExpressions ?? []),
    ...requirements(matchLabelKeys, "In"),
    ...requirements(mismatchLabelKeys, "NotIn"),
  ];
}

function affinityTerms({ affinity }: Stored<IPodSpec>): Stored<IPodAffinityTerm>[] {
  return [affinity?.podAffinity, affinity?.podAntiAffinity].flatMap((terms) => [
    ...(terms?.requiredDuringSchedulingIgnoredDuringExecution ?? []),
    ...(terms?.preferredDuringSchedulingIgnoredDuringExecution ?? []).flatMap((term) => term.podAffinityTerm ?? []),
  ]);
}

function profileOf(annotation = ""): Stored<IAppArmorProfile> | undefined {
  if (annotation === "unconfined") return { type: "Unconfined" };
  if (annotation === "runtime/default") return { type: "RuntimeDefault" };
  const localhostProfile = /^localhost\/(.{1,4095})$/s.exec(annotation)?.[1];
  return localhostProfile && localhostProfile === localhostProfile.trim()
    ? { type: "Localhost", localhostProfile }
    : undefined;
}

/** A container's AppArmor annotation becomes its field, unless the pod's profile is the same (applyAppArmorVersionSkew). */
function copyAppArmorAnnotations(spec: Stored<IPodSpec>, annotations?: Record<string, string>): void {
  const shared = spec.securityContext?.appArmorProfile;
  for (const container of [...(spec.initContainers ?? []), ...(spec.containers ?? [])]) {
    const profile = profileOf(annotations?.[APP_ARMOR + container.name]);
    if (!profile || (profile.type === shared?.type && profile.localhostProfile === shared?.localhostProfile)) continue;
    container.securityContext = { appArmorProfile: profile, ...container.securityContext };
  }
}

/** Before 1.34, a container's profile also becomes an annotation, for older nodes to read. */
function appArmorAnnotations(spec: Stored<IPodSpec>): Record<string, string> {
  const entries = [...(spec.initContainers ?? []), ...(spec.containers ?? [])].flatMap(({ name, securityContext }) => {
    const profile = securityContext?.appArmorProfile ?? spec.securityContext?.appArmorProfile;
    return profile ? [[APP_ARMOR + name, asAnnotation(profile)]] : [];
  });
  return Object.fromEntries(entries);
}

export function preparePodCreate({ metadata = {}, spec = {} }: Stored<IPod>, context: Context): void {
  const spreads = context.enabled(MatchLabelKeysInPodTopologySpreadSelectorMerge) && spec.topologySpreadConstraints;
  for (const term of [...affinityTerms(spec), ...(spreads || [])]) mergeLabelKeys(term, metadata.labels);
  if (spec.os?.name === "windows") return;
  copyAppArmorAnnotations(spec, metadata.annotations);
  if (context.release < 34) metadata.annotations = { ...appArmorAnnotations(spec), ...metadata.annotations };
}
