// Whether a real controller still has work to do. This says only when to stop waiting, and never what the result is.
import { differences, type JsonObject, listAt, textAt, valueAt } from "../json.js";

export const nameOf = (object: unknown): string => textAt(object, "metadata", "name");
export const uidOf = (object: unknown): string => textAt(object, "metadata", "uid");
export const revisionOf = (object: unknown): string => textAt(object, "metadata", "resourceVersion");
export const ownersOf = (object: unknown): JsonObject[] => listAt(object, "metadata", "ownerReferences");
export const finalizersOf = (object: unknown): string[] => listAt(object, "metadata", "finalizers");
export const isDeleted = (object: unknown): boolean => textAt(object, "metadata", "deletionTimestamp") !== "";

const awaits = (object: JsonObject, finalizer: string): boolean =>
  isDeleted(object) && finalizersOf(object).includes(finalizer);

function awaitsCollector(object: JsonObject, all: JsonObject[]): boolean {
  const isBlocked = all.flatMap(ownersOf).some((owner) => owner.uid === uidOf(object) && owner.blockOwnerDeletion);
  if (isDeleted(object)) return awaits(object, "orphan") || (awaits(object, "foregroundDeletion") && !isBlocked);
  return ownersOf(object).some(({ uid }) => {
    const owner = all.find((other) => uidOf(other) === uid);
    return !owner || awaits(owner, "foregroundDeletion");
  });
}

const conditionsOf = (object: JsonObject): JsonObject[] => listAt(object, "status", "conditions");
const lacks = (object: JsonObject, type: string): boolean => !conditionsOf(object).some((each) => each.type === type);

/** Each CRD of a sequence has a group of its own, so its names are always granted. */
const isBeingNamed = (crd: JsonObject): boolean =>
  differences(valueAt(crd, ["spec", "names"]), valueAt(crd, ["status", "acceptedNames"])).length > 0;

/** Its controller is done for now once all that is left of its kind waits for a finalizer. */
function isBeingEmptied(crd: JsonObject, all: JsonObject[]): boolean {
  const left = all.filter(({ apiVersion }) => `${apiVersion}`.startsWith(`${textAt(crd, "spec", "group")}/`));
  return awaits(crd, "customresourcecleanup.apiextensions.k8s.io") && !(left.length > 0 && left.every(isDeleted));
}

/** The kinds that have a controller of their own. */
export const AWAITS_CONTROLLER: Record<string, (object: JsonObject, all: JsonObject[]) => boolean> = {
  APIService: (service) => lacks(service, "Available"),
  CustomResourceDefinition: (crd, all) => lacks(crd, "Established") || isBeingNamed(crd) || isBeingEmptied(crd, all),
  // A true condition says what keeps the controller from finishing. Pods that remain do so with no such condition.
  Namespace: (namespace, all) =>
    isDeleted(namespace) &&
    listAt<string>(namespace, "spec", "finalizers").includes("kubernetes") &&
    !conditionsOf(namespace).some(
      ({ type, status }) =>
        type === "NamespaceContentRemaining" &&
        (status === "True" || all.some((pod) => pod.kind === "Pod" && isDeleted(pod))),
    ),
};

export function isPending(objects: JsonObject[]): boolean {
  // The garbage collector does not watch Events.
  const collected = objects.filter(({ kind }) => kind !== "Event");
  return collected.some(
    (object) => awaitsCollector(object, collected) || AWAITS_CONTROLLER[`${object.kind}`]?.(object, objects),
  );
}
