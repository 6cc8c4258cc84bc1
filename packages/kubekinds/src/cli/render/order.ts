import { definedBy, groupOf, typeOf } from "@kubekinds/cluster/internal";
import { type Fields, valueAt } from "@kubekinds/runtime/internal";

export interface Document {
  object: Fields;
  text: string;
}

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
export function inApplyOrder(documents: readonly Document[], namespace: string | undefined): Document[] {
  // Of two that offer the same, the first is kept, so that the later still replaces it.
  const offers = new Map(documents.map((document) => [offerOf(document.object), document] as const).reverse());
  const needed = ({ object }: Document): Document[] =>
    needsOf(object, namespace).flatMap((need) => offers.get(need) ?? []);
  return [...new Set(documents.flatMap((document) => [...needed(document), document]))];
}
