import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { UsageError } from "../usage-error.js";

type Program = "kube-apiserver" | "kube-controller-manager" | "etcd" | "kubectl" | "helm" | "kustomize";

/** The path of a program in the folder that KUBEKINDS_CLUSTER_BIN names, or else on PATH. */
export function findProgram(name: Program): string {
  const folders = [process.env.KUBEKINDS_CLUSTER_BIN, ...(process.env.PATH ?? "").split(delimiter)];
  const found = folders.flatMap((folder) => (folder ? [join(folder, name)] : [])).find(existsSync);
  if (found) return found;
  throw new UsageError(
    [
      `${name} is neither in the folder that KUBEKINDS_CLUSTER_BIN names nor on PATH. To install it:`,
      "",
      '  micromamba create -y -p "$PWD/.cache/cluster" -c conda-forge kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd kubernetes-helm kustomize',
      '  export KUBEKINDS_CLUSTER_BIN="$PWD/.cache/cluster/bin"',
    ].join("\n"),
  );
}
