// Builds kustomize roots. A kustomization of ours, in a scratch folder, wraps the user's: it asks for each object's
// origin, and adds what a Flux Kustomization would.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse, relative, resolve } from "node:path";
import { inScratchFolder } from "../programs.js";
import { mayHoldSecret } from "../secrets/detect.js";
import { type Origins, traceKustomize } from "./kustomize-trace.js";
import { KustomizeTree } from "./kustomize-tree.js";
import type { Failure, Output, RenderOptions, Root } from "./root.js";
import { runKustomize } from "./root.js";
import type { SourceFiles } from "./source-files.js";

export interface KustomizeBuild {
  name: string;
  /** The kustomization, or the file of the Flux Kustomization. */
  file: string;
  /** Absolute paths, as are the components. */
  resources: string[];
  components?: string[];
  /** Further fields of the wrapping kustomization. They are written in `file`. */
  edits?: object;
}

/** Kustomize prints every object in one style, with the annotations of its metadata at this indentation. */
const ORIGIN = /^( {2}annotations:\n(?: {4}.*\n|\n)*?) {4}config\.kubernetes\.io\/origin: \|\n((?: {6}.*\n)+)/m;

/** Takes the origins out of the output, because they would not be applied. */
function splitOrigins(output: string, locate: (path: string) => string): { text: string; origins: Origins } {
  const origins: Origins = [];
  let line = 1;
  const documents = output.split(/^(?=---\n)/m).map((document) => {
    const origin = ORIGIN.exec(document)?.[2] ?? "";
    const path = /^ {6}repo: /m.test(origin)
      ? undefined
      : /^ {6}(?:path|configuredIn): (['"]?)(.*)\1$/m.exec(origin)?.[2];
    const text = origin ? document.replace(ORIGIN, "$1").replace(/^ {2}annotations:\n(?! {4})/m, "") : document;
    origins.push({ line, file: path && locate(path) });
    line += text.split("\n").length - 1;
    return text;
  });
  return { text: documents.join(""), origins };
}

/** Kustomize nests the cause inside a phrase for each level of bases, and may quote the text that it failed on. */
function describeError(error: string, tree: KustomizeTree, sources: SourceFiles): string {
  const holdsSecret = (text: string): boolean => mayHoldSecret(text) || text.includes("secretGenerator");
  if ([...tree.files].some((file) => holdsSecret(sources.input(file).text)))
    return "kustomize fails on it; run kustomize build to see why, since the message may quote a Secret";
  const cause = error
    .replace(/^error: /i, "")
    .replace(/^.*(?:accumulation of path|make target for path|accumulating resources from) '[^']*': /s, "")
    .replace(/\\+"/g, '"');
  return `kustomize says: ${cause.replaceAll(`${resolve("")}/`, "").replace(/\s+/g, " ")}`;
}

async function build(
  { file, resources, components = [], edits }: KustomizeBuild,
  tree: KustomizeTree,
  sources: SourceFiles,
  options: RenderOptions,
): Promise<Output | Failure> {
  const denied = tree.needs.find(({ permission }) => !options[permission]);
  if (denied)
    return { ...denied, reason: `${denied.reason}; --render-${denied.permission} allows that`, isFault: false };
  if (tree.missing) return tree.missing;
  if (resources.length + components.length === 0) return { text: "" };
  return inScratchFolder(async (scratch) => {
    // Kustomize downloads a chart into the kustomization's own folder, so such a root is built from a copy.
    const isCopied = tree.chartHomes.length > 0 && tree.needs.some(({ permission }) => permission === "fetch");
    const [top, copy] = [parse(file).root, join(scratch, "copy")];
    const toBuilt = (path: string): string => (isCopied ? join(copy, relative(top, path)) : path);
    for (const folder of isCopied ? new Set([...tree.files].map(dirname)) : [])
      cpSync(folder, toBuilt(folder), {
        recursive: true,
        dereference: true,
        filter: (path) => basename(path) !== ".git",
      });
    const folder = join(scratch, "root");
    const listed = (paths: string[]): string[] => paths.map((path) => relative(folder, toBuilt(path)));
    const wrapper = {
      ...edits,
      resources: listed(resources),
      components: listed(components),
      buildMetadata: ["originAnnotations"],
    };
    mkdirSync(folder);
    writeFileSync(join(folder, "kustomization.yaml"), JSON.stringify(wrapper));
    const outcome = await runKustomize([
      folder,
      // As in Flux, a kustomization may use files outside its folder.
      "--load-restrictor=LoadRestrictionsNone",
      ...(tree.chartHomes.length > 0 ? ["--enable-helm"] : []),
      ...(tree.needs.some(({ permission }) => permission === "plugins")
        ? ["--enable-alpha-plugins", "--enable-exec"]
        : []),
    ]);
    // With a download or a plugin in play, the cause may lie outside the repository.
    if (outcome.error !== undefined)
      return {
        reason: describeError(outcome.error.replaceAll(copy, ""), tree, sources),
        isFault: tree.needs.length + tree.chartHomes.length === 0,
      };
    const locate = (path: string): string =>
      isCopied ? join(top, relative(copy, resolve(folder, path))) : resolve(folder, path);
    const { text, origins } = splitOrigins(outcome.output, locate);
    return { text, trace: traceKustomize(origins, edits ? [...tree.editors, file] : tree.editors, file, sources) };
  });
}

export function kustomizeRoot(spec: KustomizeBuild, sources: SourceFiles, options: RenderOptions): Root {
  const tree = new KustomizeTree(sources);
  for (const path of [...spec.resources, ...(spec.components ?? [])]) tree.add(path);
  return { name: spec.name, file: spec.file, files: tree.files, build: () => build(spec, tree, sources, options) };
}
