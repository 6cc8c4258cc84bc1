// Renders what a HelmRelease installs, as helm-controller would.
import { createHash } from "node:crypto";
import { dirname, join } from "node:path";
import { textAt } from "@kubekinds/cluster/internal";
import { valueAt } from "@kubekinds/runtime/internal";
import { NotBuilt, type Root } from "../deployer.js";
import { type Release, releaseRoot } from "../helm/release.js";
import { type Chart, chartOf, fileIn } from "./chart.js";
import { checkTypes, type FieldTypes, keyOf, namespaceOf, needKnown, ownerLabelIssues } from "./fields.js";
import { installationOf } from "./installation.js";
import { postRendered } from "./post-renderers.js";
import { type Context, type Location, rethrowAt, topOf } from "./sources.js";
import { valuesOf } from "./values.js";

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
  const name = textAt(object, "spec", "releaseName") ?? parts.filter(Boolean).join("-");
  if (name.length <= MAX_NAME_LENGTH) return name;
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
  const { from, origin, valuesFiles, withoutDefaults } = chart;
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
    (edits && installationOf(declaration.objects).postRendersHooks ? "combined" : "nohooks");
  const release: Omit<Release, "chart" | "values"> = {
    name: releaseNameOf(object),
    namespace: textAt(spec, "targetNamespace") ?? namespaceOf(declaration),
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

  /** `top` is the chart's own folder, or that of its source. `tops` are those of the values files. */
  function rootAt(top: string, tops: (string | undefined)[]): Omit<Root, "name"> {
    if ("top" in from && from.path.endsWith(".tgz"))
      throw new NotBuilt("unchecked", "its chart is packed; unpack it in the repository");
    const named = "top" in from ? { path: join(from.path, "Chart.yaml"), location: from, origin } : undefined;
    const folder = named ? dirname(fileIn(top, named, `the chart ${dirname(named.path)}`, context)[0] as string) : top;
    const files = valuesFiles.flatMap((file, index) => fileIn(tops[index] ?? folder, file, file.path, context));
    return releaseRoot(
      { ...release, chart: "top" in from ? folder : from, values: [...files.map((file) => ({ file })), ...layers] },
      sources,
      options,
    );
  }

  async function fetched(): Promise<Omit<Root, "name">> {
    const top = await ("top" in from
      ? topOf(from, origin, context)
      : options.remotes.chart(from).catch(rethrowAt(chart.versionOrigin)));
    return rootAt(
      top,
      await Promise.all(valuesFiles.map(({ location }) => location && topOf(location, origin, context))),
    );
  }

  const localTop = (location: Location | undefined): string | undefined =>
    typeof location?.top === "string" ? location.top : undefined;
  const [top, tops] = [
    "top" in from ? localTop(from) : undefined,
    valuesFiles.map(({ location }) => localTop(location)),
  ];
  const local = top && tops.every(Boolean) ? rootAt(top, tops) : undefined;
  const all = [...issues, ...ownerLabelIssues(declaration)];
  const withoutOrigins = (parts: readonly object[]): object[] => parts.map((part) => ({ ...part, origin: undefined }));
  return {
    name: title,
    files: local?.files ?? new Set(),
    key: keyOf(
      declaration.file,
      title,
      spec,
      release.namespace,
      from,
      withoutOrigins([...valuesFiles, ...layers, ...all]),
      strategy,
      mayLackSome,
    ),
    async build() {
      const rendered = await (local ?? (await fetched())).build().catch((error) => {
        const isUnsure = mayLackSome && error instanceof NotBuilt && error.verdict === "invalid";
        throw isUnsure
          ? new NotBuilt("unchecked", `without its optional valuesFrom, ${error.message}`, error.place)
          : error;
      });
      const output = await postRendered(rendered, strategy, context);
      return { ...output, issues: [...all, ...(output.issues ?? [])] };
    },
  };
}
