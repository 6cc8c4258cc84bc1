// What one release sees of the cluster, as flags for helm and as helpers for its copy of the chart.
import type { Fields } from "@kubekinds/runtime/internal";
import type { RenderOptions } from "../deployer.js";
import { scalarsIn } from "../redact.js";
import type { SourceFiles } from "../source-files.js";
import { FIRST_SERVED, helpersFor } from "./actions.js";
import { type Chart, groupsIn, type Variant } from "./chart.js";
import type { Installed } from "./cluster.js";
import { documentsFrom, kindsDefinedIn } from "./crds.js";
import type { Release } from "./release.js";
import { filesAmong } from "./template.js";
import { STAND_IN } from "./unknown-values.js";

export interface Sight {
  flags: string[];
  cluster: Variant["cluster"];
  /** What this upgrades. */
  installed: Installed | undefined;
  /** What `lookup` can find. Undefined if the release sees no cluster. */
  found: Fields[] | undefined;
  /** Helm installs crds/ before it renders. Gives another sight if this output shows that the chart would see more. */
  after(text: string): Promise<Sight | undefined>;
  note(text: string): void;
}

const withVersions = (kinds: readonly string[]): string[] =>
  kinds.flatMap((kind) => [kind.replace(/\/\w+$/, ""), kind]);

export async function sightOf(
  release: Release,
  chart: Chart,
  sources: SourceFiles,
  { cluster, namespace: fallback }: RenderOptions,
): Promise<Sight> {
  const { name, namespace = fallback, values: layers, hasLookup } = release;
  const given = layers.flatMap((layer) =>
    "file" in layer ? sources.input(layer.file).text.split("\n") : "values" in layer ? scalarsIn(layer.values) : [],
  );
  const place = [chart.files.paths.get("Chart.yaml"), ...filesAmong(layers)].join("/");
  const identity = { name, namespace, chartName: chart.name, place, values: given };
  const installed = hasLookup ? cluster.installed(identity) : undefined;
  const found = hasLookup ? await cluster.objects(chart.lookedUpKinds, STAND_IN, installed) : undefined;
  const installsCrds = hasLookup && release.includeCrds && !installed;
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
    installed,
    found,
    async after(text) {
      const own = installsCrds ? kindsDefinedIn(documentsFrom(text, "crds"), groups) : [];
      const lacking = withVersions(own).filter((each) => !versions.includes(each));
      return lacking.length > 0 ? seeing([...new Set([...versions, ...lacking])]) : undefined;
    },
    note: (text) =>
      cluster.note({ ...identity, text, templatedKinds: kindsDefinedIn(documentsFrom(text, "templates"), groups) }),
  });
  // Whether a subchart is enabled shows only in the output.
  const crds = [...chart.texts].flatMap(([path, text]) => (installsCrds && path.startsWith("crds/") ? text : []));
  const served = release.apiVersions ?? (asks ? await cluster.apiVersions(groups, identity) : []);
  return seeing([...new Set([...served, ...withVersions(kindsDefinedIn(crds, groups))])]);
}
