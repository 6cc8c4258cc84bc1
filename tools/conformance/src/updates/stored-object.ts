// An object that is really stored for a moment, so that updates of it can be tried as dry runs.
import { setTimeout } from "node:timers/promises";
import type { Cluster } from "../cluster/cluster.js";
import { createPath, type Route } from "../cluster/routes.js";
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

function urls(route: Route, manifest: JsonObject): { collection: string; object: string } {
  const collection = createPath(route, textAt(manifest, "metadata", "namespace") || "default");
  return { collection, object: `${collection}/${encodeURIComponent(textAt(manifest, "metadata", "name"))}` };
}

/** The verdict on applying an object that does not exist yet. */
export function dryRunFirstApply(cluster: Cluster, route: Route, manifest: JsonObject, mode: Mode): Promise<Verdict> {
  if (mode !== "server") return cluster.dryRun(mode === "client" ? withLastApplied(manifest) : manifest);
  return cluster.dryRunAt("PATCH", `${urls(route, manifest).object}?${MANAGER}&`, manifest, APPLY);
}

export class StoredObject {
  private constructor(
    private readonly cluster: Cluster,
    private readonly kind: Kind,
    private readonly mode: Mode,
    private readonly url: string,
    private readonly manifest: JsonObject,
    /** The object as the server returns it. */
    public live: JsonObject,
  ) {}

  /** Stores the manifest as kubectl would in that mode. Undefined if it cannot be stored, or its name is taken. */
  static async create(
    cluster: Cluster,
    kind: Kind,
    manifest: JsonObject,
    mode: Mode,
  ): Promise<StoredObject | undefined> {
    const route = await cluster.route(kind.apiVersion, kind.kind);
    if (!route?.updatable || callsOut(manifest) || !textAt(manifest, "metadata", "name")) return undefined;
    const { connection } = cluster;
    const { collection, object } = urls(route, manifest);
    const { status, body } =
      mode === "server"
        ? await connection.send("PATCH", `${object}?${MANAGER}`, manifest, APPLY)
        : await connection.send("POST", collection, mode === "client" ? withLastApplied(manifest) : manifest);
    if (status !== 201) return undefined;
    const stored = new StoredObject(cluster, kind, mode, object, manifest, body as JsonObject);
    await stored.#settle();
    return stored;
  }

  async dryRun(manifest: JsonObject): Promise<Verdict> {
    const url = `${this.url}?${MANAGER}&`;
    if (this.mode === "server") return this.cluster.dryRunAt("PATCH", url, manifest, APPLY);
    if (this.mode === "replace") {
      // kubectl replace looks the version up, since some kinds cannot be updated without one.
      const revision = valueAt(manifest, REVISION) || valueAt(this.live, REVISION);
      return this.cluster.dryRunAt("PUT", url, withValue(manifest, REVISION, revision));
    }
    const { custom, root } = this.kind;
    try {
      const patch = clientPatch(this.manifest, manifest, this.live, custom ? undefined : root.shape);
      return await this.cluster.dryRunAt("PATCH", url, patch, custom ? MERGE : STRATEGIC);
    } catch (error) {
      if (error instanceof PatchError) return refusedByClient("decode", "", error.message);
      throw error;
    }
  }

  /** No controller runs, so nothing else would remove finalizers. */
  async remove(): Promise<void> {
    const { connection } = this.cluster;
    const { body } = await connection.send("DELETE", `${this.url}?gracePeriodSeconds=0&propagationPolicy=Background`);
    if (textAt(body, "kind") === "Status") return;
    if (this.kind.kind === "Namespace") {
      const metadata = { name: textAt(body, "metadata", "name") };
      await connection.send("PUT", `${this.url}/finalize`, { metadata, spec: { finalizers: [] } });
    }
    if (!valueAt(body, ["metadata", "finalizers"])) return;
    await connection.send("PATCH", this.url, { metadata: { finalizers: null } }, MERGE);
  }

  /** Brings the object to the state that it soon has in a running cluster. */
  async #settle(): Promise<void> {
    const { connection } = this.cluster;
    if (this.kind.kind === "PersistentVolumeClaim") {
      const status = {
        phase: "Bound",
        capacity: valueAt(this.live, ["spec", "resources", "requests"]),
        currentVolumeAttributesClassName: valueAt(this.live, ["spec", "volumeAttributesClassName"]) || undefined,
      };
      this.live = (await connection.send("PATCH", `${this.url}/status`, { status }, MERGE)).body as JsonObject;
    }
    if (this.kind.kind !== "CustomResourceDefinition") return;
    for (let polls = 0; polls < MAX_POLLS && !isEstablished(this.live); polls++) {
      await setTimeout(10);
      this.live = (await connection.send("GET", this.url)).body as JsonObject;
    }
  }
}

function isEstablished(crd: JsonObject): boolean {
  const conditions = (valueAt(crd, ["status", "conditions"]) ?? []) as Json[];
  return conditions.some((item) => textAt(item, "type") === "Established" && textAt(item, "status") === "True");
}
