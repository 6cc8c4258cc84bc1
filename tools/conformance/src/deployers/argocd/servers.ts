// Runs the parts of Argo CD that render, beside an API server and redis.
import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Cluster } from "../../cluster/cluster.js";
import { startCluster } from "../../cluster/open.js";
import { findProgram } from "../../cluster/programs.js";
import { freePorts, isRunning, launch } from "../../cluster/server.js";
import type { JsonObject } from "../../json.js";
import { findDeployer } from "../programs.js";

export const API_VERSION = "argoproj.io/v1alpha1";
/** The controller of ApplicationSets and the server each have their own, so that neither sees the other's Applications. */
export const CONTROLLER_NAMESPACE = "argocd";
export const SERVER_NAMESPACE = "argocd-server";
const TIMEOUT_MS = 120_000;

export interface ArgoCd {
  cluster: Cluster;
  /** Of the server's API. */
  url: string;
  /** Asks again until there is an answer. It throws, with the end of the log, if none comes. */
  until<T>(what: string, ask: () => Promise<T | undefined>): Promise<T>;
  /** What its parts have warned of so far. */
  log(): string;
  /** From then on, the Applications in the server's namespace are synced. */
  startApplicationController(): void;
  stop(): Promise<void>;
}

export const pathOf = (plural: string, namespace: string): string =>
  `/apis/${API_VERSION}/namespaces/${namespace}/${plural}`;

/** It has no schema: what Argo CD's own would refuse is a matter for the comparison of CRDs. */
function crdOf(kind: string): JsonObject {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const subresources: JsonObject = kind === "ApplicationSet" ? { status: {} } : {};
  const versions = [{ name: "v1alpha1", served: true, storage: true, schema, subresources }];
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.argoproj.io` },
    spec: { group: "argoproj.io", scope: "Namespaced", names: { kind, plural }, versions },
  };
}

/** One that allows everything. Gives whether it is new. */
export async function addProject({ connection }: Cluster, name: string, namespace: string): Promise<boolean> {
  const spec = { sourceRepos: ["*"], destinations: [{ server: "*", namespace: "*" }] };
  const project = { apiVersion: API_VERSION, kind: "AppProject", metadata: { name }, spec };
  return (await connection.send("POST", pathOf("appprojects", namespace), project)).status === 201;
}

async function install(cluster: Cluster): Promise<void> {
  await cluster.installCrds(["Application", "ApplicationSet", "AppProject"].map(crdOf));
  for (const namespace of [CONTROLLER_NAMESPACE, SERVER_NAMESPACE]) {
    const add = (plural: string, name: string, rest?: JsonObject) => {
      const metadata = { name, labels: { "app.kubernetes.io/part-of": "argocd" } };
      return cluster.connection.send("POST", `/api/v1/namespaces/${namespace}/${plural}`, { metadata, ...rest });
    };
    await add("configmaps", "argocd-cm");
    await add("configmaps", "argocd-rbac-cm");
    await add("secrets", "argocd-secret", { stringData: { "server.secretkey": "for loopback only" } });
    await addProject(cluster, "default", namespace);
  }
}

export async function startArgoCd(): Promise<ArgoCd> {
  const [argocd, redisServer] = [findDeployer("argocd"), findDeployer("redis-server")];
  const cluster = await startCluster({ withDefaultApis: true });
  await install(cluster);
  const folder = mkdtempSync(join(tmpdir(), "kubekinds-argocd-"));
  const log = join(folder, "log");
  const ports = await freePorts(8);
  const nextPort = (): number => ports.pop() as number;
  const [redisPort, repoPort, repoMetrics, serverPort] = [nextPort(), nextPort(), nextPort(), nextPort()];
  const local = (port: number): string => `127.0.0.1:${port}`;
  const env = {
    // Argo CD ships with helm 3.
    PATH: [dirname(findDeployer("helm")), dirname(findProgram("kustomize")), process.env.PATH].join(delimiter),
    ...{ HOME: folder, TMPDIR: folder, KUBECONFIG: cluster.kubeconfig },
    ...{ ARGOCD_FAKE_IN_CLUSTER: "true", ARGOCD_GPG_ENABLED: "false", ARGOCD_LOG_LEVEL: "warn" },
    ...{ ARGOCD_K8S_CLIENT_QPS: "5000", ARGOCD_K8S_CLIENT_BURST: "5000" },
  };
  const start = (part: string, flags: Parameters<typeof launch>[1]): ChildProcess =>
    launch(argocd, { loglevel: "warn", ...flags }, log, { ...env, ARGOCD_BINARY_NAME: `argocd-${part}` });
  const listening = (port: number, metricsPort: number) => ({
    ...{ address: "127.0.0.1", port, "metrics-address": "127.0.0.1", "metrics-port": metricsPort },
    redis: local(redisPort),
  });
  const redisFlags = ["--bind", "127.0.0.1", "--port", String(redisPort), "--save", ""];
  const children = [
    spawn(redisServer, redisFlags, { cwd: folder, stdio: "ignore" }),
    start("repo-server", { ...listening(repoPort, repoMetrics), "disable-tls": true }),
    start("server", {
      ...listening(serverPort, nextPort()),
      ...{ namespace: SERVER_NAMESPACE, insecure: true, "disable-auth": true },
      ...{ "repo-server": local(repoPort), "repo-server-plaintext": true, "dex-server": local(0) },
    }),
    start("applicationset-controller", {
      ...{ "metrics-addr": "0", "probe-addr": local(nextPort()), "webhook-addr": local(nextPort()) },
      ...{ namespace: CONTROLLER_NAMESPACE, "applicationset-namespaces": "*", "enable-scm-providers": false },
      ...{ "argocd-repo-server": local(repoPort), "repo-server-plaintext": true },
    }),
  ];
  const discard = (): void => {
    for (const child of children) child.kill("SIGKILL");
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once("exit", discard);

  async function until<T>(what: string, ask: () => Promise<T | undefined>): Promise<T> {
    for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline && children.every(isRunning); ) {
      const answer = await ask();
      if (answer !== undefined) return answer;
      await setTimeout(40);
    }
    throw new Error(`Argo CD gave no ${what}. Its log ends:\n${readFileSync(log, "utf8").slice(-3000)}`);
  }

  const answers = (url: string) => async () => (await fetch(url).catch(() => undefined))?.ok || undefined;
  const url = `http://${local(serverPort)}/api/v1`;
  await until("sign of its repo-server", answers(`http://${local(repoMetrics)}/healthz`));
  await until("sign of its server", answers(`${url}/applications`));
  const stop = (): Promise<void> => {
    process.off("exit", discard);
    discard();
    return cluster.stop();
  };
  const startApplicationController = (): void => {
    const flags = { namespace: SERVER_NAMESPACE, redis: local(redisPort), "metrics-port": nextPort() };
    children.push(
      start("application-controller", { ...flags, "repo-server": local(repoPort), "repo-server-plaintext": true }),
    );
  };
  return { cluster, url, until, log: () => readFileSync(log, "utf8"), startApplicationController, stop };
}
