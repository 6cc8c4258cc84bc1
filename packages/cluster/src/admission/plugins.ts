// The admission plugins of a server that holds a store's objects.

import type { Kind } from "@kubekinds/runtime";
import { type Fields, isObject, NEWEST_RELEASE, parseRelease } from "@kubekinds/runtime/internal";
import { POLICY } from "../digest.js";
import type { Finding } from "../finding.js";
import type { KindRegistry } from "../kinds/registry.js";
import { ensure } from "../store/identity.js";
import type { Member } from "../store/member.js";
import type { Store } from "../store/store.js";
import { defaulted, storedFormOf } from "../strategies.js";
import { admitPods } from "./built-in.js";
import type { AdmissionPlugin, AdmissionRequest, Listers } from "./request.js";

export interface AdmissionChain {
  /** The stored form, as the mutating plugins leave it. */
  mutate(member: Member): Fields;
  validate(member: Member): Finding[];
}

/** In the server's order. */
function pluginsOf(listers: Listers, { modules }: KindRegistry): AdmissionPlugin[] {
  const policies = listers.list(POLICY, "").length > 0 ? modules.policies?.admitByPolicies(listers) : undefined;
  return [admitPods(listers), ...(policies ? [policies] : [])];
}

/** The members of a context are the same in every store. */
const storedForms = /*#__PURE__*/ new WeakMap<Member, Fields>();

/** The server takes the namespace from the request's URL, and clears it where the kind has none. */
function inNamespace(object: Fields, { namespace }: Member): Fields {
  const { namespace: _written, ...metadata } = isObject(object.metadata) ? object.metadata : ({} as Fields);
  return { ...object, metadata: namespace ? { ...metadata, namespace } : metadata };
}

function listersOf(store: Store, kinds: KindRegistry): Listers {
  const isStored = (member?: Member): boolean => member?.standing === "accepted" || member?.standing === "given";
  const lists = new Map<string, Member[]>();
  return {
    store,
    release: parseRelease(store.options.kubernetesVersion) ?? NEWEST_RELEASE,
    definitionOf: (apiVersion, kind) => kinds.definitionOf({ apiVersion, kind }),
    find: (groupKind, namespace, name) => [store.find({ groupKind, namespace, name })].find(isStored),
    list: (groupKind, namespace) =>
      ensure(lists, `${groupKind} ${namespace}`, () => store.list(groupKind, namespace).filter(isStored)),
    stored: (member) =>
      ensure(storedForms, member, () => inNamespace(storedFormOf(member, kinds, store.options), member)),
    withDefaults: (object) => defaulted(object, kinds, store.options),
  };
}

class LazyRequest implements AdmissionRequest {
  #object: Fields | undefined;
  #oldObject: Fields | undefined;

  constructor(
    readonly member: Member,
    readonly definition: Kind,
    private readonly listers: Listers,
    private readonly mutate: AdmissionChain["mutate"],
  ) {}

  get object(): Fields {
    this.#object ??= inNamespace(this.mutate(this.member), this.member);
    return this.#object;
  }

  get oldObject(): Fields | undefined {
    const { member, listers } = this;
    this.#oldObject ??= member.previous && inNamespace(listers.withDefaults(member.previous.read()), member);
    return this.#oldObject;
  }

  get namespaceObject(): Fields | undefined {
    const namespace = this.member.namespace ? this.listers.find("Namespace", "", this.member.namespace) : undefined;
    return namespace && this.listers.stored(namespace);
  }
}

export function admissionChain(store: Store, kinds: KindRegistry): AdmissionChain {
  const listers = listersOf(store, kinds);
  // Made at the first request, so that a malformed object of the context becomes that request's issue.
  let made: AdmissionPlugin[] | undefined;
  const plugins = (): AdmissionPlugin[] => {
    made ??= pluginsOf(listers, kinds);
    return made;
  };
  const mutate = (member: Member): Fields => {
    const object = storedFormOf(member, kinds, store.options);
    for (const plugin of plugins()) plugin.mutate?.(member, object);
    return object;
  };
  return {
    mutate,
    validate(member) {
      const request = member.definition && new LazyRequest(member, member.definition, listers, mutate);
      return request ? plugins().flatMap((plugin) => plugin.validate(request)) : [];
    },
  };
}
