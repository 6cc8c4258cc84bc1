// Which objects a list or a watch is about: its namespace, its label selector and its field selector.

import { matchesSelector, parseSelector } from "@kubekinds/apimachinery";
import { ownValue, show } from "@kubekinds/runtime/internal";
import { readAs } from "./persist.js";
import type { ApiObject } from "./resources.js";
import type { ApiRequest } from "./server.js";
import { badRequest } from "./status.js";
import type { StoredObject } from "./storage.js";

export interface Selection {
  /** Undefined for all namespaces. */
  namespace: string | undefined;
  /** The one name that can match, if the selector says so. */
  name: string | undefined;
  hasSelector: boolean;
  matches(object: StoredObject): boolean;
}

interface FieldTerm {
  field: string;
  isEqual: boolean;
  value: string;
}

/** A backslash keeps a comma, an equals sign or another backslash in a value. */
function parseFieldSelector(text: string): FieldTerm[] {
  return (text.match(/(?:\\.?|[^,\\])+/gs) ?? []).map((term) => {
    const [, field, sign, value] = /^([^=]*?)(!=|==|=)((?:\\[\\,=]|[^\\=])*)$/s.exec(term) ?? [];
    if (field === undefined || value === undefined)
      throw badRequest(`${show(term)} in the field selector must be such as field=value or field!=value`);
    return { field, isEqual: sign !== "!=", value: value.replace(/\\(.)/g, "$1") };
  });
}

/** Such as `tier>1`. A LabelSelector cannot say this, so it is left to ask only that the label is there. */
const COMPARISON = /(?<=^|,)\s*([^\s,=!()<>]+)\s*([<>])\s*(\d+)\s*(?=,|$)/g;

function labelsMatcher(text: string): (labels: StoredObject["labels"]) => boolean {
  const comparisons = [...text.matchAll(COMPARISON)];
  const holds = (label: string | undefined, sign: string | undefined, bound: number): boolean =>
    /^\d+$/.test(label ?? "") && (sign === "<" ? Number(label) < bound : Number(label) > bound);
  try {
    const selector = parseSelector(text.replace(COMPARISON, "$1"));
    return (labels) =>
      matchesSelector(selector, labels) &&
      comparisons.every(([, key = "", sign, bound]) => holds(ownValue(labels, key), sign, Number(bound)));
  } catch (error) {
    throw error instanceof SyntaxError ? badRequest(error.message) : error;
  }
}

export function selectionOf(request: ApiRequest, query: URLSearchParams): Selection {
  const { server, resource } = request;
  const { selectable = {} } = resource.rules;
  const labelSelector = query.get("labelSelector") ?? "";
  const matchesLabels = labelsMatcher(labelSelector);
  const terms = parseFieldSelector(query.get("fieldSelector") ?? "");
  const ofMetadata: Record<string, "name" | "namespace"> = { "metadata.name": "name" };
  // A kind that lists its own selectable fields has the namespace among them only if it has one, but for this.
  const lacksNamespace = resource.namespaced ? resource.kind === "PodCertificateRequest" : !!resource.rules.selectable;
  if (!lacksNamespace) ofMetadata["metadata.namespace"] = "namespace";
  const fields = [...Object.keys(ofMetadata), ...Object.keys(selectable)];
  const unknown = terms.find(({ field }) => !fields.includes(field));
  if (unknown)
    throw badRequest(`a ${resource.kind} cannot be selected by ${show(unknown.field)}, only by ${fields.join(", ")}`);

  const namespace = request.namespace || undefined;
  const matches = (stored: StoredObject): boolean => {
    if ((namespace && stored.namespace !== namespace) || !matchesLabels(stored.labels)) return false;
    let object: ApiObject | undefined;
    return terms.every(({ field, isEqual, value }) => {
      const key = ownValue(ofMetadata, field);
      if (!key) object ??= readAs(server, resource, stored);
      return ((key ? stored[key] : selectable[field]?.(object as ApiObject)) === value) === isEqual;
    });
  };
  const name = terms.find(({ field, isEqual }) => field === "metadata.name" && isEqual)?.value;
  return { namespace, name, hasSelector: terms.length > 0 || labelSelector.trim() !== "", matches };
}
