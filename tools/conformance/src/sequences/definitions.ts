// A sequence with a CRD of its own, which it creates, changes under its objects, and deletes.
import { type Json, type JsonObject, withValue } from "../json.js";
import type { Kind } from "../schema/kinds.js";
import { finalizersOf, nameOf, uidOf } from "./pending.js";
import { list } from "./reads.js";
import { oneOf, PATCH_TYPES, type Scene, SEQUENCE_LABEL, send } from "./scene.js";
import { playMoves, type Versions } from "./script.js";

const FIELDS = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties";
const add = (path: string, value: Json): JsonObject => ({ op: "add", path, value });

/** JSON patches of the CRD of Fleet. */
const CHANGES: JsonObject[][] = [
  [add(`${FIELDS}/flag`, { type: "string", default: "none" })],
  [add(`${FIELDS}/replicas/maximum`, 1)],
  [add(`${FIELDS}/args/x-kubernetes-list-type`, "set")],
  [add(`${FIELDS}/selector/x-kubernetes-map-type`, "granular")],
  [add(`${FIELDS}/limits/x-kubernetes-map-type`, "atomic")],
  [{ op: "remove", path: `${FIELDS}/limits` }],
  [add("/spec/versions/0/storage", false), add("/spec/versions/1/storage", true)],
  [add("/spec/versions/1/served", false)],
  [add("/spec/versions/0/subresources", {})],
  [add("/spec/names/shortNames", ["fl"])],
  [add("/spec/scope", "Cluster")],
  [{ op: "remove", path: "/spec/versions/1" }],
];

const STEPS_BETWEEN = 12;

/** The same kind in the sequence's own group. */
export function inOwnGroup(kind: Kind, tag: string): Kind {
  const apiVersion = kind.apiVersion.replace(/^[^.]*/, tag);
  return { ...kind, apiVersion, prefix: `/apis/${apiVersion}` };
}

export async function playDefinition(
  scene: Scene,
  { crds, dependents }: Record<"crds" | "dependents", Kind>,
  crd: JsonObject,
  versions: Versions,
): Promise<void> {
  const [usual] = versions;
  const group = usual.apiVersion.split("/")[0] as string;
  const target = { kind: crds, name: `${usual.resource}.${group}`, manager: "helm", live: undefined };
  const metadata = { name: target.name, labels: { [SEQUENCE_LABEL]: scene.tag } };
  const body = withValue({ ...crd, metadata }, ["spec", "group"], group);
  await send(scene, target, { verb: "create", method: "POST", at: "", body });
  await playMoves(scene, [versions], STEPS_BETWEEN);
  for (let round = 0; round < 2; round++) {
    const change = { method: "PATCH", contentType: PATCH_TYPES.json, body: oneOf(scene, ...CHANGES) };
    await send(scene, target, { verb: "change of a CRD", ...change });
    await playMoves(scene, [versions], scene.side.length + STEPS_BETWEEN);
  }
  const owned = (): JsonObject[] => scene.side.objects.filter(({ kind }) => kind === usual.kind);
  const [owner] = owned();
  if (owner && scene.random.chance(0.5)) {
    await scene.untilCollected(usual);
    const ownerReferences = [
      { apiVersion: usual.apiVersion, kind: usual.kind, name: nameOf(owner), uid: uidOf(owner) },
    ];
    const dependent = { metadata: { name: "dependent", ownerReferences } };
    await send(scene, { ...target, kind: dependents }, { verb: "create", method: "POST", at: "", body: dependent });
  }
  await send(scene, target, { verb: "delete", method: "DELETE" });
  for (const held of owned().filter((object) => finalizersOf(object).length > 0)) {
    await list(scene, { ...target, kind: usual });
    const release = { method: "PATCH", contentType: PATCH_TYPES.merge, body: { metadata: { finalizers: null } } };
    await send(scene, { ...target, kind: usual, name: nameOf(held) }, { verb: "merge patch", ...release });
  }
  await list(scene, { ...target, kind: usual });
}
