// Finds the earlier version of an object: by group, kind, namespace and name, whatever its file or API version.
import { isObject } from "@kubekinds/runtime/internal";
import type { Subject } from "../../pipeline/objects/subject.js";
import type { Identity } from "../../pipeline/result.js";
import { realName } from "./base.js";

/** An object of the earlier manifests. */
interface Candidate {
  subject: Subject;
  /** It was read back from a cluster. */
  isLive: boolean;
}

export interface PairingOptions {
  /** That of the objects which name none. */
  namespace: string;
  /** Whether an earlier object is still where it was, so that a like one elsewhere is a copy and not its successor. */
  isStillInPlace?: (earlier: Subject) => Promise<boolean>;
}

export function keyOf({ apiVersion, kind, name }: Identity): string {
  return JSON.stringify([apiVersion?.replace(/[^/]*$/, ""), kind, name]);
}

export function metadataOf(object: unknown): Record<string, unknown> {
  return isObject(object) && isObject(object.metadata) ? object.metadata : {};
}

/** How many folders and names two paths share at their ends. */
function sharedEnding(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((path) => path.split(/[\\/]/).reverse());
  const differing = first.findIndex((segment, index) => segment !== second[index]);
  return differing === -1 ? Infinity : differing;
}

export class PreviousObjects {
  /** By key and then by namespace, where "" is none. */
  readonly #candidates: Map<string, Map<string, Candidate[]>> = new Map();
  readonly #options: PairingOptions;

  constructor(subjects: Iterable<Subject>, options: PairingOptions) {
    this.#options = options;
    for (const subject of subjects) {
      const { name, uid } = metadataOf(subject.read());
      subject.release();
      if (!name) continue;
      const [key, namespace] = [keyOf(subject.identity), subject.identity.namespace ?? ""];
      const byNamespace = this.#candidates.get(key) ?? new Map<string, Candidate[]>();
      this.#candidates.set(key, byNamespace.set(namespace, byNamespace.get(namespace) ?? []));
      byNamespace.get(namespace)?.push({ subject, isLive: !!uid });
    }
  }

  /** Undefined if the object is new, or if several earlier ones fit equally well. */
  async find({ identity, input }: Subject): Promise<unknown> {
    const file = realName(input.name);
    const candidates = this.#inNamespace(identity).map(({ subject }) => ({
      subject,
      closeness: sharedEnding(subject.input.name, file),
    }));
    // Of two in one file, kubectl applied the second last.
    const inPlace = candidates.findLast(({ closeness }) => closeness === Infinity);
    if (inPlace) return inPlace.subject.read();
    // A repository has the same object once for each cluster, so the place of its file tells which is meant.
    const moved = [];
    for (const candidate of candidates)
      if (!(await this.#options.isStillInPlace?.(candidate.subject))) moved.push(candidate);
    const [best, second] = moved.sort((a, b) => b.closeness - a.closeness);
    const isClear = best && (best.closeness !== second?.closeness || best.subject.input === second.subject.input);
    return isClear ? best.subject.read() : undefined;
  }

  #inNamespace(identity: Identity): Candidate[] {
    const byNamespace = this.#candidates.get(keyOf(identity)) ?? new Map<string, Candidate[]>();
    const { namespace: fallback } = this.#options;
    const namespace = identity.namespace ?? fallback;
    // A live object has no namespace only if its kind has none, and then the server ignores the manifest's.
    const unplaced = (byNamespace.get("") ?? []).filter(({ isLive }) => isLive || namespace === fallback);
    const found = [...(byNamespace.get(namespace) ?? []), ...unplaced];
    if (found.length > 0 || identity.namespace || byNamespace.size !== 1) return found;
    // The manifest leaves its namespace to `kubectl -n`, and the cluster's objects were listed in the same way.
    return [...byNamespace.values()].flat().filter(({ isLive }) => isLive);
  }
}
