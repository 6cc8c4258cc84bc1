// Renders what a HelmRelease installs, as helm-controller would.
import { createHash } from "node:crypto";
import { textAt } from "@kubekinds/cluster/internal";
import { exactJson, valueAt } from "@kubekinds/runtime/internal";
import type { Origin } from "../../documents/input-text.js";
import { NotBuilt, type Output, type RenderOptions, type Root } from "../deployer.js";
import type { ChartFolder } from "../helm/chart-files.js";
import { type Release, releaseRoot } from "../helm/release.js";
import { addAll } from "../source-files.js";
import { type Chart, chartOf } from "./chart.js";
import { fileIn, folderIn, isPacked, unpackedIn } from "./chart-files.js";
import { checkTypes, type FieldTypes, namespaceOf, needKnown, ownerLabelIssues } from "./fields.js";
import { installationOf } from "./installation.js";
import { postRendered } from "./post-renderers.js";
import { type Context, type Location, rethrowAt, topOf } from "./sources.js";
import { valuesOf } from "./values.js";
import { suffixIssues } from "./version-suffix.js";

const TYPES: FieldTypes = {
  "a string": `releaseName targetNamespace chart.spec.chart chart.spec.version chart.spec.valuesFiles.* valuesFrom.*.valuesKey
    valuesFrom.*.targetPath postRenderers.*.kustomize.patches.*.patch postRenderers.*.kustomize.images.*.newTag`,
  "a list":
    "chart.spec.valuesFiles valuesFrom postRenderers postRenderers.*.kustomize.patches postRenderers.*.kustomize.images",
  "a mapping": "chart chart.spec chartRef values valuesFrom.* postRenderers.* postRenderers.*.kustomize commonMetadata",
  "a mapping of strings": "commonMetadata.labels commonMetadata.annotations",
};

const MAX_NAME_LENGTH = 53;
const HASH_LENGTH = 12;

function releaseNameOf(object: unknown): string {
  const parts = [textAt(object, "spec", "targetNamespace"), textAt(object, "metadata", "name")];
  const given = textAt(object, "spec", "releaseName");
  const name = given ?? parts.filter(Boolean).join("-");
  // Flux's CRD refuses a releaseName that is too long, so only a name that Flux makes is ever shortened.
  if (given || name.length <= MAX_NAME_LENGTH) return name;
  const hash = createHash("sha256").update(name).digest("hex");
  return `${name.slice(0, MAX_NAME_LENGTH - HASH_LENGTH - 1)}-${hash.slice(0, HASH_LENGTH)}`;
}

/** An install makes them unless it is told not to, and an upgrade only if it is told to. */
function appliesCrds(spec: unknown): boolean {
  const atInstall = textAt(spec, "install", "crds") ?? (valueAt(spec, ["install", "skipCRDs"]) ? "Skip" : "Create");
  return atInstall !== "Skip" || (textAt(spec, "upgrade", "crds") ?? "Skip") !== "Skip";
}

/** @throws {NotBuilt} */
export function helmReleaseRoot(title: string, context: Context): Root {
  const { declaration, sources, options } = context;
  const { object } = declaration;
  checkTypes(declaration, TYPES);
  const spec = valueAt(object, ["spec"]);
  const chart: Chart = chartOf(context);
  const { from, origin, valuesFiles, withoutDefaults, suffix } = chart;
  const { layers, issues, mayLackSome } = valuesOf(declaration, options);
  needKnown(
    declaration,
    ["spec", "targetNamespace"],
    ["metadata", "namespace"],
    textAt(spec, "releaseName") ? ["spec", "releaseName"] : ["metadata", "name"],
  );
  const edits = valueAt(spec, ["postRenderers"]) ?? valueAt(spec, ["commonMetadata"]);
  const strategy =
    textAt(spec, "postRenderStrategy") ??
    (edits && installationOf(declaration.objects, options).postRendersHooks ? "combined" : "nohooks");
  const originOf = (field: string, usual: string): Origin | undefined =>
    declaration.originOf(textAt(spec, field) ? ["spec", field] : ["metadata", usual]);
  const isNamespaceBad = !textAt(spec, "releaseName") && /^-|[^-a-z\d]/.test(textAt(spec, "targetNamespace") ?? "");
  const release: Omit<Release, "chart" | "values"> = {
    name: releaseNameOf(object),
    namespace: textAt(spec, "targetNamespace") ?? namespaceOf(declaration),
    nameOrigin: originOf(isNamespaceBad ? "targetNamespace" : "releaseName", "name"),
    namespaceOrigin: originOf("targetNamespace", "namespace"),
    includeCrds: appliesCrds(spec),
    // Whether the next step is an install or an upgrade is not known, so either may turn the schema off.
    skipSchemaValidation: ["install", "upgrade"].some(
      (step) => valueAt(spec, [step, "disableSchemaValidation"]) === true,
    ),
    hasLookup: true,
    helmRelease: object,
    withoutDefaults,
    origin,
  };

  /** `tops` are the sources of the values files. One that has none is in the chart. */
  function rootAt(folder: ChartFolder, tops: (string | undefined)[]): Omit<Root, "name"> {
    const files = valuesFiles.flatMap((file, index) => fileIn(tops[index] ?? folder.path, file, file.path, context));
    const values = [...files.map((file) => ({ file })), ...layers];
    const root = releaseRoot({ ...release, chart: "top" in from ? folder.path : from, values }, sources, options);
    const render = async (copy: string, quietly: RenderOptions): Promise<Output> =>
      postRendered(await releaseRoot({ ...release, chart: copy, values }, sources, quietly).build(), strategy, context);
    return {
      files: root.files,
      async build() {
        const output = await root.build();
        const ofSuffix = suffix ? await suffixIssues(suffix, folder, render, context) : [];
        return { ...output, issues: [...(output.issues ?? []), ...ofSuffix] };
      },
    };
  }

  async function fetched(): Promise<Omit<Root, "name">> {
    const folder =
      "top" in from
        ? await (isPacked(from) ? unpackedIn : folderIn)(await topOf(from, origin, context), from, origin, context)
        : { path: await options.remotes.chart(from).catch(rethrowAt(chart.versionOrigin)), isUnpacked: true };
    return rootAt(
      folder,
      await Promise.all(valuesFiles.map(({ location }) => location && topOf(location, origin, context))),
    );
  }

  const localTop = (location: Location | undefined): string | undefined =>
    typeof location?.top === "string" ? location.top : undefined;
  const tops = valuesFiles.map(({ location }) => localTop(location));
  const local =
    "top" in from && typeof from.top === "string" && !isPacked(from) && tops.every(Boolean)
      ? rootAt(folderIn(from.top, from, origin, context), tops)
      : undefined;
  const all = [...issues, ...ownerLabelIssues(declaration)];
  const withoutOrigins = (parts: readonly object[]): object[] => parts.map((part) => ({ ...part, origin: undefined }));
  const files = new Set(local?.files);
  return {
    name: title,
    files,
    key: exactJson([
      declaration.file,
      title,
      spec,
      release.namespace,
      from,
      withoutOrigins([...valuesFiles, ...layers, ...all]),
      strategy,
      mayLackSome,
      suffix?.cause,
    ]),
    async build() {
      const root = local ?? (await fetched());
      const built = root.build().finally(() => addAll(files, root.files));
      const rendered = await built.catch((error) => {
        const isUnsure = mayLackSome && error instanceof NotBuilt && error.verdict === "invalid";
        throw isUnsure
          ? new NotBuilt("unchecked", `without its optional valuesFrom, ${error.message}`, error.place)
          : error;
      });
      const output = await postRendered(rendered, strategy, context);
      return { ...output, isPastSubstitution: true, issues: [...all, ...(output.issues ?? [])] };
    },
  };
}
