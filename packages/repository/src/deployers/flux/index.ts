// Builds what a Flux Kustomization applies, as kustomize-controller would, and finds what Flux's other kinds would.
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { matchesAt, textAt, textsAt } from "@kubekinds/cluster/internal";
import { type Fields, valueAt } from "@kubekinds/runtime/internal";
import { toYaml } from "@kubekinds/yaml";
import { findManifests } from "../../documents/find-manifests.js";
import { type Declaration, type Deployer, type Root, unbuiltRoot, uncheckedWarning } from "../deployer.js";
import { type KustomizeRequest, kustomizeRoot } from "../kustomize/index.js";
import { kustomizationsIn } from "../kustomize/kustomization.js";
import type { SourceFiles } from "../source-files.js";
import { FluxObjects, fluxFolder } from "./objects.js";

const NOT_RENDERED: Record<string, string> = {
  HelmRelease: "kubekinds does not render a release's chart with its values; pipe in the output of helm template",
  ResourceSet: "kubekinds does not run its templates; pipe in the output of flux-operator build resourceset",
};

/** For a folder with no kustomization, Flux takes every manifest below it, and each kustomization as a whole. */
function resourcesIn(folder: string, sources: SourceFiles): string[] {
  const [kustomization] = kustomizationsIn(folder);
  if (kustomization) return sources.isIgnored(kustomization, ".sourceignore") ? [] : [folder];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory())
      return /^(?:\.git|\.github|node_modules)$/.test(entry.name) ? [] : resourcesIn(path, sources);
    // A manifest that does not parse fails the build, and may not be among the inputs.
    const isManifest =
      /\.ya?ml$/.test(path) &&
      (!sources.holds(path) || [...findManifests(sources.input(path))].some((each) => each.isManifest));
    return isManifest && !sources.isIgnored(path, ".sourceignore") ? [path] : [];
  });
}

/** The fields of a kustomization that the Flux Kustomization sets. */
function editsOf(spec: unknown): Fields {
  const [labels, commonAnnotations] = ["labels", "annotations"].map((key) => valueAt(spec, ["commonMetadata", key]));
  return {
    ...Object.fromEntries(["namePrefix", "nameSuffix", "patches", "images"].map((key) => [key, valueAt(spec, [key])])),
    namespace: valueAt(spec, ["targetNamespace"]),
    labels: labels && [{ pairs: labels }],
    commonAnnotations,
  };
}

export const deployer: Deployer = (sources, options) => {
  const objects = new FluxObjects(sources);
  const rootOf = (request: Declaration): Root | undefined => {
    const { object, entryFile } = request;
    const [kind = "", spec] = [textAt(object, "kind"), valueAt(object, ["spec"])];
    const reason = NOT_RENDERED[kind];
    if (reason) return unbuiltRoot("what this deploys", "unchecked", reason);
    // One with no source is a patch of another.
    if (!textAt(spec, "sourceRef", "name")) return undefined;
    const title = `Flux Kustomization ${textAt(object, "metadata", "name") ?? ""}`;
    const { folder, isHere } = fluxFolder(request, objects, sources);
    const path = `its path ${textAt(spec, "path") ?? "./"}`;
    if (!folder && isHere) return unbuiltRoot(title, "invalid", `${path} is no folder of this repository`);
    if (!folder) return unbuiltRoot(title, "unchecked", `${path} is in another source; validate that source's files`);
    const components = textsAt(spec, "components.*")
      .map((component) => resolve(folder, component.value))
      .filter((component) => existsSync(component) || !valueAt(spec, ["ignoreMissingComponents"]));
    const [edits, { variables, mayBeSet }] = [editsOf(spec), objects.variablesOf(spec, entryFile)];
    const edit: KustomizeRequest["edit"] = (own, from) => ({
      ...own,
      ...Object.fromEntries(Object.entries(edits).filter(([, value]) => value !== undefined)),
      patches: [
        own.patches ?? [],
        ...matchesAt(spec, "patches.*").map((each) => from(["spec", ...each.path], each.value)),
      ].flat(),
      components: [own.components ?? [], components].flat(),
    });
    const generated = { resources: resourcesIn(folder, sources) };
    const root = kustomizeRoot({ folder, generated, edit, originOf: request.originOf }, sources, options);
    return {
      ...root,
      name: `${sources.nameOf(folder)} (${title})`,
      key: toYaml({ folder, components, edits, variables }),
      mayBeSet,
      async build() {
        const output = await root.build();
        if (variables) return { ...output, variables };
        // Either postBuild was forgotten, or a webhook in the cluster adds it. Nothing here tells which.
        const unset = objects.findVariable(output.text);
        const warning = `${title} has no postBuild, so \${${unset}} stays as it is, unless the cluster adds one`;
        return unset ? { ...output, variables: {}, mayBeSet: () => true, issues: uncheckedWarning(warning) } : output;
      },
    };
  };
  return (request) => [rootOf(request) ?? []].flat();
};
