// The moves that read or delete.
import { setTimeout } from "node:timers/promises";
import { descendants, type JsonObject, textAt } from "../json.js";
import { finalizersOf, isDeleted, nameOf, ownersOf, revisionOf, uidOf } from "./pending.js";
import { LAG_MS } from "./real-side.js";
import { oneOf, PATCH_TYPES, type Query, type Scene, SEQUENCE_LABEL, send, sometimes, type Target } from "./scene.js";
import { type Move, staleRevision } from "./writes.js";

const LABEL_SELECTORS = [
  "tier=front",
  "tier!=front",
  "tier in (front,back)",
  "tier notin (back)",
  "team",
  "!team",
  "tier==back,!team",
];

/** Some kinds can be selected by fields of these names. The others must refuse them. */
const SELECTABLE =
  /^(metadata\.name(space)?|type|reason|reportingComponent|(involvedObject|regarding)\.\w+|status\.(phase|replicas|podIP)|spec\.(type|replicas|nodeName|restartPolicy|schedulerName|serviceAccountName|hostNetwork|unschedulable|signerName|driver|clusterIP))$/;

function fieldSelector(scene: Scene, { live, name }: Target): string {
  const fields = descendants(live ?? {}).filter(([path]) => SELECTABLE.test(path.join(".")));
  const [path, value] = scene.random.pick(fields) ?? [["metadata", "name"], name];
  return `${path.join(".")}${oneOf(scene, "=", "==", "!=")}${value}`;
}

/** Outside its namespace, a sequence sees only what has its label. */
function selectors(scene: Scene, target: Target, isInNamespace: boolean): Query {
  const labels = [
    isInNamespace ? undefined : `${SEQUENCE_LABEL}=${scene.tag}`,
    sometimes(scene, 0.45, ...LABEL_SELECTORS),
  ];
  return {
    labelSelector: labels.filter(Boolean).join(",") || undefined,
    fieldSelector: sometimes(scene, 0.3, fieldSelector(scene, target)),
  };
}

export const get: Move = (scene, target, subresource) => {
  const at = subresource && `/${target.name}/${subresource}`;
  return send(scene, target, { verb: subresource ? `get ${subresource}` : "get", method: "GET", at });
};

export const list: Move = async (scene, target) => {
  const { namespaced, prefix, resource } = target.kind;
  const isInNamespace = namespaced && scene.random.chance(0.85);
  const collection = isInNamespace ? undefined : `${prefix}/${resource}`;
  // Elsewhere, whether a page is the last depends on the objects of other sequences.
  const query: Query = {
    ...selectors(scene, target, isInNamespace),
    limit: sometimes(scene, isInNamespace ? 0.4 : 0, 1, 1, 2, 500),
  };
  do {
    const answer = await send(scene, target, { verb: "list", method: "GET", collection, at: "", query });
    query.continue = textAt(answer?.body, "metadata", "continue");
  } while (query.continue);
};

/** A version at which the sequence wrote. What a garbage collector wrote before and after one is by chance. */
function pastRevision({ random, side, collection, tag }: Scene): string | undefined {
  const written = side.objects.filter((object) => !isDeleted(object) && nameOf(object) !== tag);
  return (collection === "policies" && revisionOf(random.pick(written))) || undefined;
}

/** A watch from an earlier version or with initial events, or a list at an earlier version. */
export const lookBack: Move = async (scene, target) => {
  const resourceVersion = sometimes(scene, 0.7, pastRevision(scene));
  const query = { ...selectors(scene, target, target.kind.namespaced), resourceVersion };
  const sending = { method: "GET", at: "" };
  if (resourceVersion && scene.random.chance(0.4))
    return send(scene, target, {
      ...sending,
      verb: "list at a version",
      query: { ...query, resourceVersionMatch: "Exact" },
    });
  // With no version, the server waits for its cache to reach that of etcd, which etcd 3.4.16 does not tell it.
  query.resourceVersion ??= "0";
  await setTimeout(LAG_MS);
  const verb = resourceVersion ? "watch from a version" : "watch from the start";
  return send(scene, target, { ...sending, verb, query: { ...query, watch: true, timeoutSeconds: 1 } });
};

const SHARE_WITH_POLICY = { none: 0, policies: 0.3, owners: 0.8 };

function deleteOptions(scene: Scene): JsonObject {
  return {
    ...sometimes(scene, SHARE_WITH_POLICY[scene.collection], {
      propagationPolicy: oneOf(scene, "Background", "Foreground", "Orphan"),
    }),
    ...sometimes(scene, 0.25, { gracePeriodSeconds: oneOf(scene, 0, 0, 10, 600) }),
    ...sometimes(scene, 0.07, { dryRun: ["All"] }),
  };
}

export const remove: Move = (scene, target) => {
  const options = deleteOptions(scene);
  if (scene.random.chance(0.3))
    return send(scene, target, { verb: "delete", method: "DELETE", query: options as Query });
  const uid = uidOf(target.live) || "other";
  const preconditions = sometimes<JsonObject>(
    scene,
    0.3,
    { uid },
    { uid, resourceVersion: revisionOf(target.live) },
    { uid: "other" },
    { resourceVersion: staleRevision(scene, target) },
  );
  const body = { apiVersion: "v1", kind: "DeleteOptions", ...options, ...(preconditions && { preconditions }) };
  return send(scene, target, { verb: "delete", method: "DELETE", body });
};

export const removeCollection: Move = async (scene, target) => {
  const query = selectors(scene, target, target.kind.namespaced);
  const body = deleteOptions(scene);
  // Under the other policies, the garbage collector would race the request to the dependents in the collection.
  if (scene.side.objects.some((object) => object.kind === target.kind.kind && ownersOf(object).length > 0))
    body.propagationPolicy = "Background";
  await send(scene, target, { verb: "deletecollection", method: "DELETE", at: "", query, body });
  // The reply does not show what stays for its finalizers.
  await send(scene, target, { verb: "list", method: "GET", at: "", query });
};

/** As the controller that a finalizer stands for does, once it has cleaned up. */
export const finalize: Move = (scene, target) => {
  const body = { metadata: { finalizers: finalizersOf(target.live).slice(1) } };
  return send(scene, target, { verb: "merge patch", method: "PATCH", body, contentType: PATCH_TYPES.merge });
};
