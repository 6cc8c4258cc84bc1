// What a deployer asks of kustomize, and how its own fields are merged into the folder's kustomization.
import { type Fields, isObject, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../documents/input-text.js";
import type { Release } from "../helm/release.js";
import { below, itemsOf, type Written } from "./written.js";

export interface KustomizeRequest {
  /** One that `SourceFiles` holds. */
  folder: string;
  /** The kustomization of a folder that has none. */
  generated?: Fields | undefined;
  /**
   * Gives the kustomization to build, and leaves `own` as it is. That has its fields in their usual spelling, but of
   * any type. `from` marks a value, at any depth, as written at a path of the deployer's object.
   * @throws {NotBuilt}
   */
  edit?(own: Fields, from: (path: Path, value: unknown) => unknown): Fields;
  /** For the paths that `from` is given. */
  originOf?: Written["originOf"];
  /** The deployer reads the folder's kustomization itself, and passes over what it does not know. */
  dropsUnknownFields?: boolean;
  /** Why the deployer's kustomize refuses each of these. `outside`: a file that is not below its kustomization. */
  refuses?: Partial<Record<"outside" | "charts" | "plugins", string | undefined>>;
  /** Why the deployer's source has no such file. It follows the file's name, as "is ignored" does. */
  lacks?(path: string): string | undefined;
  /** For the charts that set none. */
  capabilities?: Pick<Release, "kubeVersion" | "apiVersions">;
  /** The folder is in someone else's tree, and the issues of its files are reported here. */
  remoteAt?: Origin | undefined;
}

class Mark {
  constructor(
    readonly path: Path,
    readonly value: unknown,
  ) {}
}

function unmarked(value: unknown): unknown {
  if (value instanceof Mark) return unmarked(value.value);
  if (Array.isArray(value)) return value.map(unmarked);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, unmarked(field)]));
}

export function edited(own: Written<Fields>, { edit, originOf }: KustomizeRequest): Written<Fields> {
  const marked = edit?.(own.value, (path, value) => new Mark(path, value)) ?? own.value;
  const asker = { value: undefined, originOf: originOf ?? (() => undefined) };
  // An edit may put the items of a list in another order.
  const items = new Map(itemsOf(own, ...Object.keys(own.value)).map((item) => [item.value, item]));
  return {
    value: unmarked(marked) as Fields,
    originOf(path, atKey) {
      let [node, found]: [unknown, Written] = [marked, own];
      for (const [depth, key] of path.entries()) {
        node = valueAt(node, [key]);
        found = (depth === 1 && isObject(node) && items.get(node)) || below(found, key);
        if (node instanceof Mark) [node, found] = [node.value, below(asker, ...node.path)];
      }
      return found.originOf([], atKey);
    },
  };
}
