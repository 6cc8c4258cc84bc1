// A repository with one chart: alone, with values in ci/, in two versions, or as a release that a HelmRelease describes.
import { posix } from "node:path";
import { toYaml } from "@kubekinds/yaml";
import type { Random } from "../../explore/random.js";
import type { JsonObject } from "../../json.js";
import type { Repository } from "../comparison.js";
import { type Draft, type Files, one, under } from "./draft.js";
import { FEATURES, workload } from "./features.js";
import { OF_CHARTS, OF_THE_COMMAND, OF_UPGRADES, OF_VALUES } from "./mistakes.js";
import { library, subcharts } from "./subcharts.js";

export interface ChartRepository extends Repository {
  id: string;
  name: string;
  /** Each is installed, or upgraded to if it is not the first. */
  versions: string[];
  /** The release's own. */
  values: JsonObject | undefined;
  /** Files of values, each of which is installed afresh. */
  tested: string[];
  context: JsonObject[];
  hasCrds: boolean;
}

const CHART = "charts/app";

function filesOf({ metadata, dependencies, defaults, files }: Draft, more: Files = {}, version?: string): Files {
  const isOld = metadata.apiVersion === "v1" && dependencies.length > 0;
  const listed = {
    ...metadata,
    ...(version && { version }),
    ...(!isOld && dependencies.length > 0 && { dependencies }),
  };
  const all = {
    "Chart.yaml": toYaml(listed),
    "values.yaml": toYaml(defaults),
    ...(isOld && { "requirements.yaml": toYaml({ dependencies }) }),
    ...files,
    ...more,
  };
  return Object.fromEntries(Object.entries(all).map(([path, content]) => [posix.join(CHART, path), content]));
}

function helmRelease(name: string, namespace: string, values: JsonObject): string {
  const sourceRef = { kind: "GitRepository", name: "flux-system", namespace: "flux-system" };
  const spec = { interval: "10m", releaseName: name, chart: { spec: { chart: `./${CHART}`, sourceRef } }, values };
  return toYaml({ apiVersion: "helm.toolkit.fluxcd.io/v2", kind: "HelmRelease", metadata: { name, namespace }, spec });
}

export function generate(random: Random, kubernetesVersion: string): ChartRepository {
  const id = `r${random.below(2 ** 32).toString(36)}`;
  const metadata = { apiVersion: one(random, "v2", "v2", "v2", "v1"), name: "app", version: "1.0.0" };
  const draft: Draft = {
    random,
    id,
    metadata,
    dependencies: [],
    defaults: {},
    given: {},
    files: {},
    changed: {},
    context: [],
  };
  workload(draft);
  for (const [chance, add] of FEATURES) if (random.chance(chance)) add(draft);
  if (random.chance(0.45)) subcharts(draft);
  if (random.chance(0.15)) library(draft);

  const form = one(random, "alone", "tested", "release", "release", "upgrade");
  const mistakes = {
    alone: { ...OF_CHARTS, ...OF_THE_COMMAND },
    tested: OF_VALUES,
    release: one(random, OF_VALUES, OF_CHARTS),
    upgrade: OF_UPGRADES,
  }[form];
  const [mistake, make] = (random.chance(0.25) && random.pick(Object.entries(mistakes ?? {}))) || [];
  make?.(draft);

  const context = draft.context.map((object) => ({
    ...object,
    metadata: { ...(object.metadata as JsonObject), namespace: id },
  }));
  const args = [
    `--kubernetes-version=${kubernetesVersion}`,
    ...(form === "release" ? [] : [`--namespace=${id}`]),
    ...(context.length > 0 ? ["--context=cluster.yaml"] : []),
    ...(draft.hasLateCrds ? ["--warnings-as-errors"] : []),
  ];
  const hasCrds = Object.keys(draft.files).some((path) => path.includes("crds/"));
  const common = {
    id,
    name: "release-name",
    versions: [CHART],
    values: undefined,
    tested: [],
    context,
    hasCrds,
    mistake,
  };
  const files = { ...filesOf(draft), "cluster.yaml": toYaml(context) };
  if (form === "release") {
    // A dot in a workload's name gets a warning, which must not pass for one about CRDs.
    const name = one(random, "web", draft.hasLateCrds ? "shop" : "shop.eu", "a".repeat(random.chance(0.9) ? 30 : 54));
    const declared = { ...files, "release.yaml": helmRelease(name, id, draft.given) };
    return { ...common, name, values: draft.given, files: declared, args: [...args, "release.yaml", CHART] };
  }
  if (form === "upgrade") {
    const [before, after] = [filesOf(draft), filesOf(draft, draft.changed, "1.1.0")];
    const both = { ...under("before", before), ...under("after", after), "cluster.yaml": toYaml(context) };
    const versions = [`before/${CHART}`, `after/${CHART}`];
    return { ...common, versions, files: both, args: [...args, "--previous", ...versions] };
  }
  const tested = form === "tested" ? [`${CHART}/ci/full-values.yaml`] : [];
  // chart-testing takes only the files whose names end so.
  const ci = tested.flatMap((path) => [
    [path, toYaml(draft.given)],
    [`${CHART}/ci/unused.yaml`, "replicas: none"],
  ]);
  return { ...common, tested, files: { ...files, ...Object.fromEntries(ci) }, args: [...args, CHART] };
}
