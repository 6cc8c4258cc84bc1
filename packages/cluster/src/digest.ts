import type { Fields } from "@kubekinds/runtime/internal";
import { type Claim, claimsOf } from "./controllers/claims.js";
import { mapAt } from "./field-patterns.js";
import { type PodGroup, podGroupsOf } from "./references/pod-groups.js";
import { productsOf } from "./references/products.js";
import { type KeyDemand, keyDemandsOf, keysOf, type Part } from "./references/reference.js";
import type { Identity } from "./store/identity.js";

/** The little of an object that the checks of other objects ask for, or that tells whether it needs a second reading. */
export interface Digest {
  /** It has a say in the admission of others. */
  configures: boolean;
  /** Those of a ConfigMap or Secret. */
  keys: ReadonlySet<Part> | undefined;
  keyDemands: readonly KeyDemand[] | undefined;
  claims: readonly Claim[] | undefined;
  products: readonly Identity[] | undefined;
  /** Only under `references`. */
  podGroups: readonly PodGroup[] | undefined;
}

const EMPTY: Digest = {
  configures: false,
  keys: undefined,
  keyDemands: undefined,
  claims: undefined,
  products: undefined,
  podGroups: undefined,
};

export const MUTATING_POLICY = "MutatingAdmissionPolicy.admissionregistration.k8s.io";
export const VALIDATING_POLICY = "ValidatingAdmissionPolicy.admissionregistration.k8s.io";
export const POLICIES: readonly string[] = [MUTATING_POLICY, VALIDATING_POLICY];
export const POD_SECURITY_LABEL = "pod-security.kubernetes.io/";

/** A store with no such object needs none of the admission code. */
function configuresAdmission({ groupKind }: Identity, object: Fields): boolean {
  if (groupKind !== "Namespace")
    return groupKind === "LimitRange" || groupKind === "ResourceQuota" || POLICIES.includes(groupKind);
  return Object.keys(mapAt(object, "metadata", "labels")).some((key) => key.startsWith(POD_SECURITY_LABEL));
}

/** A list that was grown item by item has room to spare, which a copy has not. */
function compact<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items.slice() : undefined;
}

export function digestOf(identity: Identity, object: Fields, references: boolean): Digest {
  const digest: Digest = {
    configures: configuresAdmission(identity, object),
    keys: keysOf(identity, object),
    keyDemands: compact(keyDemandsOf(identity, object)),
    claims: compact(claimsOf(identity, object)),
    products: compact(productsOf(identity, object)),
    podGroups: references ? compact(podGroupsOf(identity, object)) : undefined,
  };
  const { configures, keys, keyDemands, claims, products, podGroups } = digest;
  return configures || keys || keyDemands || claims || products || podGroups ? digest : EMPTY;
}
