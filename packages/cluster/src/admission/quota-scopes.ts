// Which objects a ResourceQuota with scopes counts.
import { selects } from "@kubekinds/apimachinery/internal";
import type { IResourceQuotaSpec, IScopedResourceSelectorRequirement } from "@kubekinds/core-v1";
import type { Fields, Wire } from "@kubekinds/runtime/internal";
import { objectsAt, textsAt } from "../field-patterns.js";
import { qosClassOf } from "../qos-class.js";
import { CLAIM, type Pod } from "./pods.js";

type Requirement = Wire<IScopedResourceSelectorRequirement>;

const AFFINITY_TERMS = [
  "requiredDuringSchedulingIgnoredDuringExecution.*",
  "preferredDuringSchedulingIgnoredDuringExecution.*.podAffinityTerm",
];

function hasCrossNamespaceAffinity({ spec }: Pod): boolean {
  return [spec?.affinity?.podAffinity, spec?.affinity?.podAntiAffinity]
    .flatMap((affinity) => AFFINITY_TERMS.flatMap((pattern) => objectsAt(affinity, pattern)))
    .some(({ value }) => value.namespaceSelector || (value.namespaces as unknown[] | undefined)?.length);
}

const ATTRIBUTES_CLASS_FIELDS = [
  "spec.volumeAttributesClassName",
  "status.currentVolumeAttributesClassName",
  "status.modifyVolumeStatus.targetVolumeAttributesClassName",
];

function namesClass({ scopeName, operator, values }: Requirement, names: (string | null | undefined)[]): boolean {
  const key = scopeName as string;
  const selector = { matchExpressions: [{ key, operator: operator ?? "Exists", values: values ?? [] }] };
  return (names.length > 0 ? names : [undefined]).some((name) => selects(selector, name ? { [key]: name } : {}));
}

function isPodInScope(pod: Pod, requirement: Requirement): boolean {
  const { scopeName } = requirement;
  switch (scopeName) {
    case "Terminating":
    case "NotTerminating":
      return (pod.spec?.activeDeadlineSeconds != null) === (scopeName === "Terminating");
    case "BestEffort":
    case "NotBestEffort":
      return (qosClassOf(pod) === "BestEffort") === (scopeName === "BestEffort");
    case "CrossNamespacePodAffinity":
      return hasCrossNamespaceAffinity(pod);
    case "PriorityClass":
      return namesClass(requirement, [pod.spec?.priorityClassName]);
    default:
      return false;
  }
}

function isClaimInScope(claim: Fields, requirement: Requirement): boolean {
  const names = ATTRIBUTES_CLASS_FIELDS.flatMap((field) => textsAt(claim, field)).map(({ value }) => value);
  return requirement.scopeName === "VolumeAttributesClass" && namesClass(requirement, names);
}

export function isInScope(
  groupKind: string,
  object: Fields,
  spec: Wire<IResourceQuotaSpec> | null | undefined,
): boolean {
  return [
    ...(spec?.scopes ?? []).map((scopeName) => ({ scopeName })),
    ...(spec?.scopeSelector?.matchExpressions ?? []),
  ].every((requirement) =>
    groupKind === "Pod"
      ? isPodInScope(object, requirement)
      : groupKind === CLAIM && isClaimInScope(object, requirement),
  );
}
