import type { Issue, Kind } from "@kubekinds/runtime";
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import { digestOf } from "./digest.js";
import { asText } from "./field-patterns.js";
import { ensure, IdentityMap } from "./identity-map.js";
import { groupKindOf, type Identity, type Member, type ObjectSource, type Standing } from "./member.js";
import { DEFAULT_NAMESPACE, type SetOptions } from "./options.js";

/** After one of these the fields of an object may hold anything. */
const MISSHAPEN: ReadonlySet<string> = /*#__PURE__*/ new Set(["type", "limit", "options", "unchecked"]);

function standingOf(issues: readonly Issue[] | undefined): Standing {
  if (!issues) return "given";
  let standing: Standing = "accepted";
  for (const { code, severity, source } of issues) {
    // The cluster may well know a kind that is not known here.
    if (severity !== "error" || code === "unknown-kind") continue;
    if (MISSHAPEN.has(code)) return "misshapen";
    if (source === "apiserver") standing = "refused";
  }
  return standing;
}

/** One string for all objects of a kind is quicker to look up than a new one for each. */
const groupKinds = /*#__PURE__*/ new WeakMap<Kind, string>();

/** Undefined without an apiVersion and a kind. A kind that is not known is taken to have a namespace. */
export function identityOf(object: Fields, definition: Kind | undefined, placement?: string): Identity | undefined {
  const apiVersion = asText(object.apiVersion);
  const kind = asText(object.kind);
  if (!apiVersion || !kind) return undefined;
  const metadata = isObject(object.metadata) ? object.metadata : {};
  const namespaced = (definition as { namespaced?: boolean } | undefined)?.namespaced !== false;
  return {
    groupKind: definition
      ? ensure(groupKinds, definition, () => groupKindOf(apiVersion, kind))
      : groupKindOf(apiVersion, kind),
    namespace: namespaced ? (asText(metadata.namespace) ?? placement ?? DEFAULT_NAMESPACE) : "",
    name: asText(metadata.name) ?? "",
  };
}

/**
 * Objects that are applied together, indexed as they are added. Behind a set stands its context, itself a set, which
 * many sets can share. Of two objects with one identity, the later is the one that the cluster ends up with.
 */
export class ObjectSet {
  readonly members: Member[] = [];
  readonly #byIdentity: IdentityMap<Member> = new IdentityMap();
  readonly #makers: IdentityMap<Member> = new IdentityMap();
  /** By member, the earlier one of the same identity. */
  readonly replaced: Map<Member, Member> = new Map();
  /** Whether anything here or in the context asks for admission checks. */
  isGoverned: boolean;

  constructor(
    readonly options: SetOptions,
    readonly context?: ObjectSet | undefined,
  ) {
    this.isGoverned = context?.isGoverned ?? !!options.podSecurity;
  }

  /** `issues` are those of the object's own check. Without them the object is consulted, and not judged. */
  add(object: unknown, source: ObjectSource, definition?: Kind, issues?: readonly Issue[]): Member | undefined {
    if (!isObject(object)) return undefined;
    const identity = identityOf(object, definition, this.options.namespace);
    if (!identity) return undefined;
    const member: Member = {
      groupKind: identity.groupKind,
      namespace: identity.namespace,
      name: identity.name,
      apiVersion: object.apiVersion as string,
      kind: object.kind as string,
      source,
      standing: standingOf(issues),
      definition,
      digest: digestOf(identity, object, !!this.options.references),
    };
    this.members.push(member);
    if (member.name) {
      const earlier = this.#byIdentity.get(member);
      if (earlier) this.replaced.set(member, earlier);
      this.#byIdentity.set(member, member);
    }
    for (const product of member.digest.products ?? []) this.#makers.set(product, member);
    this.isGoverned ||= member.digest.governs;
    return member;
  }

  find(identity: Identity): Member | undefined {
    return this.#byIdentity.get(identity) ?? this.context?.find(identity);
  }

  /** Whether no later object takes the place of this member of the set or of its context. */
  isCurrent(member: Member): boolean {
    return !member.name || this.find(member) === member;
  }

  /** The current members of a kind in a namespace, the context's first. */
  list(groupKind: string, namespace: string): Member[] {
    const own = this.#byIdentity.byName(groupKind, namespace);
    const given = this.context?.list(groupKind, namespace) ?? [];
    return own ? [...given.filter(({ name }) => !own.has(name)), ...own.values()] : given;
  }

  /** The member whose controller will make an object. */
  makerOf(identity: Identity): Member | undefined {
    return this.#makers.get(identity) ?? this.context?.makerOf(identity);
  }

  /** The names that this set has or will make, apart from those of its context. */
  ownNames(groupKind: string, namespace: string): string[] {
    return [this.#byIdentity, this.#makers].flatMap((map) => [...(map.byName(groupKind, namespace)?.keys() ?? [])]);
  }
}

/** Makes an index of a set when it is first asked for, so that a context's is made once for all the sets. */
export function perSet<Index>(build: (set: ObjectSet) => Index): (set: ObjectSet) => Index {
  const indexes = new WeakMap<ObjectSet, Index>();
  return (set) => ensure(indexes, set, () => build(set));
}
