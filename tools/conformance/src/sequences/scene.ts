// What the moves of one sequence share: its namespace, its kinds and names, and the way to send a request.
import type { Answer } from "../cluster/connection.js";
import type { Source } from "../explore/plausible.js";
import { type Json, type JsonObject, serialize } from "../json.js";
import type { Example } from "../manifests.js";
import type { Kind } from "../schema/kinds.js";
import { finalizersOf, isDeleted, ownersOf, uidOf } from "./pending.js";
import type { RealSide } from "./real-side.js";

export interface Scene extends Source {
  /** The name of the namespace, the value of a label on every object, and part of each cluster-wide name. */
  tag: string;
  side: RealSide;
  /** Waits until the garbage collector has found a new kind. */
  untilCollected(kind: Kind): Promise<void>;
  examples: Example[];
  statuses: Example[];
  kubernetesVersion: string;
  /** What it gives the garbage collector to do: nothing, deletions with a propagation policy, or owners as well. */
  collection: "none" | "policies" | "owners";
  /** What clients keep between requests, such as the manifest that each manager last applied to each object. */
  remembered: Map<string, JsonObject>;
}

/** The object that a move is about, and who makes the move. */
export interface Target {
  kind: Kind;
  name: string;
  manager: string;
  /** As it is stored, perhaps in another version. */
  live: JsonObject | undefined;
}

export type Query = Record<string, string | number | boolean | undefined>;

export interface Sending {
  verb: string;
  method: string;
  /** What follows the collection's path. Default: the object's name. */
  at?: string | undefined;
  /** Stands for the collection's path. */
  collection?: string | undefined;
  query?: Query | undefined;
  body?: Json | undefined;
  contentType?: string | undefined;
}

export const SEQUENCE_LABEL = "example.com/sequence";

export const PATCH_TYPES = {
  apply: "application/apply-patch+yaml",
  json: "application/json-patch+json",
  merge: "application/merge-patch+json",
  strategic: "application/strategic-merge-patch+json",
};

export function collectionPath({ prefix, namespaced, resource }: Kind, tag: string): string {
  return `${prefix}${namespaced ? `/namespaces/${tag}` : ""}/${resource}`;
}

export function queryText(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `?${new URLSearchParams(given.map(([name, value]): [string, string] => [name, `${value}`]))}`;
}

/** One of the values, or with the remaining chance none. */
export function sometimes<T>({ random }: Source, chance: number, ...values: T[]): T | undefined {
  return random.chance(chance) ? random.pick(values) : undefined;
}

export function oneOf<T>({ random }: Source, ...values: T[]): T {
  return random.pick(values) as T;
}

/** The server would call the host that an APIService or a CRD names. */
export function mayCallOut(kind: string, body: Json | undefined): boolean {
  return (
    /^(APIService|CustomResourceDefinition)$/.test(kind) && /["/](service|webhook)["/]/i.test(serialize(body ?? null))
  );
}

/** The garbage collector finds such a dependent only when something else makes it look at the owner again. */
function namesWaitingOwner({ side }: Scene, { live }: Target, body: Json | undefined): boolean {
  const known = [uidOf(live), ...ownersOf(live).map(({ uid }) => uid)];
  const waiting = side.objects.filter(
    (object) => isDeleted(object) && finalizersOf(object).includes("foregroundDeletion"),
  );
  return waiting.map(uidOf).some((uid) => !known.includes(uid) && serialize(body ?? null).includes(uid));
}

/** Undefined for a request that is not sent: one that could make the server call out, or whose effect is by chance. */
export async function send(scene: Scene, target: Target, sending: Sending): Promise<Answer | undefined> {
  const { apiVersion, kind } = target.kind;
  const { verb, method, at = `/${target.name}`, query = {}, body, contentType } = sending;
  if (mayCallOut(kind, body) || namesWaitingOwner(scene, target, body)) return undefined;
  const path = `${sending.collection ?? collectionPath(target.kind, scene.tag)}${at}${queryText(query)}`;
  return scene.side.send({
    verb,
    apiVersion,
    kind,
    method,
    path,
    body,
    contentType,
    userAgent: `${target.manager}/v1.0`,
  });
}

/** The options of a create, a replace or a patch. Without a `fieldManager`, the server reads the user agent. */
export function writeOptions(scene: Scene, { manager }: Target): Query {
  return {
    fieldManager: sometimes(scene, 0.7, manager),
    dryRun: sometimes(scene, 0.07, "All"),
    fieldValidation: sometimes(scene, 0.4, "Strict", "Warn", "Ignore"),
  };
}
