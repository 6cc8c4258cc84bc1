// Finds the bindings that may select an object without trying each, since a cluster can have one for every namespace or
// app.
import type { ILabelSelector } from "@kubekinds/apimachinery";
import type { Fields } from "@kubekinds/runtime/internal";
import { mapAt } from "../../field-patterns.js";
import { ensure } from "../../store/identity.js";
import type { Listers } from "../listers.js";
import type { AdmissionRequest } from "../request.js";
import type { Binding } from "./bindings.js";
import { NAME_LABEL, selectedNamespace } from "./matching.js";

/** By the key of a label and then its value, the bindings that demand it. */
type ByLabel = Map<string, Map<string, Binding[]>>;

/** Files the binding under one label that the selectors demand, if there is one. */
function file(binding: Binding, selectors: (ILabelSelector | undefined)[], index: ByLabel): boolean {
  const [demand] = selectors.flatMap((selector) => [
    ...Object.entries(selector?.matchLabels ?? {}).map(([key, value]) => ({ key, values: [value] })),
    ...(selector?.matchExpressions?.filter(({ operator }) => operator === "In") ?? []),
  ]);
  if (!demand) return false;
  const byValue = ensure(index, demand.key, () => new Map<string, Binding[]>());
  for (const value of demand.values ?? []) ensure(byValue, value, () => []).push(binding);
  return true;
}

function matching(index: ByLabel, object: Fields | undefined): Binding[] {
  return Object.entries(mapAt(object, "metadata", "labels")).flatMap(
    ([key, value]) => index.get(key)?.get(value) ?? [],
  );
}

function matchingNamespace(index: ByLabel, request: AdmissionRequest, listers: Listers): Binding[] {
  const { namespace } = request;
  const known = selectedNamespace(request, listers);
  if (known) return matching(index, known);
  // What has no namespace is always selected, and a Namespace that was not given may have any label but another name.
  return [...index].flatMap(([key, byValue]) =>
    namespace && key === NAME_LABEL ? (byValue.get(namespace) ?? []) : [...byValue.values()].flat(),
  );
}

/** The result may hold bindings that do not select the request, but lacks none that does. It keeps their order. */
export type BindingIndex = (request: AdmissionRequest, listers: Listers) => Binding[];

export function indexBindings(bindings: Binding[]): BindingIndex {
  const byObjectLabel: ByLabel = new Map();
  const byNamespaceLabel: ByLabel = new Map();
  const others = bindings.filter((binding) => {
    const criteria = [binding.spec.matchResources, binding.policySpec.matchConstraints];
    return (
      !file(
        binding,
        criteria.map((each) => each?.objectSelector),
        byObjectLabel,
      ) &&
      !file(
        binding,
        criteria.map((each) => each?.namespaceSelector),
        byNamespaceLabel,
      )
    );
  });
  if (others.length === bindings.length) return () => others;
  return (request, listers) => {
    const byObject = [request.object, request.oldObject].flatMap((object) => matching(byObjectLabel, object));
    const found = new Set([...others, ...byObject, ...matchingNamespace(byNamespaceLabel, request, listers)]);
    return [...found].sort((left, right) => left.position - right.position);
  };
}
