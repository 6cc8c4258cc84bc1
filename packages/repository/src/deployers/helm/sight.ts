// What one release sees of the cluster, as flags for helm and as helpers for its copy of the chart.
import { CRD, definedBy } from "@kubekinds/cluster/internal";
import type { Fields } from "@kubekinds/runtime/internal";
import type { RenderOptions } from "../deployer.js";
import { scalarsIn } from "../redact.js";
import { documentsIn, type SourceFiles } from "../source-files.js";
import { FIRST_SERVED, helpersFor } from "./actions.js";
import { type Chart, groupsIn, type Variant } from "./chart.js";
import type { Release } from "./release.js";
import { STAND_IN } from "./unknown-values.js";

export interface Sight {
  flags: string[];
  cluster: Variant["cluster"];
  /** What `lookup` can find. Undefined if the release sees no cluster. */
  found: Fields[] | undefined;
  /** Helm installs crds/ before it renders. Gives another sight if this output shows that the chart would see more. */
  after(text: string): Promise<Sight | undefined>;
  note(text: string): void;
}

/** The kinds that the CRDs of an output define, each as `group/version/Kind`. */
function kindsDefinedIn(text: string, folder: "crds" | "templates", groups: readonly string[]): string[] {
  const source = new RegExp(`^# Source: [^/\\n]+/(?:charts/[^/\\n]+/)*${folder}/`);
  return text
    .split(/^---\n/m)
    .filter((part) => source.test(part) && part.includes(CRD) && groups.some((group) => part.includes(group)))
    .flatMap((part) => definedBy(documentsIn(part)[0]?.value)?.served ?? [])
    .map(({ apiVersion, kind }) => `${apiVersion}/${kind}`);
}

export async function sightOf(
  release: Release,
  chart: Chart,
  sources: SourceFiles,
  { cluster, namespace: fallback }: RenderOptions,
): Promise<Sight> {
  const { name, namespace = fallback, values: layers, hasLookup } = release;
  const files = layers.flatMap((layer) => ("file" in layer ? layer.file : []));
  const place = [chart.files.paths.get("Chart.yaml"), ...files].join("/");
  const identity = { name, namespace, chartName: chart.name, place };
  const installed = hasLookup ? cluster.installed(identity) : undefined;
  const found = hasLookup ? await cluster.objects(chart.lookedUpKinds, STAND_IN, installed) : undefined;
  const given = layers.flatMap((layer) =>
    "file" in layer ? sources.input(layer.file).text : "values" in layer ? scalarsIn(layer.values) : [],
  );
  const asks = chart.groups || given.some((text) => text.includes("APIVersions"));
  const groups = asks ? [...(chart.groups ?? []), ...groupsIn(given)] : [];

  const seeing = (versions: readonly string[]): Sight => ({
    flags: [
      `--namespace=${namespace ?? "default"}`,
      `--kube-version=${release.kubeVersion ?? cluster.kubernetesVersion}`,
      ...(release.includeCrds ? ["--include-crds"] : []),
      ...(release.skipTests ? ["--skip-tests"] : []),
      ...(installed ? ["--is-upgrade"] : []),
      ...[...(hasLookup ? [FIRST_SERVED] : []), ...versions].map((version) => `--api-versions=${version}`),
    ],
    cluster: found && { helpers: helpersFor(found), isUpgrade: !!installed },
    found,
    async after(text) {
      const own = hasLookup && !installed ? kindsDefinedIn(text, "crds", groups) : [];
      const lacking = own
        .flatMap((kind) => [kind.replace(/\/\w+$/, ""), kind])
        .filter((each) => !versions.includes(each));
      return lacking.length > 0 ? seeing([...new Set([...versions, ...lacking])]) : undefined;
    },
    note: (text) => cluster.note({ ...identity, text, templatedKinds: kindsDefinedIn(text, "templates", groups) }),
  });
  return seeing(release.apiVersions ?? (asks ? await cluster.apiVersions(groups, identity) : []));
}
