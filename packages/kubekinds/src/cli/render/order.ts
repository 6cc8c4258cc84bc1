import { definedBy, groupOf, typeOf } from "@kubekinds/cluster/internal";
import { type Fields, valueAt } from "@kubekinds/runtime/internal";

/** What a Namespace or a CRD makes possible. */
function offerOf(object: Fields): string | undefined {
  if (object.apiVersion === "v1" && object.kind === "Namespace") return `in ${valueAt(object, ["metadata", "name"])}`;
  const defined = definedBy(object);
  return defined && `a ${defined.kind}.${defined.group}`;
}

function needsOf(object: Fields, namespace: string | undefined): string[] {
  const type = typeOf(object);
  // These two lie in no namespace, and are of shipped kinds.
  if (!type || offerOf(object)) return [];
  return [
    `in ${valueAt(object, ["metadata", "namespace"]) || namespace}`,
    `a ${type.kind}.${groupOf(type.apiVersion)}`,
  ];
}

/** kubectl sends objects one by one, so a Namespace or a CRD moves up to the first that needs it. Nothing else moves. */
export function inApplyOrder(objects: readonly Fields[], namespace: string | undefined): Fields[] {
  // Of two that offer the same, the first is kept, so that the later still replaces it.
  const offers = new Map(objects.map((object) => [offerOf(object), object] as const).reverse());
  const ordered = new Set<Fields>();
  for (const object of objects) {
    for (const need of needsOf(object, namespace)) if (offers.has(need)) ordered.add(offers.get(need) as Fields);
    ordered.add(object);
  }
  return [...ordered];
}
