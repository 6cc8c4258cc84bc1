// Renders a chart as one release, for whichever deployer asks.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { inScratchFolder } from "../../programs.js";
import type { ChartReference } from "../../remotes/remotes.js";
import { type Output, type RenderOptions, type Root, uncheckedWarning } from "../deployer.js";
import type { SourceFiles } from "../source-files.js";
import { ChartCopy } from "./copy.js";
import { traceRelease } from "./values/index.js";
import type { ValuesLayer } from "./values/layers.js";

export interface Release {
  /** A folder that `SourceFiles` holds, or someone else's chart. */
  chart: string | ChartReference;
  name: string;
  namespace: string | undefined;
  values: readonly ValuesLayer[];
  includeCrds: boolean;
  /** Its deployer gives helm a cluster, in which `lookup` finds objects. */
  hasLookup?: boolean;
  skipTests?: boolean;
  skipSchemaValidation?: boolean;
  /** In place of the cluster's own. */
  kubeVersion?: string | undefined;
  apiVersions?: readonly string[] | undefined;
}

/** The caller names the root, and says how its objects are sent. */
export function releaseRoot(release: Release, sources: SourceFiles, options: RenderOptions): Omit<Root, "name"> {
  const { chart, name, values: layers } = release;
  const build = async (scratch: string): Promise<Output> => {
    const folder = typeof chart === "string" ? chart : await options.remotes.chart(chart);
    const copy = new ChartCopy(sources, options, scratch);
    await copy.add(folder, join(scratch, "chart"));
    const flags = ["--include-crds", `--kube-version=${options.cluster.kubernetesVersion}`];
    const text = await copy.helm(["template", ...flags, "--", name, join(scratch, "chart")]);
    const texts = new Map([...copy.texts].map(([path, text]) => [path.slice("chart/".length), text]));
    const fileOf = (path: string): string | undefined =>
      existsSync(join(folder, path)) ? join(folder, path) : undefined;
    const rendered = { fileOf, texts, layers, text, renderWith: async () => undefined };
    return { text, issues: uncheckedWarning(copy.warning), trace: traceRelease(rendered, sources) };
  };
  const files = new Set(typeof chart === "string" ? [join(chart, "Chart.yaml")] : []);
  return { files, build: () => inScratchFolder(build) };
}
