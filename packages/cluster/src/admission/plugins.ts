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

function once<Value>(make: () => Value): () => Value {
  let made: [Value] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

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

function requestFor(member: Member, definition: Kind, listers: Listers, mutated: () => Fields): AdmissionRequest {
  const oldObject = once(() => {
    const previous = member.previous?.read();
    return isObject(previous) ? inNamespace(listers.withDefaults(previous), member) : undefined;
  });
  const object = once(() => inNamespace(mutated(), member));
  return {
    member,
    definition,
    get object() {
      return object();
    },
    get oldObject() {
      return oldObject();
    },
    get namespaceObject() {
      const namespace = member.namespace ? listers.find("Namespace", "", member.namespace) : undefined;
      return namespace && listers.stored(namespace);
    },
  };
}

export function admissionChain(store: Store, kinds: KindRegistry): AdmissionChain {
  const listers = listersOf(store, kinds);
  const plugins = once(() => pluginsOf(listers, kinds));
  const mutate = (member: Member): Fields => {
    const object = storedFormOf(member, kinds, store.options);
    for (const plugin of plugins()) plugin.mutate?.(member, object);
    return object;
  };
  return {
    mutate,
    validate(member) {
      const request = member.definition && requestFor(member, member.definition, listers, () => mutate(member));
      return request ? plugins().flatMap((plugin) => plugin.validate(request)) : [];
    },
  };
}
