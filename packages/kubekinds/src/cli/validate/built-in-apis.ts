// What the discovery of a cluster lists, before any CRD is added.
import { KIND_INDEX, KindLoader, type TypeMeta } from "@kubekinds/cluster/internal";
import type { KindWithFacts } from "@kubekinds/runtime/internal/updates";
import { LOADERS } from "../../../generated/loaders.js";

/** Other shipped kinds are of projects that a cluster need not have. */
const OF_KUBERNETES = /^(?:[^.]+|.*\.k8s\.io\/.*)$/;
/** Alpha and beta versions are off until they are switched on, except for the last one from before that rule. */
const ON_BY_DEFAULT = /(?:^|\/)v\d+$|^flowcontrol.*beta3$/;
/** A user who names one of these gates has switched its API on too, since the gate does nothing alone. */
const GATED: Record<string, RegExp> = {
  ClusterTrustBundle: /ClusterTrustBundle/,
  CoordinatedLeaderElection: /LeaseCandidate/,
  DRADeviceTaintRules: /DeviceTaintRule/,
  DynamicResourceAllocation: /^resource.*beta/,
  GenericWorkload: /^scheduling/,
  MultiCIDRServiceAllocator: /^networking/,
  MutatingAdmissionPolicy: /MutatingAdmissionPolicy/,
  PodCertificateRequest: /PodCertificateRequest/,
  StorageVersionAPI: /^internal/,
  StorageVersionMigrator: /^storagemigration/,
  VolumeAttributesClass: /VolumeAttributesClass/,
};
/** Discovery lists a subresource's kind under the version of its parent. */
const SUBRESOURCES: Record<string, string[]> = {
  v1: ["Eviction", "Scale", "TokenRequest", "NodeProxyOptions", "ServiceProxyOptions"].concat(
    ["Attach", "Exec", "PortForward", "Proxy"].map((verb) => `Pod${verb}Options`),
  ),
  "apps/v1": ["Scale"],
};

export function isOfKubernetes(apiVersion: string): boolean {
  return Object.hasOwn(KIND_INDEX, apiVersion) && OF_KUBERNETES.test(apiVersion);
}

export async function builtInApis(release: number, gates: Readonly<Record<string, boolean>>): Promise<TypeMeta[]> {
  const kinds = new KindLoader({ loaders: LOADERS, sources: [] });
  const switchedOn = Object.entries(GATED).flatMap(([gate, pattern]) => (gates[gate] ? pattern : []));
  const served = Object.entries(SUBRESOURCES).flatMap(([apiVersion, all]) => all.map((kind) => ({ apiVersion, kind })));
  for (const apiVersion of Object.keys(KIND_INDEX).filter(isOfKubernetes)) {
    for (const kind of Object.keys(KIND_INDEX[apiVersion] ?? {})) {
      if (!ON_BY_DEFAULT.test(apiVersion) && !switchedOn.some((gated) => gated.test(`${apiVersion}/${kind}`))) continue;
      await kinds.load({ apiVersion, kind });
      const definition = kinds.definitionOf({ apiVersion, kind }) as KindWithFacts | undefined;
      const { plural, since = release, until = release } = definition?.["~facts"] ?? {};
      if (plural && since <= release && release <= until) served.push({ apiVersion, kind });
    }
  }
  return served;
}
