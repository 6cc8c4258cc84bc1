// A key that an object at hand lacks is a sure fault. A name that is not at hand may still be in the cluster.
import { didYouMean, show } from "@kubekinds/runtime/internal";
import type { Match } from "../field-patterns.js";
import { controllerError, type Finding, warning } from "../finding.js";
import { describeMember, ensure, type Identity } from "../store/identity.js";
import { type Member, readObject } from "../store/member.js";
import { perStore, type Store } from "../store/store.js";
import { isBuiltIn, isPattern, makerOf, SYSTEM_NAMESPACE } from "./products.js";
import { type Part, portsOf, type Reference, referencesOf } from "./reference.js";
import { Suggestions } from "./suggestions.js";
import { VolumeUses } from "./volume-uses.js";

const nameSuggestions = /*#__PURE__*/ perStore(() => new Map<string, Suggestions>());
const partSuggestions = /*#__PURE__*/ new WeakMap<ReadonlySet<Part>, Suggestions>();
const servicePorts = /*#__PURE__*/ new WeakMap<Member, { ports: Set<Part> | undefined }>();

function nearestName(target: Identity, store: Store): string | undefined {
  const { groupKind, namespace, name } = target;
  const suggestions = ensure(
    nameSuggestions(store),
    `${groupKind} ${namespace}`,
    () => new Suggestions(store.ownNames(groupKind, namespace).filter((own) => !isPattern(own))),
  );
  return suggestions.nearestTo(name) ?? (store.context && nearestName(target, store.context));
}

function describeLack(target: Member, noun: string, part: Part, parts: ReadonlySet<Part>): string {
  const names = (): Suggestions => new Suggestions([...parts].filter((own) => typeof own === "string"));
  const suggestion = typeof part === "string" ? ensure(partSuggestions, parts, names).nearestTo(part) : undefined;
  return `${describeMember(target)} has no ${noun} ${show(part)}${didYouMean(suggestion)}`;
}

/** Undefined if the object is not at hand, or if a controller will write keys of its own there. */
function knownKeys(identity: Identity, store: Store): ReadonlySet<Part> | undefined {
  const target = store.find(identity);
  const keys = target?.unknown?.hasUnknownKey(["data"]) ? undefined : target?.digest.keys;
  // One with no keys at all is usually there for a Job or an operator to fill, so it is no sure fault.
  return keys && (keys.size > 0 || store.options.references) && !makerOf(identity, store) ? keys : undefined;
}

function findMissingKeys(reference: Reference, target: Member, isUsed: boolean, store: Store): Finding[] {
  const keys = knownKeys(reference, store);
  return reference.parts.flatMap(({ value, path }) => {
    if (!keys || keys.has(value)) return [];
    const message = describeLack(target, "key", value, keys);
    const related = { member: target, path: ["metadata", "name"] };
    if (keys.size === 0) return warning("not-found", path, `${message}, unless something fills it in`, related);
    if (!isUsed) return warning("not-found", path, `${message} (no container mounts this volume yet)`, related);
    return controllerError("not-found", path, message, related);
  });
}

function findMissingPorts(parts: readonly Match<Part>[], service: Member): Finding[] {
  const { ports } = ensure(servicePorts, service, () => ({ ports: portsOf(readObject(service)) }));
  return parts.flatMap(({ value, path }) => {
    if (!ports || ports.has(value)) return [];
    const related = { member: service, path: ["spec", "ports"] };
    return warning("not-found", path, describeLack(service, "port", value, ports), related);
  });
}

function findMissingName(reference: Reference, store: Store): Finding[] {
  if (!store.options.references || isBuiltIn(reference) || makerOf(reference, store)) return [];
  const suggestion = nearestName(reference, store);
  if (!suggestion && reference.namespace === SYSTEM_NAMESPACE) return [];
  const message = `${describeMember(reference)} is in neither the set nor its context${didYouMean(suggestion)}`;
  return [warning("not-found", reference.path, message)];
}

export function findBrokenReferences(member: Member, store: Store): Finding[] {
  const all = !!store.options.references;
  if (!all && !member.digest.keyDemands?.some((demand) => knownKeys(demand, store)?.has(demand.key) === false))
    return [];
  const object = readObject(member);
  const volumes = new VolumeUses(member, object);
  return referencesOf(member, object, all).flatMap((reference) => {
    const use = volumes.around(reference.path);
    if (use === "replaced") return [];
    const target = store.find(reference);
    if (!target) return findMissingName(reference, store);
    if (reference.parts.length === 0) return [];
    if (target.groupKind === "Service") return findMissingPorts(reference.parts, target);
    return findMissingKeys(reference, target, use !== "unmounted", store);
  });
}
