// Builds what a Flux Kustomization applies, as kustomize-controller would.
import { relative } from "node:path";
import { textAt, textsAt } from "@kubekinds/cluster/internal";
import { exactJson, valueAt } from "@kubekinds/runtime/internal";
import { NotBuilt, type Output, type OutputIssue, type Root } from "../deployer.js";
import { IGNORED_CONTENT } from "../kustomize/generator-files.js";
import { kustomizeRoot } from "../kustomize/index.js";
import { addAll } from "../source-files.js";
import { withKustomization } from "./edits.js";
import { checkTypes, errorAt, type FieldTypes, needKnown, ownerLabelIssues, withStandIn } from "./fields.js";
import { lacksOf } from "./ignore-rules.js";
import { installationOf } from "./installation.js";
import { noPostBuild, postBuildOf } from "./post-build.js";
import { hasKustomization, scan } from "./scan.js";
import { fluxSending } from "./sending.js";
import { type Context, type Location, locate, pathIn, referenceOf, topOf, verdictOnMissing } from "./sources.js";

const TYPES: FieldTypes = {
  "a string": `path targetNamespace namePrefix nameSuffix components.* patches.*.patch images.*.name images.*.newName
    images.*.newTag images.*.digest`,
  "a list": "components patches images buildMetadata postBuild.substituteFrom",
  "a mapping": "patches.* patches.*.target images.* commonMetadata postBuild",
  "a mapping of strings": "patches.*.target commonMetadata.labels commonMetadata.annotations postBuild.substitute",
};

/** The fields of the spec that change what is applied, or how. */
const EFFECTIVE = `targetNamespace namePrefix nameSuffix patches patchesStrategicMerge patchesJson6902 images components
  ignoreMissingComponents commonMetadata buildMetadata force decryption`.split(/\s+/);

const REFUSED = { charts: "Flux does not let kustomize run helm", plugins: "Flux runs no plugin" };
/** A chart among the manifests would give one for each of its templates. */
const MAX_STRAYS = 5;

function folderRoot(
  title: string,
  top: string,
  location: Location,
  mergesImages: boolean,
  context: Context,
): Omit<Root, "name"> {
  const { declaration, sources, options } = context;
  const spec = withStandIn(valueAt(declaration.object, ["spec"]), declaration, IGNORED_CONTENT);
  const [folder, lacks] = [pathIn(top, location.path), lacksOf(top, location.source, sources)];
  const origin = declaration.originOf(["spec", "path"]);
  const fault = sources.isFolder(folder, top)
    ? lacks(folder)
    : `is no folder of ${sources.isRemote(top) ? "its source" : "this repository"}`;
  if (fault)
    throw new NotBuilt(verdictOnMissing(location), `its path ${textAt(spec, "path") ?? "./"} ${fault}`, origin);
  const scanned = hasKustomization(folder, lacks) ? undefined : scan(folder, lacks, sources);
  const root = kustomizeRoot(
    {
      folder,
      generated: scanned && { resources: scanned.resources.map((path) => `./${relative(folder, path)}`) },
      edit: (own, from) => withKustomization(own, spec, folder, lacks, mergesImages, from),
      originOf: declaration.originOf,
      dropsUnknownFields: true,
      refuses: REFUSED,
      lacks,
      remoteAt: sources.isRemote(top) ? origin : undefined,
    },
    sources,
    options,
  );
  const reason = `this is no Kubernetes object, so ${title} fails: with no kustomization in ${sources.nameOf(folder)}, Flux reads every YAML file below it. Add one, or list this file in .sourceignore`;
  const strays = (scanned?.strays ?? [])
    .slice(0, MAX_STRAYS)
    .map((file) => errorAt({ file: sources.nameOf(file), line: 1 }, reason));
  // What git ignores would otherwise be checked and printed as it stands.
  const files = new Set([...root.files, ...(scanned?.ignored ?? [])]);
  return {
    files,
    async build() {
      const output = await root
        .build()
        .finally(() => addAll(files, root.files))
        .catch((error) => {
          const isMissing =
            error instanceof NotBuilt && error.verdict === "invalid" && error.message.includes("does not exist");
          throw isMissing ? new NotBuilt(verdictOnMissing(location), error.message, error.place) : error;
        });
      const standIn = output.standIn ?? (declaration.unknowns.length > 0 ? IGNORED_CONTENT : undefined);
      return { ...output, standIn, issues: [...(output.issues ?? []), ...strays] };
    },
  };
}

/** @throws {NotBuilt} */
export function kustomizationRoot(title: string, context: Context): Root {
  const { declaration, sources, options } = context;
  const { object, originOf } = declaration;
  checkTypes(declaration, TYPES);
  needKnown(declaration, ["spec", "path"], ["spec", "components"]);
  const remote = textsAt(object, "spec.components.*").find(({ value }) =>
    /^(?:\/|git[:@]|gh:|github\.com|\w+:\/\/)/i.test(value),
  );
  if (remote) throw new NotBuilt("invalid", "a component must be a relative path in the source", originOf(remote.path));
  const sourceOrigin = originOf(["spec", "sourceRef"]);
  const reference = referenceOf(valueAt(object, ["spec", "sourceRef"]), declaration);
  const location = locate(reference, textAt(object, "spec", "path") ?? "", context);
  const mergesImages =
    !!valueAt(object, ["spec", "images"]) && installationOf(declaration.objects, options).mergesImages;
  const local =
    typeof location.top === "string" ? folderRoot(title, location.top, location, mergesImages, context) : undefined;
  const postBuild = valueAt(object, ["spec", "postBuild"])
    ? postBuildOf(declaration, title, options)
    : noPostBuild(
        declaration,
        title,
        [...(local?.files ?? [])].map((file) => sources.input(file).text),
        options,
      );
  const issues: OutputIssue[] = ownerLabelIssues(declaration);
  const fields = EFFECTIVE.map((field) => valueAt(object, ["spec", field]));
  const rules = ["ignore", "sparseCheckout"].map((field) => valueAt(location.source, ["spec", field]));
  const files = new Set(local?.files);
  return {
    name:
      typeof location.top === "string" ? `${sources.nameOf(pathIn(location.top, location.path))} (${title})` : title,
    files,
    key: exactJson([
      "Kustomization",
      location.top,
      location.path,
      rules,
      fields,
      mergesImages,
      postBuild.key,
      issues.length > 0 && title,
    ]),
    async build(): Promise<Output> {
      const top = await topOf(location, sourceOrigin, context);
      const root = local ?? folderRoot(title, top, location, mergesImages, context);
      const output = postBuild.finish(await root.build().finally(() => addAll(files, root.files)));
      return { ...output, sendingOf: fluxSending(object), issues: [...issues, ...(output.issues ?? [])] };
    },
  };
}
