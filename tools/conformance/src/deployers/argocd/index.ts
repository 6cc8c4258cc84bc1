import { dirname } from "node:path";
import type { Random } from "../../explore/random.js";
import { childrenOf, type JsonObject, valueAt, withValue } from "../../json.js";
import type { Comparison, Repository } from "../comparison.js";
import { findDeployer } from "../programs.js";
import { generateApplications } from "./applications/index.js";
import { deploy } from "./deploy.js";
import { servePublished } from "./published.js";
import { startArgoCd } from "./servers.js";
import { generateSets } from "./sets/index.js";

type Generator = (random: Random) => Repository;

const GENERATORS: Generator[] = [generateApplications, generateSets];

/** Without Argo CD's tracking id, and with only the keys of a Secret, since its server shows no more. */
function compared(object: JsonObject): JsonObject {
  const path = ["metadata", "annotations"];
  const annotations = childrenOf(valueAt(object, path)).filter(([key]) => key !== "argocd.argoproj.io/tracking-id");
  const untracked = withValue(object, path, annotations.length > 0 ? Object.fromEntries(annotations) : undefined);
  if (object.kind !== "Secret") return untracked;
  const { data, stringData, ...rest } = untracked;
  return { ...rest, keys: [...new Set([data, stringData].flatMap(childrenOf).map(([key]) => key))].sort() };
}

function comparisonOf(generators: Generator[]): Comparison {
  return {
    generate: (random) => (random.pick(generators) as Generator)(random),
    async start() {
      const argo = await startArgoCd();
      let current = "";
      await servePublished(() => current);
      return {
        deploy(folder, _repository, args) {
          current = folder;
          return deploy(argo, folder, args);
        },
        flags: [`--kubernetes-version=${argo.cluster.version}`],
        stop: argo.stop,
      };
    },
    compared,
    helmFolder: () => dirname(findDeployer("helm")),
  };
}

export const argocd: Comparison = comparisonOf(GENERATORS);
export const argocdApplications: Comparison = comparisonOf([generateApplications]);
export const argocdSets: Comparison = comparisonOf([generateSets]);
