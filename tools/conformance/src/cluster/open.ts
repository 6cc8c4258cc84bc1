import { delimiter, join } from "node:path";
import { textAt } from "../json.js";
import { UsageError } from "../usage-error.js";
import { Cluster } from "./cluster.js";
import { Connection, readKubeconfig, writeKubeconfig } from "./connection.js";
import { SUBJECT } from "./routes.js";
import { type ServerOptions, startServer } from "./server.js";

export interface OpenOptions extends ServerOptions {
  /** Kubeconfigs from `conformance serve`, joined as in PATH. Default: the variable KUBEKINDS_CLUSTER. */
  servers?: string | undefined;
  /** Such as `"1.31"`. Default: that of the first server. */
  kubernetesVersion?: string | undefined;
}

async function serverVersion(connection: Connection): Promise<string> {
  const { body } = await connection.send("GET", "/version");
  return /^v(\d+\.\d+)/.exec(textAt(body, "gitVersion"))?.[1] ?? "unknown";
}

async function createSubjects(connection: Connection): Promise<void> {
  const metadata = { name: SUBJECT };
  const spec = { serviceAccountName: SUBJECT, containers: [{ name: "main", image: "pause" }] };
  await connection.send("POST", "/api/v1/namespaces/default/pods", { metadata, spec });
  await connection.send("POST", "/api/v1/namespaces/default/serviceaccounts", { metadata });
}

/** Starts a server of the caller's own. */
export async function startCluster(options?: ServerOptions): Promise<Cluster> {
  const { credentials, folder, stop } = await startServer(options);
  const kubeconfig = join(folder, "kubeconfig");
  await writeKubeconfig(kubeconfig, credentials);
  const connection = new Connection(credentials);
  await createSubjects(connection);
  return new Cluster(connection, await serverVersion(connection), kubeconfig, stop);
}

async function connect(kubeconfig: string): Promise<Cluster> {
  const connection = new Connection(await readKubeconfig(kubeconfig));
  const version = await serverVersion(connection).catch((error: Error) => {
    throw new UsageError(`The server in ${kubeconfig} does not answer: ${error.message}`);
  });
  return new Cluster(connection, version, kubeconfig);
}

/** Connects to a running server if one is named, and otherwise starts one. Either way, call `stop` when done. */
export async function openCluster(options: OpenOptions = {}): Promise<Cluster> {
  const { servers = process.env.KUBEKINDS_CLUSTER, kubernetesVersion } = options;
  const openers = servers ? servers.split(delimiter).map((file) => () => connect(file)) : [() => startCluster(options)];
  const found: string[] = [];
  for (const open of openers) {
    const cluster = await open();
    if (kubernetesVersion === undefined || cluster.version === kubernetesVersion) return cluster;
    found.push(cluster.version);
    await cluster.stop();
  }
  throw new UsageError(
    `A Kubernetes ${kubernetesVersion} server is needed, but only ${found.join(" and ")} was found. ` +
      "Name its binaries in KUBEKINDS_CLUSTER_BIN, or its kubeconfig in KUBEKINDS_CLUSTER.",
  );
}
