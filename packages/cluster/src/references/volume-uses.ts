import type { Fields, PathSegment } from "@kubekinds/runtime/internal";
import { textsAt } from "../field-patterns.js";
import { STATEFUL_SET } from "../pod-templates.js";
import { ensure, type Identity } from "../store/identity.js";

/**
 * The kubelet sets up only the volumes that a container mounts, and a StatefulSet's claim template replaces the volume
 * of its name.
 */
export type VolumeUse = "mounted" | "unmounted" | "replaced";

const MOUNTS = ["containers.*.volumeMounts.*.name", "initContainers.*.volumeMounts.*.name"];

function namesAt(root: unknown, patterns: readonly string[]): Set<unknown> {
  return new Set(patterns.flatMap((pattern) => textsAt(root, pattern).map(({ value }) => value)));
}

export function claimTemplateNames({ groupKind }: Identity, object: Fields): Set<unknown> {
  return namesAt(object, groupKind === STATEFUL_SET ? ["spec.volumeClaimTemplates.*.metadata.name"] : []);
}

/** Tells what becomes of the volumes in one object's pod templates. */
export class VolumeUses {
  readonly #object: Fields;
  readonly #claims: Set<unknown>;
  readonly #mounts: Map<Fields, Set<unknown>> = new Map();

  constructor(identity: Identity, object: Fields) {
    this.#object = object;
    this.#claims = claimTemplateNames(identity, object);
  }

  /** Undefined if the path is not within a volume. */
  around(path: readonly PathSegment[]): VolumeUse | undefined {
    const depth = path.indexOf("volumes");
    if (depth === -1) return undefined;
    const descend = (length: number): Fields =>
      path.slice(0, length).reduce<Fields>((value, key) => value[key] as Fields, this.#object);
    const spec = descend(depth);
    const { name } = descend(depth + 2);
    if (this.#claims.has(name)) return "replaced";
    return ensure(this.#mounts, spec, () => namesAt(spec, MOUNTS)).has(name) ? "mounted" : "unmounted";
  }
}
