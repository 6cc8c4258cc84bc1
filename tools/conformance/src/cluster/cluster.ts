import { setTimeout } from "node:timers/promises";
import { isObject, type Json, type JsonObject, textAt, valueAt, withValue } from "../json.js";
import { UsageError } from "../usage-error.js";
import type { Answer, Connection } from "./connection.js";
import { builtInApiVersions, createPath, type Route, routesOf } from "./routes.js";
import { readVerdict, refusedByClient, type Verdict } from "./verdict.js";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const CRD_TIMEOUT_MS = 60_000;

/** A running API server. Get one from `openCluster`. */
export class Cluster {
  readonly #routes = new Map<string, Route[]>();

  constructor(
    readonly connection: Connection,
    /** Such as `"1.34"`. */
    readonly version: string,
    /** The path of a kubeconfig file, for kubectl and other clients. */
    readonly kubeconfig: string,
    private readonly stopServer?: () => Promise<void>,
  ) {}

  /** The server's answer to a strict dry-run create. Nothing is stored. */
  async dryRun(manifest: unknown): Promise<Verdict> {
    const [apiVersion, kind] = [textAt(manifest, "apiVersion"), textAt(manifest, "kind")];
    const route = await this.route(apiVersion, kind);
    if (!route) return refusedByClient("kind", "kind", `the server cannot create "${kind}" of "${apiVersion}"`);
    if (route.namespaced && /^\.\.?$|[/%]/.test(textAt(manifest, "metadata", "namespace"))) {
      return refusedByClient("rule", "metadata.namespace", "the namespace cannot be part of a URL");
    }
    return this.dryRunAt("POST", `${createPath(route, manifest)}?`, manifest);
  }

  /** The answer to a strict dry run of any request. `url` ends in `?` or `&`. */
  async dryRunAt(method: string, url: string, body: unknown, contentType?: string): Promise<Verdict> {
    const send = (): Promise<Answer> =>
      this.connection.send(method, `${url}dryRun=All&fieldValidation=Strict`, body, contentType);
    // The server drops the connection when an object makes it panic, but also when it closes an idle one.
    const answer = await send()
      .catch(send)
      .catch((error: NodeJS.ErrnoException): Answer => {
        if (error.code !== "ECONNRESET") throw error;
        return { status: 500, body: "the server hung up, as it does after a panic", warnings: [] };
      });
    return readVerdict(answer);
  }

  async route(apiVersion: string, kind: string): Promise<Route | undefined> {
    const find = (): Route | undefined => this.#routes.get(apiVersion)?.find((route) => route.kind === kind);
    if (!find()) this.#routes.set(apiVersion, await routesOf(this.connection, apiVersion));
    return find();
  }

  /** Every built-in kind that can be created. */
  async routes(): Promise<Route[]> {
    const apiVersions = await builtInApiVersions(this.connection);
    return (await Promise.all(apiVersions.map((apiVersion) => routesOf(this.connection, apiVersion)))).flat();
  }

  /** Creates or replaces each CRD, and waits until it is served. Conversion webhooks are left out. */
  async installCrds(crds: readonly unknown[]): Promise<void> {
    const definitions = crds.filter(isObject);
    const changed = [];
    for (const crd of definitions) changed.push(await this.#store(withValue(crd, ["spec", "conversion"], undefined)));
    for (const crd of definitions) await this.#untilServed(crd);
    // The server gives no sign of when it starts to use a changed schema, so we wait a moment.
    if (changed.includes(true)) await setTimeout(1000);
  }

  /** Stops the server, unless it was already running when this was opened. */
  async stop(): Promise<void> {
    this.connection.close();
    await this.stopServer?.();
  }

  /** Whether the stored CRD changed. */
  async #store(crd: JsonObject): Promise<boolean> {
    const name = textAt(crd, "metadata", "name");
    const path = `${CRDS}/${encodeURIComponent(name)}`;
    const old = await this.connection.send("GET", path);
    const revision = textAt(old.body, "metadata", "resourceVersion");
    const answer =
      name && old.status === 200
        ? await this.connection.send("PUT", path, withValue(crd, ["metadata", "resourceVersion"], revision))
        : await this.connection.send("POST", CRDS, crd);
    if (answer.status >= 300) throw new UsageError(`The server refuses CRD ${name}: ${readVerdict(answer).message}`);
    return textAt(answer.body, "metadata", "resourceVersion") !== revision;
  }

  async #untilServed(crd: JsonObject): Promise<void> {
    const [group, kind] = [textAt(crd, "spec", "group"), textAt(crd, "spec", "names", "kind")];
    const deadline = Date.now() + CRD_TIMEOUT_MS;
    for (const version of valueAt(crd, ["spec", "versions"]) as Json[]) {
      if (!valueAt(version, ["served"])) continue;
      while (!(await this.route(`${group}/${textAt(version, "name")}`, kind))) {
        if (Date.now() > deadline) throw new UsageError(`${kind} is not served: does another CRD use its names?`);
        await setTimeout(100);
      }
    }
  }
}
