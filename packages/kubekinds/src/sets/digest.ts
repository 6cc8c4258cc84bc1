import type { Fields } from "@kubekinds/runtime/internal";
import { governsOthers } from "./admission/governors.js";
import { type Claim, claimsOf } from "./faults/claims.js";
import type { Identity } from "./member.js";
import { type PodGroup, podGroupsOf } from "./references/pod-groups.js";
import { productsOf } from "./references/products.js";
import { type KeyDemand, keyDemandsOf, keysOf, type Part } from "./references/reference.js";

/** The little of an object that the checks of other objects ask for, or that tells whether it needs a second reading. */
export interface Digest {
  /** It has a say in the admission of others. */
  governs: boolean;
  /** Those of a ConfigMap or Secret. */
  keys: ReadonlySet<Part> | undefined;
  keyDemands: readonly KeyDemand[] | undefined;
  claims: readonly Claim[] | undefined;
  products: readonly Identity[] | undefined;
  /** Only under `references`. */
  podGroups: readonly PodGroup[] | undefined;
}

const EMPTY: Digest = {
  governs: false,
  keys: undefined,
  keyDemands: undefined,
  claims: undefined,
  products: undefined,
  podGroups: undefined,
};

/** A list that was grown item by item has room to spare, which a copy has not. */
function compact<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items.slice() : undefined;
}

export function digestOf(identity: Identity, object: Fields, references: boolean): Digest {
  const digest: Digest = {
    governs: governsOthers(identity, object),
    keys: keysOf(identity, object),
    keyDemands: compact(keyDemandsOf(identity, object)),
    claims: compact(claimsOf(identity, object)),
    products: compact(productsOf(identity, object)),
    podGroups: references ? compact(podGroupsOf(identity, object)) : undefined,
  };
  const { governs, keys, keyDemands, claims, products, podGroups } = digest;
  return governs || keys || keyDemands || claims || products || podGroups ? digest : EMPTY;
}
