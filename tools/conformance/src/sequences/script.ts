// Chooses the moves of a sequence. Each choice depends on the seed and on what the real server holds.
import type { Kind } from "../schema/kinds.js";
import { malformed } from "./malformed.js";
import { namesOf } from "./objects.js";
import { finalizersOf, isDeleted, nameOf } from "./pending.js";
import { finalize, get, list, lookBack, remove, removeCollection } from "./reads.js";
import { oneOf, type Scene, send, sometimes, type Target } from "./scene.js";
import { apply, applyByClient, create, type Move, patch, replace, type Subresource } from "./writes.js";

/** The versions in which one kind is served, the sequence's usual one first. */
export type Versions = [Kind, ...Kind[]];

/**
 * Entries of managedFields that have the same time are in the order of their names. These come before those of the real
 * controllers, whose writes come later, so it does not matter whether a new second begins in between.
 */
const MANAGERS = ["argo", "flux", "helm"];

const ON_ABSENT: [number, Move][] = [
  [14, create],
  [8, apply],
  [1, (scene, target) => oneOf(scene, get, replace, patch, remove, malformed)(scene, target)],
];

const ON_PRESENT: [number, Move][] = [
  [9, apply],
  [9, patch],
  [5, replace],
  [1.5, applyByClient],
  [2, get],
  [2.5, list],
  [1.2, lookBack],
  [2.5, remove],
  [0.4, removeCollection],
  [0.3, create],
  [1, malformed],
];

function targetOf(scene: Scene, versions: Versions): Target {
  const kind = sometimes(scene, 0.3, ...versions) ?? versions[0];
  const stored = scene.side.objects.filter((object) => object.kind === kind.kind && nameOf(object) !== scene.tag);
  const name = sometimes(scene, 0.6, ...stored.map(nameOf)) ?? oneOf(scene, ...namesOf(kind, scene.tag));
  const manager = sometimes(scene, 0.04, "kubectl") ?? oneOf(scene, ...MANAGERS);
  return { kind, name, manager, live: stored.find((object) => nameOf(object) === name) };
}

function move(scene: Scene, target: Target): Promise<unknown> {
  const { random } = scene;
  const { kind, live } = target;
  // The namespace controller comes back to a changed namespace after some seconds, in the middle of a later step.
  const isOffLimits = kind.kind === "Namespace" && isDeleted(live);
  if (isDeleted(live) && finalizersOf(live).length > 0 && random.chance(0.4)) return finalize(scene, target);
  if (isOffLimits) return oneOf(scene, get, remove, create)(scene, target);
  const subresources = (["status", "scale"] as Subresource[]).filter((name) => kind.subresources?.includes(`${name}`));
  const subresource = live && sometimes(scene, 0.2 * subresources.length, ...subresources);
  if (subresource)
    return oneOf(scene, get, replace, replace, patch, patch, patch, apply, apply)(scene, target, subresource);
  const moves = (live ? ON_PRESENT : ON_ABSENT).map(([weight, each]): [number, () => Move] => [weight, () => each]);
  return (random.first(moves) as Move)(scene, target);
}

/** Makes moves until the sequence has `length` steps. The first kind gets most of them. */
export async function playMoves(scene: Scene, cast: [Versions, ...Versions[]], length: number): Promise<void> {
  while (scene.side.length < length && !scene.side.isStuck)
    await move(scene, targetOf(scene, sometimes(scene, 0.6, ...cast) ?? cast[0]));
}

/** Deletes the sequence's own namespace, and looks at what is left. */
export async function playNamespaceDeletion(scene: Scene, namespaces: Kind, versions: Versions): Promise<void> {
  const namespace = { kind: namespaces, name: scene.tag, manager: "argo", live: undefined };
  await send(scene, namespace, { verb: "delete namespace", method: "DELETE" });
  await get(scene, namespace);
  await list(scene, targetOf(scene, versions));
  await create(scene, targetOf(scene, versions));
}
