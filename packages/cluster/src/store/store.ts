import type { ClusterOptions } from "../options.js";
import { ensure, type Identity, IdentityMap } from "./identity.js";
import type { Member } from "./member.js";

/**
 * The objects of a cluster, indexed as they are added. Behind a store stands its context, itself a store, which many
 * can share. Of two objects with one identity, the later is the one that the cluster ends up with.
 */
export class Store {
  readonly members: Member[] = [];
  readonly #byIdentity: IdentityMap<Member> = new IdentityMap();
  readonly #makers: IdentityMap<Member> = new IdentityMap();
  /** By kind, how many changes there have been. */
  readonly #revisions: Map<string, number> = new Map();
  /** By member, the earlier one of the same identity. */
  readonly replaced: Map<Member, Member> = new Map();
  /** Whether anything here or in the context asks for admission checks. */
  needsAdmission: boolean;

  constructor(
    readonly options: ClusterOptions,
    readonly context?: Store | undefined,
  ) {
    this.needsAdmission = context?.needsAdmission ?? !!options.podSecurity;
  }

  add(member: Member): void {
    this.members.push(member);
    this.#noteChange(member);
    if (member.name) {
      const earlier = this.#byIdentity.get(member);
      if (earlier) this.replaced.set(member, earlier);
      this.#byIdentity.set(member, member);
    }
    for (const product of member.digest.products ?? []) this.#makers.set(product, member);
    this.needsAdmission ||= member.digest.configures;
  }

  /** For a cluster that lives on, and so keeps no member that another has replaced. */
  put(member: Member): void {
    this.#noteChange(member);
    this.#byIdentity.set(member, member);
  }

  remove(identity: Identity): void {
    this.#noteChange(identity);
    this.#byIdentity.delete(identity);
  }

  /** The current members apart from those of its context. With no kind or no namespace, those of all. */
  own(groupKind: string | undefined, namespace: string | undefined): Iterable<Member> {
    return this.#byIdentity.values(groupKind, namespace);
  }

  find(identity: Identity): Member | undefined {
    return this.#byIdentity.get(identity) ?? this.context?.find(identity);
  }

  /** Whether no later object takes the place of this member of the store or of its context. */
  isCurrent(member: Member): boolean {
    return !member.name || this.find(member) === member;
  }

  /** The current members of a kind in a namespace, the context's first. */
  list(groupKind: string, namespace: string): Member[] {
    const own = this.#byIdentity.byName(groupKind, namespace);
    const given = this.context?.list(groupKind, namespace) ?? [];
    return own ? [...given.filter(({ name }) => !own.has(name)), ...own.values()] : given;
  }

  /** Grows with each change to an object of the kind, and is 0 if there has never been one. */
  revisionOf(groupKind: string): number {
    return (this.#revisions.get(groupKind) ?? 0) + (this.context?.revisionOf(groupKind) ?? 0);
  }

  #noteChange({ groupKind }: Identity): void {
    this.#revisions.set(groupKind, (this.#revisions.get(groupKind) ?? 0) + 1);
  }

  /** The member whose controller will make an object. */
  makerOf(identity: Identity): Member | undefined {
    return this.#makers.get(identity) ?? this.context?.makerOf(identity);
  }

  /** The names that this store has or will make, apart from those of its context. */
  ownNames(groupKind: string, namespace: string): string[] {
    return [this.#byIdentity, this.#makers].flatMap((map) => [...(map.byName(groupKind, namespace)?.keys() ?? [])]);
  }
}

/** Makes an index of a store when it is first asked for, so that a context's is made once for all the stores. */
export function perStore<Index>(build: (store: Store) => Index): (store: Store) => Index {
  const indexes = new WeakMap<Store, Index>();
  return (store) => ensure(indexes, store, () => build(store));
}
