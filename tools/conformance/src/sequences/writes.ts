// The moves that create or change an object.
import { isPrefix } from "../compare/causes.js";
import {
  descendants,
  differences,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  valueAt,
  withValue,
} from "../json.js";
import { clientPatch, PatchError, withLastApplied } from "../updates/client-patch.js";
import { bare, exampleOf, withEdit, withMetadataEdit } from "./objects.js";
import { revisionOf } from "./pending.js";
import { oneOf, PATCH_TYPES, type Scene, send, sometimes, type Target, writeOptions } from "./scene.js";

export type Subresource = "status" | "scale" | undefined;
export type Move = (scene: Scene, target: Target, subresource?: Subresource) => Promise<unknown>;

const REVISION = ["metadata", "resourceVersion"];

const addressOf = (verb: string, { name }: Target, subresource: Subresource): { verb: string; at: string } =>
  subresource ? { verb: `${verb} ${subresource}`, at: `/${name}/${subresource}` } : { verb, at: `/${name}` };

function newObject(scene: Scene, target: Target): JsonObject {
  let object = withMetadataEdit(scene, target, exampleOf(scene, target));
  while (scene.random.chance(0.45)) object = withEdit(scene, { ...target, live: undefined }, object);
  return object;
}

/** The object as a client would have it before a change: from its cache, or from a get. */
async function read(scene: Scene, target: Target, subresource: Subresource): Promise<JsonObject> {
  if (target.live?.apiVersion === target.kind.apiVersion && subresource !== "scale") return target.live;
  const answer = await send(scene, target, { ...addressOf("get", target, subresource), method: "GET" });
  return answer?.status === 200 ? (answer.body as JsonObject) : exampleOf(scene, target);
}

function changed(scene: Scene, target: Target, object: JsonObject, subresource: Subresource): JsonObject {
  if (scene.random.chance(0.06)) return object;
  if (subresource === "scale") return withValue(object, ["spec", "replicas"], oneOf(scene, 0, 1, 2, 3, 5, 8, 9, -1));
  const edited = withEdit(scene, target, object, subresource);
  return scene.random.chance(0.25) ? changed(scene, target, edited, subresource) : edited;
}

/** A resourceVersion that the object had before its last change, or else one that it never had. */
export function staleRevision(scene: Scene, { kind, name }: Target): string {
  return revisionOf(scene.remembered.get(`replaced ${kind.kind} ${name}`)) || "999999999999";
}

export const create: Move = (scene, target) => {
  let body = newObject(scene, target);
  if (scene.random.chance(0.12)) {
    body = withValue(body, ["metadata", "generateName"], `${target.name.split("-gen")[0]}-gen${scene.side.length}-`);
    body = withValue(body, ["metadata", "name"], undefined);
  } else if (scene.random.chance(0.15)) body = withLastApplied(body);
  return send(scene, target, { verb: "create", method: "POST", at: "", query: writeOptions(scene, target), body });
};

export const replace: Move = async (scene, target, subresource) => {
  const current = await read(scene, target, subresource);
  const isFromFile = !subresource && scene.random.chance(0.2);
  let body = changed(scene, target, isFromFile ? exampleOf(scene, target) : current, subresource);
  const revision = sometimes(scene, 0.2, "", staleRevision(scene, target)) ?? revisionOf(current);
  body = withValue(body, REVISION, revision || undefined);
  // Absent or empty, they are kept. One empty entry clears them.
  if (scene.random.chance(0.15))
    body = withValue(body, ["metadata", "managedFields"], sometimes<Json>(scene, 0.4, [], [{}]));
  scene.remembered.set(`replaced ${target.kind.kind} ${target.name}`, current);
  const query = writeOptions(scene, target);
  return send(scene, target, { ...addressOf("replace", target, subresource), method: "PUT", query, body });
};

function mergePatch(from: Json | undefined, to: Json | undefined): Json {
  if (!isObject(from) || !isObject(to)) return to ?? null;
  const keys = new Set(differences(from, to).map(([key]) => key as string));
  return Object.fromEntries([...keys].map((key) => [key, mergePatch(from[key], to[key])]));
}

function jsonPatch(scene: Scene, from: JsonObject, to: JsonObject): Json {
  const pointer = (path: Path): string =>
    path.map((key) => `/${`${key}`.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
  const operations = differences(from, to).map((path): JsonObject => {
    const value = valueAt(to, path);
    if (value === undefined) return { op: "remove", path: pointer(path) };
    return { op: valueAt(from, path) === undefined ? "add" : "replace", path: pointer(path), value };
  });
  const further = sometimes<JsonObject>(
    scene,
    0.3,
    { op: "test", path: pointer(REVISION), value: revisionOf(from) },
    { op: "test", path: "/metadata/labels/tier", value: "front" },
    { op: oneOf(scene, "copy", "move"), from: "/metadata/labels/tier", path: "/metadata/labels/team" },
  );
  return further ? [further, ...operations] : operations;
}

/** What `kubectl apply` would send. Where kubectl would give up, a merge patch does as a strategic one. */
function threeWayPatch({ kind }: Target, original: JsonObject, modified: JsonObject, current: JsonObject): Json {
  try {
    return clientPatch(original, modified, current, kind.custom ? undefined : kind.root.shape);
  } catch (error) {
    if (error instanceof PatchError) return mergePatch(original, modified);
    throw error;
  }
}

export const patch: Move = async (scene, target, subresource) => {
  const type = oneOf(scene, "json", "merge", target.kind.custom && scene.random.chance(0.9) ? "merge" : "strategic") as
    | "json"
    | "merge"
    | "strategic";
  const from = await read(scene, target, subresource);
  const to = changed(scene, target, from, subresource);
  let body = type === "json" ? jsonPatch(scene, from, to) : mergePatch(from, to);
  if (type === "strategic" && subresource !== "scale" && scene.random.chance(0.7)) {
    // The annotation would hold the whole live object.
    const annotations = mergePatch(
      valueAt(from, ["metadata", "annotations"]) ?? {},
      valueAt(to, ["metadata", "annotations"]) ?? {},
    );
    body = withValue(
      threeWayPatch(target, from, to, from),
      ["metadata", "annotations"],
      Object.keys(annotations ?? {}).length > 0 ? annotations : undefined,
    );
  }
  if (type !== "json" && scene.random.chance(0.08))
    body = withValue(body, REVISION, oneOf(scene, revisionOf(from), staleRevision(scene, target)));
  const sending = { method: "PATCH", query: writeOptions(scene, target), body, contentType: PATCH_TYPES[type] };
  return send(scene, target, { ...addressOf(`${type} patch`, target, subresource), ...sending });
};

export const applyByClient: Move = async (scene, target) => {
  const key = `kubectl ${target.kind.apiVersion} ${target.kind.kind} ${target.name}`;
  const original = scene.remembered.get(key) ?? exampleOf(scene, target);
  const modified = changed(scene, target, original, undefined);
  const body = threeWayPatch(target, original, modified, await read(scene, target, undefined));
  const contentType = PATCH_TYPES[target.kind.custom ? "merge" : "strategic"];
  const query = { fieldManager: "kubectl-client-side-apply" };
  const answer = await send(scene, target, { verb: "client-side apply", method: "PATCH", query, body, contentType });
  if (answer?.status === 200) scene.remembered.set(key, modified);
};

function withFieldDropped(scene: Scene, object: JsonObject): JsonObject {
  const isDroppable = (path: Path): boolean =>
    path.length > 1 && !isPrefix(["metadata", "name"], path) && !isPrefix(["metadata", "labels"], path);
  const [path] = scene.random.pick(descendants(object).filter(([path]) => isDroppable(path) && path.length < 5)) ?? [];
  return path ? withValue(object, path, undefined) : object;
}

function firstConfiguration(scene: Scene, target: Target, subresource: Subresource): JsonObject {
  if (subresource === "scale") return { apiVersion: "autoscaling/v1", kind: "Scale", metadata: { name: target.name } };
  if (subresource) return bare(scene, target);
  if (!target.live) return newObject(scene, target);
  return scene.random.chance(0.3) ? bare(scene, target) : exampleOf(scene, target);
}

export const apply: Move = async (scene, target, subresource) => {
  const { kind, name, manager, live } = target;
  const key = `${manager} ${kind.apiVersion} ${kind.kind} ${name} ${subresource}`;
  const last = (live && scene.remembered.get(key)) || firstConfiguration(scene, target, subresource);
  const body = scene.random.chance(0.2) ? withFieldDropped(scene, last) : changed(scene, target, last, subresource);
  const query = { ...writeOptions(scene, target), fieldManager: manager, force: sometimes(scene, 0.45, true) };
  const sending = { method: "PATCH", query, body, contentType: PATCH_TYPES.apply };
  const answer = await send(scene, target, { ...addressOf("apply", target, subresource), ...sending });
  if (answer && answer.status < 300) scene.remembered.set(key, body);
};
