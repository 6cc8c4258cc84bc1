// Finds the chart of a HelmRelease, and the files that source-controller puts in the place of its values.yaml.
import { posix } from "node:path";
import { textAt, textsAt } from "@kubekinds/cluster/internal";
import { valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../documents/input-text.js";
import type { ChartReference } from "../../remotes/references.js";
import { type KnownObject, NotBuilt } from "../deployer.js";
import { needKnown } from "./fields.js";
import { installationOf } from "./installation.js";
import {
  type Context,
  copiesOf,
  findSource,
  type Location,
  locate,
  ociOptions,
  referenceOf,
  type SourceReference,
} from "./sources.js";

/** A file or a folder of a source. With no `location`, it is in the chart. */
export interface Named {
  path: string;
  location?: Location | undefined;
  origin: Origin | undefined;
  isOptional?: boolean;
}

/** Why Flux adds to a chart's version. */
export interface Suffix {
  cause: string;
  origin: Origin | undefined;
}

export interface Chart {
  from: ChartReference | Location;
  /** The field that names it. */
  origin: Origin | undefined;
  /** Where someone else's chart has its version. */
  versionOrigin?: Origin | undefined;
  valuesFiles: Named[];
  withoutDefaults: boolean;
  suffix?: Suffix | undefined;
}

function needSource(reference: SourceReference, context: Context): KnownObject {
  const source = findSource(reference, context);
  const { kind, name, namespace } = reference;
  const reason = `its ${kind} ${namespace ? `${namespace}/` : ""}${name} is not among the objects; --context can give it`;
  if (!source) throw new NotBuilt("unchecked", reason);
  needKnown(source, ["spec", "url"], ["spec", "ref"]);
  return source;
}

/** The spec of a HelmChart, which a HelmRelease may have in itself. */
function chartOfSpec(owner: KnownObject, at: Path, context: Context): Chart {
  needKnown(owner, ...["chart", "version", "valuesFiles"].map((key) => [...at, key]));
  const spec = valueAt(owner.object, at);
  const [name, origin] = [textAt(spec, "chart"), owner.originOf([...at, "chart"])];
  const reference = referenceOf(valueAt(spec, ["sourceRef"]), owner);
  if (!name || !reference.name) throw new NotBuilt("invalid", "it must name a chart and a sourceRef", origin);
  const location = reference.kind === "HelmRepository" ? undefined : locate(reference, name, context);
  const isOptional = valueAt(spec, ["ignoreMissingValuesFiles"]) === true;
  const valuesFiles = [...textsAt(spec, "valuesFile"), ...textsAt(spec, "valuesFiles.*")].map(
    ({ value, path }): Named => ({ path: value, location, origin: owner.originOf([...at, ...path]), isOptional }),
  );
  const suffix =
    location && textAt(spec, "reconcileStrategy") === "Revision"
      ? { cause: "the strategy Revision", origin: owner.originOf([...at, "reconcileStrategy"]) }
      : valuesFiles[0] && { cause: "valuesFiles", origin: valuesFiles[0].origin };
  const chart = { origin, valuesFiles, withoutDefaults: valuesFiles.length > 0, suffix };
  if (location) return { ...chart, from: location };
  const { object } = needSource(reference, context);
  const [repository = "", insecure] = [textAt(object, "spec", "url"), valueAt(object, ["spec", "insecure"]) === true];
  const version = textAt(spec, "version");
  return {
    ...chart,
    from: { repository, name, version, insecure },
    versionOrigin: version ? owner.originOf([...at, "version"]) : origin,
  };
}

/** An ArtifactGenerator copies a chart, and may then merge other files into its values.yaml or put one in its place. */
function generatedChart(reference: SourceReference, origin: Origin | undefined, context: Context): Chart {
  const [first, ...others] = copiesOf(reference, context);
  if (!first || others.some(({ to }) => !/^[^/]+\/values\.yaml$/.test(to)))
    throw new NotBuilt(
      "unchecked",
      `no ArtifactGenerator here makes ${reference.name} of just one chart and its values`,
    );
  const folder = first.from.replace(/\*.*/s, "");
  const isPacked = first.source.kind === "HelmChart" || (first.source.kind === "OCIRepository" && folder === "");
  const chart: Chart = isPacked
    ? referredChart(first.source, origin, context)
    : { from: locate(first.source, folder, context), origin, valuesFiles: [], withoutDefaults: false };
  for (const { source, from, fields } of others) {
    if (fields.strategy !== "Merge") Object.assign(chart, { valuesFiles: [], withoutDefaults: true });
    chart.valuesFiles.push({ path: from, location: locate(source, posix.dirname(from), context), origin });
  }
  return chart;
}

function digestSuffix({ kind }: SourceReference, origin: Origin | undefined, context: Context): Suffix | undefined {
  return installationOf(context.declaration.objects, context.options).tracksDigests
    ? { cause: `an ${kind}`, origin }
    : undefined;
}

function referredChart(reference: SourceReference, origin: Origin | undefined, context: Context): Chart {
  if (reference.kind === "ExternalArtifact")
    return { ...generatedChart(reference, origin, context), suffix: digestSuffix(reference, origin, context) };
  if (reference.kind !== "HelmChart" && reference.kind !== "OCIRepository")
    throw new NotBuilt("invalid", "a chartRef's kind must be OCIRepository, HelmChart or ExternalArtifact", origin);
  const source = needSource(reference, context);
  if (reference.kind === "HelmChart") return chartOfSpec(source, ["spec"], context);
  const [, repository, name] = /^(oci:\/\/.+)\/([^/]+)\/?$/.exec(textAt(source.object, "spec", "url") ?? "") ?? [];
  if (!repository || !name)
    throw new NotBuilt("invalid", "this must be an oci:// URL of a chart", source.originOf(["spec", "url"]));
  const { semver, revision, ...options } = ociOptions(source);
  return {
    from: { repository, name, version: semver ?? revision, ...options },
    origin,
    versionOrigin: source.originOf(["spec", "ref"]),
    valuesFiles: [],
    withoutDefaults: false,
    suffix: digestSuffix(reference, origin, context),
  };
}

/** @throws {NotBuilt} */
export function chartOf(context: Context): Chart {
  const { declaration } = context;
  const [chart, chartRef] = ["chart", "chartRef"].map((key) => valueAt(declaration.object, ["spec", key]));
  const origin = declaration.originOf(["spec", "chartRef"]);
  if (chart && chartRef) throw new NotBuilt("invalid", "it must have only one of chart and chartRef", origin);
  if (chart) return chartOfSpec(declaration, ["spec", "chart", "spec"], context);
  if (!chartRef) throw new NotBuilt("unchecked", "it names no chart, so it can only be a patch of another");
  return referredChart(referenceOf(chartRef, declaration), origin, context);
}
