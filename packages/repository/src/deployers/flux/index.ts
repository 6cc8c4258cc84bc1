// The roots that Flux's objects ask for.
import { textAt } from "@kubekinds/cluster/internal";
import { type Deployer, NotBuilt, type Root, unbuiltRoot } from "../deployer.js";
import { ownRepositories } from "../own-repository.js";
import { helmReleaseRoot } from "./helm-release.js";
import { kustomizationRoot } from "./kustomization.js";

const RESOURCE_SET = "kubekinds does not run its templates; pipe in the output of flux-operator build resourceset";

export const deployer: Deployer = async (sources, options) => {
  const isOwnRepository = await ownRepositories(sources);
  return (declaration): Root[] => {
    const { object } = declaration;
    const [kind, name = ""] = [textAt(object, "kind"), textAt(object, "metadata", "name")];
    if (kind === "ResourceSet") return [unbuiltRoot("what this deploys", "unchecked", RESOURCE_SET)];
    // One with no source is a patch of another.
    if (kind === "Kustomization" && !textAt(object, "spec", "sourceRef", "name")) return [];
    const title = `${kind === "Kustomization" ? "Flux " : ""}${kind} ${name}`;
    try {
      const rootOf = kind === "Kustomization" ? kustomizationRoot : helmReleaseRoot;
      return [rootOf(title, { declaration, sources, options, isOwnRepository })];
    } catch (error) {
      if (!(error instanceof NotBuilt)) throw error;
      return [{ name: title, files: new Set(), build: () => Promise.reject(error) }];
    }
  };
};
