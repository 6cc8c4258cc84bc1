// What the reader of a watch has been told, from which follows what it must be told after a gap.
import { exactJson } from "@kubekinds/runtime/internal";
import { readJson } from "./json.js";
import type { ApiObject } from "./resource.js";
import type { WatchEvent } from "./types.js";

interface Known {
  uid: string | undefined;
  resourceVersion: string | undefined;
  /** Text takes less memory than the object, and the reader cannot change it. */
  json: string;
}

const keyOf = ({ metadata }: ApiObject): string => `${metadata?.namespace ?? ""}/${metadata?.name}`;

export class KnownObjects {
  readonly #known = new Map<string, Known>();

  note(event: WatchEvent<ApiObject>): WatchEvent<ApiObject> {
    const { type, object } = event;
    const { uid, resourceVersion } = object.metadata ?? {};
    if (type === "DELETED") this.#known.delete(keyOf(object));
    else this.#known.set(keyOf(object), { uid, resourceVersion, json: exactJson(object) });
    return event;
  }

  *repeat(): Generator<WatchEvent<ApiObject>> {
    for (const { json } of this.#known.values()) yield { type: "MODIFIED", object: readJson(json) as ApiObject };
  }

  /** The events that lead to these objects. One that has vanished is given as it was last seen. */
  *catchUp(objects: readonly ApiObject[]): Generator<WatchEvent<ApiObject>> {
    const current = new Map(objects.map((object) => [keyOf(object), object]));
    for (const [key, { uid, json }] of this.#known) {
      const isGone = !current.has(key) || current.get(key)?.metadata?.uid !== uid;
      if (isGone) yield this.note({ type: "DELETED", object: readJson(json) as ApiObject });
    }
    for (const [key, object] of current) {
      const known = this.#known.get(key);
      if (!known || known.resourceVersion !== object.metadata?.resourceVersion)
        yield this.note({ type: known ? "MODIFIED" : "ADDED", object });
    }
  }
}
