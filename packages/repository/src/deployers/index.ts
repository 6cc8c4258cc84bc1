// --render: puts the output of each kustomize root, Flux Kustomization and chart in place of the files that it is made
// from. Every other file stays as it is.
import { availableParallelism } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { NEWEST_RELEASE } from "@kubekinds/runtime/internal";
import pLimit from "p-limit";
import { findManifests } from "../documents/find-manifests.js";
import type { InputText } from "../documents/input-text.js";
import { chartRoots } from "./chart-root.js";
import { FluxObjects, isFluxKustomization, type WrittenObject } from "./flux-objects.js";
import { fluxRoot, type Repository } from "./flux-root.js";
import { sharedVariableNames } from "./flux-variables.js";
import { KUSTOMIZATION_FILES } from "./kustomization.js";
import { kustomizeRoot } from "./kustomize-root.js";
import { textAt } from "./loose-data.js";
import { outermost } from "./outermost.js";
import { type Failure, isFailure, type Root } from "./root.js";
import { SourceFiles } from "./source-files.js";

/** A Flux Kustomization that patches itself would otherwise lead to ever new ones. */
const MAX_FLUX_DEPTH = 16;

function findCandidates(repository: Repository): Root[] {
  const { sources, objects, options } = repository;
  const kustomizations = sources.given
    .filter((file) => KUSTOMIZATION_FILES.includes(basename(file)))
    .filter((file) => {
      const value = sources.documents(file)[0]?.value;
      return textAt(value, "kind") !== "Component" && !isFluxKustomization(value);
    })
    .map((file) =>
      kustomizeRoot({ name: dirname(sources.nameOf(file)), file, resources: [dirname(file)] }, sources, options),
    );
  // One with no path or no source is a patch of another.
  const flux = objects
    .ofKind("Kustomization")
    .filter(({ value }) => isFluxKustomization(value) && textAt(value, "spec.sourceRef.name"));
  return [
    ...flux.map((written) => fluxRoot(written, written.file, repository)),
    ...kustomizations,
    ...chartRoots(sources, options),
  ];
}

function fluxKustomizationsIn(output: InputText, rootFile: string): WrittenObject[] {
  if (!output.text.includes("kustomize.toolkit.fluxcd.io/")) return [];
  return [...findManifests(output)]
    .filter((manifest) => isFluxKustomization(manifest.read()))
    .map((manifest) => {
      const origin = output.trace?.(manifest, []);
      return {
        value: manifest.read(),
        file: origin && "manifest" in origin ? resolve(origin.manifest.input.name) : rootFile,
      };
    });
}

/** An entry of the report that is about a root itself, and none of its objects. */
function rootEntry(name: string, rootIssue: InputText["rootIssue"]): InputText {
  return { name, text: "", unread: { status: "skipped", reason: "a kustomization or a chart" }, rootIssue };
}

function describeFailure(root: Root, { reason, isFault, place }: Failure, sources: SourceFiles): InputText {
  const message = `${root.name} was not built${root.files.size > 0 ? ", so its files are checked as they stand" : ""}: ${reason}`;
  return rootEntry(sources.nameOf(place?.file ?? root.file), {
    message,
    severity: isFault ? "error" : "warning",
    line: place?.line ?? 1,
  });
}

export async function renderInputs(
  inputs: readonly InputText[],
  settings: { renderFetch: boolean; renderPlugins: boolean; kubernetesVersion: string | undefined },
): Promise<InputText[]> {
  const sources = new SourceFiles(inputs);
  const { renderFetch: fetch, renderPlugins: plugins, kubernetesVersion = `1.${NEWEST_RELEASE}` } = settings;
  const options = { fetch, plugins, kubernetesVersion };
  const objects = new FluxObjects(sources);
  const repository = { sources, objects, options, variableNames: sharedVariableNames(objects) };
  const limit = pLimit(availableParallelism());
  const started = new Set<unknown>();
  const [rendered, tried] = [new Set<string>(), new Set<string>()];

  async function render(root: Root, clusterFile: string, depth: number): Promise<InputText[]> {
    if (started.has(root.key ?? root) || depth > MAX_FLUX_DEPTH) return [];
    started.add(root.key ?? root);
    const result = await limit(root.build);
    for (const file of root.files) (isFailure(result) ? tried : rendered).add(file);
    if (isFailure(result)) return [describeFailure(root, result, sources)];
    const { warning: message, ...built } = result;
    const output = { name: root.name, ...built };
    const warnings = message ? [rootEntry(sources.nameOf(root.file), { message, severity: "warning", line: 1 })] : [];
    const children = fluxKustomizationsIn(output, root.file).map((written) =>
      fluxRoot(written, clusterFile, repository),
    );
    const outputs = await Promise.all(children.map((child) => render(child, clusterFile, depth + 1)));
    return [...warnings, ...(output.text.trim() ? [output] : []), ...outputs.flat()];
  }

  const outputs: InputText[] = [];
  let pending = findCandidates(repository);
  while (pending.length > 0) {
    const roots = outermost(pending);
    outputs.push(...(await Promise.all(roots.map((root) => render(root, root.file, 0)))).flat());
    // Flux applies its Kustomizations one by one, so those in a root that failed are still followed.
    const isDone = (root: Root): boolean => rendered.has(root.file) || (!root.key && tried.has(root.file));
    pending = pending.filter((root) => !roots.includes(root) && !isDone(root));
  }
  const standing = inputs.filter(({ name }) => !rendered.has(resolve(name)));
  return [...outputs, ...standing];
}
