// What a cluster serves, in both forms of discovery: a document for each group-version, and one for all of them.
import { addTo, ensure } from "@kubekinds/cluster/internal";
import { type ApiResource, byVersionPriority } from "@kubekinds/cluster/internal/server";
import type { Fields } from "@kubekinds/runtime/internal";
import { namesOf } from "./names.js";

export interface Subresource {
  name: string;
  /** What is sent and replied there. `group` and `version` are given only if they are not the resource's own. */
  type: { kind: string; group?: string; version?: string };
  verbs: string[];
}

const OTHER_SUBRESOURCES: Record<string, Partial<Subresource>> = {
  scale: { type: { group: "autoscaling", version: "v1", kind: "Scale" } },
  finalize: { verbs: ["update"] },
};

export function subresourcesOf({ subresources, kind }: ApiResource): Subresource[] {
  const usual = { type: { kind }, verbs: ["get", "patch", "update"] };
  return subresources.map((name) => ({ name, ...usual, ...OTHER_SUBRESOURCES[name] }));
}

/** The resources by group and then by version, in the order in which a client prefers them for a name that several have. */
export type Groups = Map<string, Map<string, ApiResource[]>>;

export function groupsOf(resources: ApiResource[]): Groups {
  const isAdded = ({ group, strategy }: ApiResource): number =>
    Number(strategy.custom || (group.includes(".") && !group.endsWith(".k8s.io")));
  const sorted = resources.toSorted(
    (a, b) =>
      isAdded(a) - isAdded(b) ||
      a.group.localeCompare(b.group, "en") ||
      byVersionPriority(a.version, b.version) ||
      a.plural.localeCompare(b.plural, "en"),
  );
  const groups: Groups = new Map();
  for (const resource of sorted) {
    const byVersion = ensure(groups, resource.group, () => new Map());
    addTo(byVersion, resource.version, resource);
  }
  return groups;
}

export function apiGroup(name: string, byVersion: Map<string, unknown>): Fields {
  const versions = [...byVersion.keys()].map((version) => ({ groupVersion: `${name}/${version}`, version }));
  return { name, versions, preferredVersion: versions[0] };
}

export function apiResourceList(groupVersion: string, served: readonly ApiResource[]): Fields {
  const resources = served.flatMap((resource) => {
    const { plural, namespaced, kind, verbs } = resource;
    const { singular, ...names } = namesOf(resource);
    const below = subresourcesOf(resource).map(({ name, type, verbs }) => ({
      name: `${plural}/${name}`,
      singularName: "",
      namespaced,
      ...type,
      verbs,
    }));
    return [{ name: plural, singularName: singular, namespaced, kind, verbs, ...names }, ...below];
  });
  return { kind: "APIResourceList", apiVersion: "v1", groupVersion, resources };
}

function resourceDiscovery(resource: ApiResource): Fields {
  const { plural, group, version, kind, namespaced, verbs } = resource;
  const { singular, ...names } = namesOf(resource);
  const subresources = subresourcesOf(resource).map(({ name, type, verbs }) => ({
    subresource: name,
    responseKind: { group, version, ...type },
    verbs,
  }));
  return {
    resource: plural,
    responseKind: { group, version, kind },
    scope: namespaced ? "Namespaced" : "Cluster",
    singularResource: singular,
    verbs,
    ...names,
    ...(subresources.length > 0 && { subresources }),
  };
}

/** An item of an APIGroupDiscoveryList. */
export function groupDiscovery(name: string, byVersion: Map<string, ApiResource[]>): Fields {
  const versions = [...byVersion].map(([version, resources]) => ({
    version,
    resources: resources.map(resourceDiscovery),
    freshness: "Current",
  }));
  return { metadata: name ? { name } : {}, versions };
}
