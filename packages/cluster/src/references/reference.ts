// Reads an object's references by the table, and the parts of an object that a reference can ask for.
import { type Fields, isObject, type PathSegment } from "@kubekinds/runtime/internal";
import { asText, type Match, matchesAt, type PatternTree, patternTree, walkTree } from "../field-patterns.js";
import { ensure, type Identity } from "../store/identity.js";
import { type ReferenceRow, referenceTable } from "./table.js";

/** A key, or the name or number of a port. */
export type Part = string | number;

export interface Reference extends Identity {
  path: PathSegment[];
  parts: Match<Part>[];
}

/** A key that an object needs of a ConfigMap or Secret. */
export interface KeyDemand extends Identity {
  key: Part;
}

type Trees = Map<string, PatternTree<ReferenceRow>>;

const trees: { all?: Trees; withKeys?: Trees } = {};

function treesOf(isWanted: (row: ReferenceRow) => boolean): Trees {
  const rows = new Map<string, ReferenceRow[]>();
  for (const [groupKind, own] of referenceTable()) ensure(rows, groupKind, () => []).push(...own.filter(isWanted));
  return new Map([...rows].map(([groupKind, all]) => [groupKind, patternTree(all)]));
}

function isPart(match: Match): match is Match<Part> {
  return (typeof match.value === "string" || typeof match.value === "number") && !!match.value;
}

/** Those that are not optional. Where `all` is false, only those that can ask for keys. */
export function referencesOf({ groupKind, namespace }: Identity, object: Fields, all: boolean): Reference[] {
  if (all) trees.all ??= treesOf(() => true);
  else trees.withKeys ??= treesOf(({ keys }) => keys !== undefined);
  const tree = (all ? trees.all : trees.withKeys)?.get(groupKind);
  const references: Reference[] = [];
  if (!tree) return references;
  walkTree(tree, object, ({ to, keys, ports = [] }, value, path, holder) => {
    const target = typeof to === "string" ? to : to(holder);
    const name = asText(value);
    if (!target || !name || holder.optional === true) return;
    const parts = (keys ? [keys] : ports).flatMap((pattern) => matchesAt(holder, pattern)).filter(isPart);
    for (const part of parts) part.path = [...path.slice(0, -1), ...part.path];
    // Of the kinds that the table leads to, those with no namespace are all named so.
    const place = target.startsWith("Cluster") ? "" : (asText(holder.namespace) ?? namespace);
    references.push({ groupKind: target, namespace: place, name, path: [...path], parts });
  });
  return references;
}

export function keyDemandsOf(identity: Identity, object: Fields): KeyDemand[] {
  const demands: KeyDemand[] = [];
  for (const { groupKind, namespace, name, parts } of referencesOf(identity, object, false)) {
    for (const { value } of parts) demands.push({ groupKind, namespace, name, key: value });
  }
  return demands;
}

/** Labels and annotations that mark a ConfigMap or Secret into which a controller writes further keys. */
const FILLED_LATER: readonly string[] = [
  "kubernetes.io/service-account.name",
  "service.alpha.openshift.io/inject-cabundle",
  "service.beta.openshift.io/inject-cabundle",
  "config.openshift.io/inject-trusted-cabundle",
  "replicator.v1.mittwald.de/replicate-from",
  "secret-generator.v1.mittwald.de/autogenerate",
  "reflector.v1.k8s.emberstack.com/reflects",
];

function keysAt(value: unknown): string[] {
  return isObject(value) ? Object.keys(value) : [];
}

/** Undefined for other kinds, and where the object does not tell which keys it will have. */
export function keysOf({ groupKind }: Identity, object: Fields): Set<Part> | undefined {
  if (groupKind !== "ConfigMap" && groupKind !== "Secret") return undefined;
  const { labels, annotations } = isObject(object.metadata) ? object.metadata : ({} as Fields);
  if ([...keysAt(labels), ...keysAt(annotations)].some((key) => FILLED_LATER.includes(key))) return undefined;
  return new Set([...keysAt(object.data), ...keysAt(object.stringData), ...keysAt(object.binaryData)]);
}

/** The names and numbers. Undefined for an ExternalName, which takes any port. */
export function portsOf(service: Fields): Set<Part> | undefined {
  if (isObject(service.spec) && service.spec.type === "ExternalName") return undefined;
  const ports = [...matchesAt(service, "spec.ports.*.name"), ...matchesAt(service, "spec.ports.*.port")];
  return new Set(ports.filter(isPart).map(({ value }) => value));
}
