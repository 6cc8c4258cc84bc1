// The real side's cluster: an API server that holds the fixtures, with a garbage collector and a namespace controller.
import { randomUUID } from "node:crypto";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Cluster } from "../cluster/cluster.js";
import { startCluster } from "../cluster/open.js";
import { findProgram } from "../cluster/programs.js";
import { createPath, type Route } from "../cluster/routes.js";
import { launch } from "../cluster/server.js";
import { type JsonObject, textAt } from "../json.js";
import { readManifests } from "../manifests.js";
import { UsageError } from "../usage-error.js";
import type { Recording } from "./recording.js";

const START_TIMEOUT_MS = 120_000;
const CONFIG_MAP = { apiVersion: "v1", kind: "ConfigMap" };

export const isCrd = ({ kind }: { kind?: unknown }): boolean => kind === "CustomResourceDefinition";

export async function readFixtures(cluster: Cluster): Promise<Recording["setUp"]> {
  const fixtures: Recording["setUp"] = [];
  for (const body of await readManifests([fileURLToPath(new URL("../../sequences/fixtures.yaml", import.meta.url))])) {
    const route = (await cluster.route(textAt(body, "apiVersion"), textAt(body, "kind"))) as Route;
    fixtures.push({ path: createPath(route, body), body });
  }
  return fixtures;
}

/** The garbage collector gives no other sign of knowing a kind than that it deletes an object whose owner is gone. */
export async function untilCollecting(
  { connection }: Cluster,
  { apiVersion, kind }: Recording["subject"] = CONFIG_MAP,
): Promise<void> {
  const path = "/api/v1/namespaces/kube-system/configmaps";
  // It tries an object again less and less often, so each round has a new one.
  for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; ) {
    const name = randomUUID();
    const ownerReferences: JsonObject[] = [{ apiVersion, kind, name: "gone", uid: name }];
    await connection.send("POST", path, { metadata: { name, ownerReferences } });
    await setTimeout(500);
    if ((await connection.send("DELETE", `${path}/${name}`)).status === 404) return;
  }
  throw new UsageError("No garbage is collected. Start the server with `serve --sequences`.");
}

export async function startStage(): Promise<Cluster> {
  const cluster = await startCluster({ forSequences: true });
  const { connection, version, kubeconfig } = cluster;
  const fixtures = await readFixtures(cluster);
  for (const { path, body } of fixtures) if (!isCrd(body)) await connection.send("POST", path, body);
  // The garbage collector looks for new kinds only twice a minute, so these come first.
  await cluster.installCrds(fixtures.map(({ body }) => body).filter(isCrd));
  const flags = {
    kubeconfig,
    controllers: "garbagecollector,namespace",
    "leader-elect": false,
    "secure-port": 0,
    "kube-api-qps": 2000,
    "kube-api-burst": 2000,
  };
  const controllers = launch(findProgram("kube-controller-manager"), flags, join(dirname(kubeconfig), "log"));
  const kill = (): void => void controllers.kill("SIGKILL");
  process.once("exit", kill);
  return new Cluster(connection, version, kubeconfig, () => {
    process.off("exit", kill);
    kill();
    return cluster.stop();
  });
}
