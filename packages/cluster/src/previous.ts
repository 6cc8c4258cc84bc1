// Pairs an object with the one that it changes: by group, kind, namespace and name, whatever their API versions.

import type { Kind } from "@kubekinds/runtime";
import { textAt } from "./field-patterns.js";
import { DEFAULT_NAMESPACE } from "./options.js";
import { addTo, ensure, identityOf } from "./store/identity.js";

const NONE: readonly never[] = [];

/** The earlier objects of one kind and name. */
interface Namesakes<Source> {
  all: Source[];
  byNamespace: Map<string, Source[]>;
  /** They were read back from a cluster. */
  areLive: boolean;
}

/** `Source` is whatever gives the caller an object again. */
export class PreviousObjects<Source> {
  readonly #namesakes: Map<string, Namesakes<Source>> = new Map();
  readonly #placement: string;

  /** `placement` is the namespace of the objects that name none. */
  constructor(placement: string = DEFAULT_NAMESPACE) {
    this.#placement = placement;
  }

  /** It does not ask for the object's kind, which would have to be loaded even if nothing changes the object. */
  add(object: unknown, source: Source): void {
    const identity = identityOf(object, undefined, this.#placement);
    if (!identity?.name) return;
    const namesakes = ensure(this.#namesakes, `${identity.groupKind} ${identity.name}`, () => ({
      all: [],
      byNamespace: new Map(),
      areLive: true,
    }));
    namesakes.all.push(source);
    namesakes.areLive &&= !!textAt(object, "metadata", "uid");
    addTo(namesakes.byNamespace, identity.namespace, source);
  }

  /** The objects that this one may change, in the order in which they were added. Equal questions get the same list. */
  candidatesFor(object: unknown, definition: Kind | undefined): readonly Source[] {
    const identity = this.#namesakes.size > 0 && identityOf(object, definition, this.#placement);
    const namesakes = identity && this.#namesakes.get(`${identity.groupKind} ${identity.name}`);
    if (!identity || !namesakes) return NONE;
    const { all, byNamespace, areLive } = namesakes;
    // A manifest may leave its namespace to `kubectl -n`, with which the cluster's objects were listed too.
    const isListedAlike = areLive && byNamespace.size === 1 && !textAt(object, "metadata", "namespace");
    return !identity.namespace || isListedAlike ? all : (byNamespace.get(identity.namespace) ?? NONE);
  }
}
