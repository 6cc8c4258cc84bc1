import { UsageError } from "@kubekinds/repository/internal";
import { ADDONS, type Addon } from "../../serve/addons.js";
import { kubeconfigText } from "../../serve/kubeconfig.js";
import { listen } from "../../serve/listen.js";
import { readFlags } from "../options/flags.js";
import { optionLines } from "../options/help.js";
import type { Option } from "../options/option.js";
import { readSettings } from "../options/settings.js";
import { OPTIONS } from "../options/table.js";
import { clusterOf } from "./cluster.js";
import { clearKubeconfig, removeKubeconfig, writeKubeconfig } from "./kubeconfig-file.js";

/** Those of validate's options that describe a cluster. Some do a little more here. */
const SERVE_OPTIONS: Record<string, Option> = {
  kubeconfig: { type: "string", value: "PATH", help: "Write the cluster's kubeconfig here once it is ready" },
  kubernetesVersion: OPTIONS.kubernetesVersion,
  featureGates: OPTIONS.featureGates,
  podSecurity: OPTIONS.podSecurity,
  crd: { ...OPTIONS.crd, help: "Install the CRDs in this file, folder or glob" },
  addon: { type: "list", value: "NAME", choices: ADDONS, help: "Also serve the shipped kinds of this project" },
  context: { ...OPTIONS.context, help: "What the cluster has at the start" },
  namespace: { ...OPTIONS.namespace, help: `${OPTIONS.namespace.help}, and the kubeconfig's namespace` },
  render: { ...OPTIONS.render, help: "Take what kustomize, Flux and helm would make of --context" },
  renderFetch: OPTIONS.renderFetch,
  renderPlugins: OPTIONS.renderPlugins,
  set: { ...OPTIONS.set, help: "Give a Flux variable of --context its value" },
  config: OPTIONS.config,
  noConfig: OPTIONS.noConfig,
};

const HELP = `Usage: kubekinds serve --kubeconfig PATH [OPTIONS]

Runs a cluster for tests on loopback until it is stopped by a signal, and then removes PATH.
The cluster has the API server's rules, and no kubelet, scheduler or workload controllers.
Options also come from the nearest kubekinds.yaml, and CRDs from kubekinds.lock.

Options:
${optionLines(SERVE_OPTIONS)}

Example:
  rm -f test.kubeconfig
  kubekinds serve --kubeconfig test.kubeconfig --crd crds/ &
  until [ -s test.kubeconfig ]; do sleep 0.1; done
  kubectl --kubeconfig test.kubeconfig apply -f deploy/
`;

const SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];

export async function runServe(args: string[]): Promise<number> {
  const flags = readFlags(args, SERVE_OPTIONS);
  if (flags.help) {
    process.stdout.write(HELP);
    return 0;
  }
  const path = flags.given.kubeconfig as string | undefined;
  if (flags.paths.length > 0)
    throw new UsageError(`serve takes no paths; for objects, give --context ${flags.paths[0]}`);
  if (!path) throw new UsageError("serve needs --kubeconfig PATH, the file to write for its clients");
  clearKubeconfig(path);
  const settings = await readSettings(flags);
  const listener = await listen(await clusterOf(settings), flags.given.addon as Addon[] | undefined);

  let stop = (): void => {};
  const stopped = new Promise<void>((resolve) => {
    stop = resolve;
  });
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    writeKubeconfig(path, kubeconfigText(listener, settings.namespace));
    process.stdout.write(`Serving at ${listener.url}, with the kubeconfig ${path}. Stop with Ctrl-C.\n`);
    await stopped;
    removeKubeconfig(path, listener.token);
  } finally {
    await listener.close();
    for (const signal of SIGNALS) process.off(signal, stop);
  }
  return 0;
}
