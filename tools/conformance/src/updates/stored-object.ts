// An object that is really stored for a moment, so that updates of it can be tried as dry runs.

import { setTimeout } from "node:timers/promises";
import type { Cluster } from "../cluster/cluster.js";
import type { Connection } from "../cluster/connection.js";
import { createPath } from "../cluster/routes.js";
import { refusedByClient, type Verdict } from "../cluster/verdict.js";
import type { Mode } from "../compare/judge.js";
import { type Json, type JsonObject, textAt, valueAt, withValue } from "../json.js";
import type { Kind } from "../schema/kinds.js";
import { clientPatch, PatchError, withLastApplied } from "./client-patch.js";

const APPLY = "application/apply-patch+yaml";
const MERGE = "application/merge-patch+json";
const STRATEGIC = "application/strategic-merge-patch+json";
const MANAGER = "fieldManager=kubectl";
const REVISION = ["metadata", "resourceVersion"];
const MAX_POLLS = 200;

/** The server would call the hosts that these name. */
function callsOut(manifest: JsonObject): boolean {
  return manifest.kind === "APIService" || textAt(manifest, "spec", "conversion", "strategy") === "Webhook";
}

function urlOf(kind: Kind, manifest: JsonObject): string {
  return `${createPath(kind, manifest)}/${encodeURIComponent(textAt(manifest, "metadata", "name"))}`;
}

/** The verdict on applying an object that does not exist yet. */
export function dryRunFirstApply(cluster: Cluster, kind: Kind, manifest: JsonObject, mode: Mode): Promise<Verdict> {
  if (mode !== "server") return cluster.dryRun(mode === "client" ? withLastApplied(manifest) : manifest);
  return cluster.dryRunAt("PATCH", `${urlOf(kind, manifest)}?${MANAGER}&`, manifest, APPLY);
}

export interface StoredObject {
  /** The object as the server returns it. */
  live: JsonObject;
  dryRun(manifest: JsonObject): Promise<Verdict>;
  remove(): Promise<void>;
}

/** Stores the manifest as kubectl would in that mode. Undefined if it cannot be stored, or its name is taken. */
export async function store(
  cluster: Cluster,
  kind: Kind,
  previous: JsonObject,
  mode: Mode,
): Promise<StoredObject | undefined> {
  if (callsOut(previous) || !textAt(previous, "metadata", "name")) return undefined;
  const { connection } = cluster;
  const url = urlOf(kind, previous);
  const { status, body } = await (mode === "server"
    ? connection.send("PATCH", `${url}?${MANAGER}`, previous, APPLY)
    : connection.send("POST", createPath(kind, previous), mode === "client" ? withLastApplied(previous) : previous));
  if (status !== 201) return undefined;
  const live = await settled(connection, url, body as JsonObject);

  async function dryRun(manifest: JsonObject): Promise<Verdict> {
    const target = `${url}?${MANAGER}&`;
    if (mode === "server") return cluster.dryRunAt("PATCH", target, manifest, APPLY);
    // kubectl replace looks the version up, since some kinds cannot be updated without one.
    const revision = valueAt(manifest, REVISION) || valueAt(live, REVISION);
    if (mode === "replace") return cluster.dryRunAt("PUT", target, withValue(manifest, REVISION, revision));
    try {
      const patch = clientPatch(previous, manifest, live, kind.custom ? undefined : kind.root.shape);
      return await cluster.dryRunAt("PATCH", target, patch, kind.custom ? MERGE : STRATEGIC);
    } catch (error) {
      if (error instanceof PatchError) return refusedByClient("decode", "", error.message);
      throw error;
    }
  }
  return { live, dryRun, remove: () => remove(connection, url) };
}

/** No controller runs, so nothing else would remove finalizers. */
async function remove(connection: Connection, url: string): Promise<void> {
  const { body } = await connection.send("DELETE", `${url}?gracePeriodSeconds=0&propagationPolicy=Background`);
  if (textAt(body, "kind") === "Namespace") {
    const metadata = { name: textAt(body, "metadata", "name") };
    await connection.send("PUT", `${url}/finalize`, { metadata, spec: { finalizers: [] } });
  }
  if (valueAt(body, ["metadata", "finalizers"]))
    await connection.send("PATCH", url, { metadata: { finalizers: null } }, MERGE);
}

/** Brings the object to the state that it soon has in a running cluster. */
async function settled(connection: Connection, url: string, created: JsonObject): Promise<JsonObject> {
  if (created.kind === "PersistentVolumeClaim") {
    const status = {
      phase: "Bound",
      capacity: valueAt(created, ["spec", "resources", "requests"]),
      currentVolumeAttributesClassName: valueAt(created, ["spec", "volumeAttributesClassName"]) || undefined,
    };
    return (await connection.send("PATCH", `${url}/status`, { status }, MERGE)).body as JsonObject;
  }
  let live = created;
  for (let polls = 0; polls < MAX_POLLS && live.kind === "CustomResourceDefinition" && !isEstablished(live); polls++) {
    await setTimeout(10);
    live = (await connection.send("GET", url)).body as JsonObject;
  }
  return live;
}

function isEstablished(crd: JsonObject): boolean {
  const conditions = (valueAt(crd, ["status", "conditions"]) ?? []) as Json[];
  return conditions.some((item) => textAt(item, "type") === "Established" && textAt(item, "status") === "True");
}
