import { copyFile } from "node:fs/promises";
import { resolve } from "node:path";
import { startCluster } from "../cluster/open.js";
import type { ServerOptions } from "../cluster/server.js";

/** Runs until the process is ended. */
export async function serve(kubeconfigCopy: string | undefined, options: ServerOptions): Promise<void> {
  const cluster = await startCluster(options);
  const kubeconfig = resolve(kubeconfigCopy ?? cluster.kubeconfig);
  if (kubeconfigCopy) await copyFile(cluster.kubeconfig, kubeconfig);
  console.log(`Kubernetes ${cluster.version} is at ${cluster.connection.credentials.url}. To use it:\n`);
  console.log(`  export KUBEKINDS_CLUSTER=${kubeconfig}\n  kubectl --kubeconfig ${kubeconfig} api-resources\n`);
  console.log(`Stop it with Ctrl-C, or kill ${process.pid}.`);
}
