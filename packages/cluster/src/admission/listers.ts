// What a plugin can look up, as through the server's listers. Objects that the server would not store are left out.

import { type Fields, isObject, NEWEST_RELEASE, parseRelease } from "@kubekinds/runtime/internal";
import type { KindWithFacts, Strategy } from "@kubekinds/runtime/internal/updates";
import type { KindRegistry } from "../kinds/registry.js";
import { ensure, type Identity } from "../store/identity.js";
import { type Member, readObject } from "../store/member.js";
import type { Store } from "../store/store.js";
import { storedFormOf } from "../strategies.js";
import type { AdmissionPlugin } from "./request.js";

/** What a live cluster has, and a set has not. */
export interface LiveCluster {
  mutatingWebhooks: AdmissionPlugin | undefined;
  validatingWebhooks: AdmissionPlugin | undefined;
  convert(object: Fields, apiVersion: string): Fields;
  /** The kind of the scale subresource, which the registry need not have. */
  scale: { definition: KindWithFacts; strategy: Strategy };
  /** Without reading the object. */
  labelsOf(member: Member): Record<string, string> | undefined;
  /** Stores a quota whose status has changed. */
  updateQuota(quota: Fields): void;
}

/** The members of a context are the same in every store. */
const storedForms = /*#__PURE__*/ new WeakMap<Member, Fields>();
const NONE: readonly Member[] = [];

/** The server takes the namespace from the request's URL, and clears it where the kind has none. */
export function inNamespace(object: Fields, { namespace }: Identity): Fields {
  const { namespace: _written, ...metadata } = isObject(object.metadata) ? object.metadata : ({} as Fields);
  return { ...object, metadata: namespace ? { ...metadata, namespace } : metadata };
}

function isStored(member: Member | undefined): boolean {
  return member?.standing === "accepted" || member?.standing === "given";
}

export class Listers {
  /** The minor version: 34 for Kubernetes 1.34. */
  readonly release: number;
  /** By kind and then namespace. */
  readonly #lists: Map<string, { revision: number; byNamespace: Map<string, readonly Member[]> }> = new Map();

  constructor(
    readonly store: Store,
    readonly kinds: KindRegistry,
    readonly live?: LiveCluster | undefined,
  ) {
    this.release = parseRelease(store.options.kubernetesVersion) ?? NEWEST_RELEASE;
  }

  /** `namespace` is empty for a kind that has none. */
  find(groupKind: string, namespace: string, name: string): Member | undefined {
    const member = this.store.find({ groupKind, namespace, name });
    return isStored(member) ? member : undefined;
  }

  /** The same list until an object of the kind changes, so what is made of a list can be kept by it. */
  list(groupKind: string, namespace: string): readonly Member[] {
    const revision = this.store.revisionOf(groupKind);
    if (revision === 0) return NONE;
    if (this.#lists.get(groupKind)?.revision !== revision)
      this.#lists.set(groupKind, { revision, byNamespace: new Map() });
    const { byNamespace } = this.#lists.get(groupKind) as { byNamespace: Map<string, readonly Member[]> };
    return ensure(byNamespace, namespace, () => this.store.list(groupKind, namespace).filter(isStored));
  }

  /** The object with its defaults and its namespace. Each member's is made once, and then kept. */
  stored<Stored = Fields>(member: Member): Stored {
    const make = (): Fields =>
      this.live ? readObject(member) : inNamespace(storedFormOf(member, this.kinds, this.store.options), member);
    return ensure(storedForms, member, make) as Stored;
  }

  get<Stored = Fields>(groupKind: string, namespace: string, name: string): Stored | undefined {
    const member = this.find(groupKind, namespace, name);
    return member && this.stored<Stored>(member);
  }

  /** Undefined for a kind that has no namespace, and if the Namespace is in neither set nor context. */
  namespaceOf({ namespace }: Identity): Fields | undefined {
    return namespace ? this.get("Namespace", "", namespace) : undefined;
  }
}
