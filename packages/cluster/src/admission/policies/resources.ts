import type { Kind } from "@kubekinds/runtime";
import type { KindFacts } from "@kubekinds/runtime/internal";

/** A kind as the rules of a policy name it. */
export interface Resource {
  group: string;
  version: string;
  /** The plural. Empty for a kind that is not stored, such as a List. */
  resource: string;
  kind: string;
  isNamespaced: boolean;
  isCustom: boolean;
}

function factsOf(definition: Kind): KindFacts {
  return (definition as { "~facts"?: KindFacts })["~facts"] ?? {};
}

export function resourceOf(definition: Kind): Resource {
  const { apiVersion, kind } = definition;
  const { plural = "", namespaced = false, custom = false } = factsOf(definition);
  const slash = apiVersion.indexOf("/");
  const group = apiVersion.slice(0, Math.max(slash, 0));
  return {
    group,
    version: apiVersion.slice(slash + 1),
    resource: plural,
    kind,
    isNamespaced: namespaced,
    isCustom: custom,
  };
}

export function isServed(definition: Kind | undefined, release: number): boolean {
  const { since = release, until = release } = definition ? factsOf(definition) : { since: Infinity };
  return since <= release && release <= until;
}

export function apiVersionOf({ group }: Resource, version: string): string {
  return group ? `${group}/${version}` : version;
}
