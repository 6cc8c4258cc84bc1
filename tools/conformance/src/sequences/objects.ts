// The objects of a sequence: examples under the sequence's own names, and edits of them.
import { check } from "kubekinds";
import { editWithin } from "../explore/edit.js";
import { isObject, type Json, type JsonObject, type Path, textAt, withValue } from "../json.js";
import type { Kind } from "../schema/kinds.js";
import { finalizersOf, isDeleted, nameOf, ownersOf, uidOf } from "./pending.js";
import { oneOf, type Scene, SEQUENCE_LABEL, sometimes, type Target } from "./scene.js";

const MAX_ATTEMPTS = 8;
/** Edits are not tried on our own validator first this often, so that it cannot keep its own faults out. */
const SHARE_UNSEEN = 0.3;

/** The kinds whose names have a form of their own. */
const NAMES: Record<string, (own: string, number: number) => string> = {
  APIService: (own) => `v1.${own}.example.com`,
  CustomResourceDefinition: (own) => `things.${own}.example.com`,
  IPAddress: (_, number) => `192.0.2.${number + 1}`,
  StorageVersion: (own) => `${own}.things`,
};

export function namesOf({ kind, namespaced }: Kind, tag: string): string[] {
  return ["a", "b", "c"].map((letter, number) => {
    const own = namespaced ? letter : `${tag}-${letter}`;
    return NAMES[kind]?.(own, number) ?? own;
  });
}

/** Makes the fields that must agree with the name do so. */
function named(example: JsonObject, name: string): JsonObject {
  const group = name.slice(name.indexOf(".") + 1);
  if (example.kind === "APIService") return withValue(example, ["spec", "group"], group);
  if (example.kind === "ClusterTrustBundle") return withValue(example, ["spec", "signerName"], undefined);
  if (example.kind !== "CustomResourceDefinition") return example;
  return withValue(withValue(example, ["spec", "group"], group), ["spec", "names", "plural"], "things");
}

/** An object with nothing but what tells which it is. */
export function bare({ tag }: Scene, { kind: { apiVersion, kind }, name }: Target): JsonObject {
  return { apiVersion, kind, metadata: { name, labels: { [SEQUENCE_LABEL]: tag } } };
}

/** A name keeps its example throughout a sequence, so that its managers mostly agree on what cannot change. */
export function exampleOf(scene: Scene, target: Target): JsonObject {
  const { kind, name } = target;
  const key = `${kind.apiVersion} ${kind.kind} ${name}`;
  const choices = scene.examples.filter((example) => example.kind === kind).map(({ manifest }) => manifest);
  const example = scene.remembered.get(key) ?? oneOf(scene, ...choices);
  scene.remembered.set(key, example);
  let object = withValue(named(example, name), ["metadata", "name"], name);
  object = withValue(object, ["metadata", "namespace"], kind.namespaced ? sometimes(scene, 0.5, scene.tag) : undefined);
  for (const field of ["involvedObject", "regarding"])
    if (textAt(object, field, "namespace")) object = withValue(object, [field, "namespace"], scene.tag);
  return withValue(object, ["metadata", "labels", SEQUENCE_LABEL], scene.tag);
}

const toggled = <T extends Json>(items: T[], item: T, isSame = (other: T) => other === item): T[] =>
  items.some(isSame) ? items.filter((other) => !isSame(other)) : [...items, item];

function withOwnerToggled(scene: Scene, { kind, name }: Target, object: JsonObject): JsonObject | undefined {
  // An owner comes before its dependents in this order, since the order of a cycle's deletion is by chance.
  const isEarlier = (other: JsonObject): boolean => `${other.kind} ${nameOf(other)}` < `${kind.kind} ${name}`;
  const mayOwn = (other: JsonObject): boolean =>
    isEarlier(other) &&
    other.kind !== "Event" &&
    nameOf(other) !== scene.tag &&
    (kind.namespaced || !textAt(other, "metadata", "namespace"));
  const owner = scene.collection === "owners" ? scene.random.pick(scene.side.objects.filter(mayOwn)) : undefined;
  if (!owner) return undefined;
  const reference = {
    ...{ apiVersion: textAt(owner, "apiVersion"), kind: textAt(owner, "kind"), name: nameOf(owner), uid: uidOf(owner) },
    ...sometimes(scene, 0.6, { blockOwnerDeletion: true }),
    ...sometimes(scene, 0.3, { controller: true }),
  };
  const owners = toggled<JsonObject>(ownersOf(object), reference, ({ uid }) => uid === reference.uid);
  return withValue(object, ["metadata", "ownerReferences"], owners);
}

export function withMetadataEdit(scene: Scene, target: Target, object: JsonObject): JsonObject {
  const set = (path: Path, value: Json | undefined): JsonObject => withValue(object, ["metadata", ...path], value);
  const finalizer = oneOf(scene, "example.com/first", "example.com/second");
  return scene.random.first([
    [4, () => set(["labels", oneOf(scene, "tier", "tier", "team")], sometimes(scene, 0.8, "front", "back"))],
    [2, () => set(["annotations", oneOf(scene, "note", "example.com/by")], sometimes(scene, 0.8, target.manager, ""))],
    [isDeleted(object) ? 10 : 1.5, () => set(["finalizers"], toggled(finalizersOf(object), finalizer))],
    [10, () => withOwnerToggled(scene, target, object)],
  ]) as JsonObject;
}

/** One edit, to the status or else to the rest. Most are ones that we expect the server to take. */
export function withEdit(scene: Scene, target: Target, object: JsonObject, subresource?: "status"): JsonObject {
  const { random, kubernetesVersion } = scene;
  if (!subresource && random.chance(0.35)) return withMetadataEdit(scene, target, object);
  if (random.chance(0.03)) return withValue(object, isObject(object.spec) ? ["spec", "stray"] : ["stray"], 1);
  const written = scene.statuses.filter(({ kind }) => subresource && kind.root === target.kind.root);
  const { manifest } = sometimes(scene, 0.3, ...written) ?? {};
  if (manifest) return withValue(object, ["status"], manifest.status);
  // Each part is sometimes sent to the other's address, where the server must ignore it.
  const isOfStatus = random.chance(subresource ? 0.95 : 0.05);
  const { metadata: _, status = {}, ...rest } = object;
  const isUnseen = random.chance(SHARE_UNSEEN);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const edit = editWithin(scene, target.kind.root, isOfStatus ? { status } : rest, []);
    if (!edit || edit.path[0] === "metadata" || (edit.path[0] === "status") !== isOfStatus) continue;
    const field = edit.path[0] as string;
    const edited = withValue(object, [field], edit.manifest[field]);
    const options = { kubernetesVersion, subresource, previous: target.live && object };
    if (isUnseen || target.kind.custom || check(edited, options).every(({ severity }) => severity !== "error"))
      return edited;
  }
  return withMetadataEdit(scene, target, object);
}
