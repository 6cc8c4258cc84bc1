// Runs etcd and kube-apiserver on loopback, with all their files in one temporary folder.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Connection, type Credentials } from "./connection.js";
import { findProgram } from "./programs.js";

export interface Server {
  credentials: Credentials;
  folder: string;
  /** Only through etcd can a test store an object that the server would refuse. */
  etcdUrl: string;
  stop(): Promise<void>;
}

const START_TIMEOUT_MS = 110_000;

const DISABLED_ADMISSION = [
  // These look for other objects, which no offline check can see.
  "ServiceAccount",
  "NamespaceLifecycle",
  "Priority",
  "RuntimeClass",
];

/** With these off, and CRDs installed without conversion webhooks, a dry run has no way to call out. */
const WEBHOOK_ADMISSION = ["MutatingAdmissionWebhook", "ValidatingAdmissionWebhook"];

/** These add to an object or look up others when it is stored, which would hide what the server itself makes of it. */
const OPTIONAL_ADMISSION = [
  "DefaultIngressClass",
  "DefaultStorageClass",
  "DefaultTolerationSeconds",
  "LimitRanger",
  "PersistentVolumeClaimResize",
  "ResourceQuota",
  "StorageObjectInUseProtection",
  "TaintNodesByCondition",
];

export interface ServerOptions {
  /** Further gates to set, such as `HPAScaleToZero=true`. */
  featureGates?: readonly string[] | undefined;
  /** Turns off the admission plugins that add to an object. Comparing updates and stored forms needs this. */
  forUpdates?: boolean | undefined;
  /** Lets the server call admission webhooks, for a test that runs its own on loopback. */
  withWebhooks?: boolean | undefined;
  /** Runs the admission plugins that envtest does, which are the default ones less ServiceAccount. */
  forSequences?: boolean | undefined;
  /** Serves no alpha or beta API, as a cluster does unless it is told to. */
  withDefaultApis?: boolean | undefined;
}

export async function freePorts(count: number): Promise<number[]> {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  const ports = listeners.map((listener) => (listener.address() as AddressInfo).port);
  await Promise.all(listeners.map((listener) => once(listener.close(), "close")));
  return ports;
}

/** The gates without which some alpha kinds are not served. All others keep their defaults. */
export function gatesOfAlphaKinds(version: string): string[] {
  const minor = Number(/1\.(\d+)/.exec(version)?.[1]);
  return ["StorageVersionMigrator", "ClusterTrustBundle", ...(minor >= 34 ? ["PodCertificateRequest"] : [])];
}

export function launch(
  program: string,
  flags: Record<string, string | number | boolean>,
  log: string,
  env?: NodeJS.ProcessEnv,
): ChildProcess {
  const output = openSync(log, "a");
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  const child = spawn(program, args, { env, stdio: ["ignore", output, output] });
  closeSync(output);
  return child;
}

export const isRunning = (child: ChildProcess): boolean => child.exitCode === null && child.signalCode === null;

async function credentialsIfReady(url: string, token: string, certificate: string): Promise<Credentials | undefined> {
  let connection: Connection | undefined;
  try {
    connection = new Connection({ url, token, certificateAuthority: readFileSync(certificate, "utf8") });
    return (await connection.send("GET", "/readyz")).status === 200 ? connection.credentials : undefined;
  } catch {
    return undefined;
  } finally {
    connection?.close();
  }
}

export async function startServer({
  forUpdates,
  withWebhooks,
  forSequences,
  withDefaultApis,
  featureGates: furtherGates = [],
}: ServerOptions = {}): Promise<Server> {
  const [apiserver, etcd] = [findProgram("kube-apiserver"), findProgram("etcd")];
  const version = execFileSync(apiserver, ["--version"], { encoding: "utf8" });
  const alphaGates = withDefaultApis ? [] : gatesOfAlphaKinds(version);
  const gates = [...alphaGates.map((gate) => `${gate}=true`), ...furtherGates].join(",");
  const [etcdPort, peerPort, port] = (await freePorts(3)) as [number, number, number];
  const folder = mkdtempSync(join(tmpdir(), "kubekinds-cluster-"));
  const file = (name: string): string => join(folder, name);
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  // The user is the one that the cluster for tests takes every request to be from.
  writeFileSync(file("tokens.csv"), `${token},kubekinds,kubekinds,system:masters\n`);
  writeFileSync(file("signing.key"), privateKey.export({ type: "sec1", format: "pem" }));

  const [etcdUrl, peerUrl] = [`http://127.0.0.1:${etcdPort}`, `http://127.0.0.1:${peerPort}`];
  const etcdFlags = {
    "data-dir": file("etcd"),
    "listen-client-urls": etcdUrl,
    "advertise-client-urls": etcdUrl,
    "listen-peer-urls": peerUrl,
    "initial-advertise-peer-urls": peerUrl,
    "initial-cluster": `default=${peerUrl}`,
    "unsafe-no-fsync": true,
    "log-level": "error",
  };
  const apiserverFlags = {
    "etcd-servers": etcdUrl,
    "cert-dir": folder,
    "secure-port": port,
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "endpoint-reconciler-type": "none",
    "token-auth-file": file("tokens.csv"),
    "authorization-mode": "AlwaysAllow",
    "allow-privileged": true,
    "service-account-key-file": file("signing.key"),
    "service-account-signing-key-file": file("signing.key"),
    "service-account-issuer": "https://kubernetes.default.svc",
    // Both families, so that dual-stack Services are judged by their content.
    "service-cluster-ip-range": "10.96.0.0/12,fd00:10:96::/108",
    "enable-priority-and-fairness": false,
    "disable-admission-plugins": [
      ...(forSequences ? ["ServiceAccount"] : DISABLED_ADMISSION),
      ...(withWebhooks ? [] : WEBHOOK_ADMISSION),
      ...(forUpdates ? OPTIONAL_ADMISSION : []),
    ].join(","),
    "runtime-config": withDefaultApis ? "api/ga=true" : "api/all=true",
    "feature-gates": gates,
  };
  const children = [launch(etcd, etcdFlags, file("log")), launch(apiserver, apiserverFlags, file("log"))];

  // Nothing stored is worth a graceful shutdown, which takes the server many seconds.
  const discard = (): void => {
    for (const child of children) child.kill("SIGKILL");
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once("exit", discard);
  const stop = async (): Promise<void> => {
    process.off("exit", discard);
    const exits = children.filter(isRunning).map((child) => once(child, "exit"));
    discard();
    await Promise.all(exits);
  };

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (Date.now() < deadline && children.every(isRunning)) {
    const credentials = await credentialsIfReady(`https://127.0.0.1:${port}`, token, file("apiserver.crt"));
    if (credentials) return { credentials, folder, etcdUrl, stop };
    await setTimeout(50);
  }
  const log = readFileSync(file("log"), "utf8").split("\n").slice(-15).join("\n");
  await stop();
  throw new Error(`The API server did not become ready. Its log ends:\n${log}`);
}
