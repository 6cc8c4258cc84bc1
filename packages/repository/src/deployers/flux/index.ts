// The roots that Flux's objects ask for.
import { textAt } from "@kubekinds/cluster/internal";
import { type Deployer, NotBuilt, type Output, type Root, unbuiltRoot, uncheckedWarning } from "../deployer.js";
import { ownRepositories } from "../own-repository.js";
import { releasesOf, withWorkTree } from "../releases.js";
import { helmReleaseRoot } from "./helm-release.js";
import { kustomizationRoot } from "./kustomization.js";
import type { Context } from "./sources.js";

const RESOURCE_SET = "kubekinds does not run its templates; pipe in the output of flux-operator build resourceset";

function rootWithDoubts(title: string, rootOf: typeof kustomizationRoot, context: Context): Root {
  const { doubts, refs, releases } = context;
  try {
    const root = rootOf(title, context);
    const build = async (): Promise<Output> => {
      const [output, all] = [await root.build(), [...doubts]];
      for (const [ref, doubt] of refs) if (!(await releases?.open(ref))) all.push(doubt);
      return { ...output, issues: [...all.flatMap(uncheckedWarning), ...(output.issues ?? [])] };
    };
    return { ...root, key: [root.key, ...doubts, ...refs].join(""), build };
  } catch (error) {
    if (!(error instanceof NotBuilt)) throw error;
    return { name: title, files: new Set(), build: () => Promise.reject(error) };
  }
}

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
    const releases = byTop.get(sources.topOf(declaration.entryFile));
    const [rootOf, run] = [
      kind === "Kustomization" ? kustomizationRoot : helmReleaseRoot,
      { sources, options, isOwnRepository },
    ];
    const refs: Context["refs"] = new Map();
    const deployed = rootWithDoubts(title, rootOf, { ...run, declaration, releases, doubts: new Set(), refs });
    if (!releases || refs.size === 0) return [deployed];
    const next = [...refs.values()].includes(undefined)
      ? undefined
      : rootWithDoubts(title, rootOf, {
          ...run,
          declaration: { ...declaration, objects: declaration.unreleased },
          releases,
          doubts: new Set(),
          refs: new Map(),
          readsWorkTree: true,
        });
    return withWorkTree(deployed, next, [...refs.keys()], declaration, releases);
  };
};
