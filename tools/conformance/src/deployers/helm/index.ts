import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { startCluster } from "../../cluster/open.js";
import { findProgram } from "../../cluster/programs.js";
import { type JsonObject, textAt } from "../../json.js";
import { UsageError } from "../../usage-error.js";
import type { Comparison } from "../comparison.js";
import { findDeployer } from "../programs.js";
import { type ChartRepository, generate } from "./generate.js";
import { Installer } from "./install.js";

/** A CRD is read back from the server, which has added to it. */
function compared(object: JsonObject): JsonObject | undefined {
  if (object.kind === "HelmRelease") return undefined;
  if (object.kind !== "CustomResourceDefinition") return object;
  return { kind: object.kind, metadata: { name: textAt(object, "metadata", "name") } };
}

function comparisonWith(major: 3 | 4): Comparison<ChartRepository> {
  const findHelm = (): string => (major === 3 ? findDeployer("helm") : findProgram("helm"));
  let version = "";
  return {
    generate: (random) => generate(random, version),
    compared,
    helmFolder: () => dirname(findHelm()),
    async start() {
      version = /\d+\.\d+\.\d+/.exec(String(execFileSync(findProgram("kube-apiserver"), ["--version"])))?.[0] ?? "";
      const cluster = await startCluster({ withDefaultApis: true });
      const installer = new Installer(findHelm(), cluster, major === 4);
      return {
        deploy(folder, repository) {
          if (!repository) throw new UsageError("Helm is compared only on generated repositories.");
          return installer.deploy(folder, repository);
        },
        stop: () => cluster.stop(),
      };
    },
  };
}

export const helm3: Comparison<ChartRepository> = comparisonWith(3);
export const helm4: Comparison<ChartRepository> = comparisonWith(4);
