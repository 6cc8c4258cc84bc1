import { type Fields, formatField, isObject, ownValue, show, toPlain } from "@kubekinds/runtime/internal";
import type { DeepPartial, Plain } from "../model-types.js";
import { PatchError } from "./patch-error.js";
import { type ItemChooser, StrategicMerge } from "./strategic-merge.js";
import type { Structure } from "./structure.js";

/** What may be merged into an object of this type, or into an instance. */
export type Overlay<T> = DeepPartial<Plain<T>>;

export type Merge<Base = { apiVersion: string; kind: string }> = <T extends Base>(
  base: T,
  ...overlays: (Overlay<NoInfer<T>> | false | undefined)[]
) => T;

/** kubectl knows a port by its number alone, and so turns 53/TCP into 53/UDP. A further key counts here if it is given. */
const byEveryKey: ItemChooser = ({ keys = [], items }, candidates, overlay) =>
  candidates.find((candidate) =>
    keys.every((key) => {
      const wanted = ownValue(overlay, key);
      return wanted == null || wanted === (ownValue(candidate, key) ?? ownValue(items?.defaults, key));
    }),
  );

function mergeOne(structure: Structure, base: Fields, overlay: unknown): Fields {
  if (!isObject(overlay)) throw new PatchError([], `is ${show(overlay)}, but must be an object`);
  for (const key of ["apiVersion", "kind"]) {
    if (overlay[key] !== undefined && overlay[key] !== base[key])
      throw new PatchError([key], `is ${show(overlay[key])}, but the base's is ${show(base[key])}`);
  }
  const merged = new StrategicMerge(byEveryKey).merge(structure, base, toPlain(overlay));
  if (!merged) throw new PatchError(["$patch"], "cannot delete the whole object");
  return { apiVersion: base.apiVersion, kind: base.kind, ...merged };
}

/** `structureOf` finds the structure of an object's kind. */
export function merger<Base>(structureOf: (base: Fields) => Structure | undefined): Merge<Base> {
  return <T>(base: T, ...overlays: unknown[]): T => {
    if (!isObject(base) || !base.apiVersion || !base.kind)
      throw new TypeError("the base of a merge must be an object with apiVersion and kind");
    const structure = structureOf(base);
    if (!structure)
      throw new TypeError(
        `${show(base.kind)} of ${show(base.apiVersion)} is no kind of this group; use merge from "kubekinds"`,
      );
    let merged = toPlain(base) as Fields;
    for (const [index, overlay] of overlays.entries()) {
      try {
        if (overlay !== false && overlay != null) merged = mergeOne(structure, merged, overlay);
      } catch (error) {
        if (!(error instanceof PatchError)) throw error;
        throw new TypeError(
          [`overlay ${index + 1}${error.path.length > 0 ? ":" : ""}`, formatField(error.path), error.message]
            .filter(Boolean)
            .join(" "),
        );
      }
    }
    const { constructor: Class } = Object.getPrototypeOf(base) ?? {};
    return Class?.kind === base.kind ? new Class(merged) : (merged as T);
  };
}

/** `structures` has the group's kinds by name. */
export function groupMerger<Base>(apiVersion: string, structures: () => Record<string, Structure>): Merge<Base> {
  return merger((base) => (base.apiVersion === apiVersion ? ownValue(structures(), base.kind as string) : undefined));
}
