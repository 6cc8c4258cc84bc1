// The roots that Flux's objects ask for.
import { textAt } from "@kubekinds/cluster/internal";
import { type Deployer, NotBuilt, type Output, type Root, unbuiltRoot, uncheckedWarning } from "../deployer.js";
import { ownRepositories } from "../own-repository.js";
import { releasesOf } from "../releases.js";
import { helmReleaseRoot } from "./helm-release.js";
import { kustomizationRoot } from "./kustomization.js";

const RESOURCE_SET = "kubekinds does not run its templates; pipe in the output of flux-operator build resourceset";

export const deployer: Deployer = async (sources, options) => {
  const [isOwnRepository, byTop] = await Promise.all([
    ownRepositories(sources),
    releasesOf(sources),
    sources.listIgnored(),
  ]);
  return (declaration): Root[] => {
    const { object } = declaration;
    const [kind, name = ""] = [textAt(object, "kind"), textAt(object, "metadata", "name")];
    if (kind === "ResourceSet") return [unbuiltRoot("what this deploys", "unchecked", RESOURCE_SET)];
    // One with no source is a patch of another.
    if (kind === "Kustomization" && !textAt(object, "spec", "sourceRef", "name")) return [];
    const title = `${kind === "Kustomization" ? "Flux " : ""}${kind} ${name}`;
    try {
      const rootOf = kind === "Kustomization" ? kustomizationRoot : helmReleaseRoot;
      const [releases, doubts] = [byTop.get(sources.topOf(declaration.entryFile)), new Set<string | undefined>()];
      const root = rootOf(title, { declaration, sources, options, isOwnRepository, releases, doubts });
      const withWarnings = (output: Output): Output => ({
        ...output,
        issues: [...[...doubts].flatMap(uncheckedWarning), ...(output.issues ?? [])],
      });
      return [{ ...root, key: [root.key, ...doubts].join(""), build: () => root.build().then(withWarnings) }];
    } catch (error) {
      if (!(error instanceof NotBuilt)) throw error;
      return [{ name: title, files: new Set(), build: () => Promise.reject(error) }];
    }
  };
};
