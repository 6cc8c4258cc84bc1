// A chart that nothing deploys: it is rendered with its defaults, and with each file of values that chart-testing installs.
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { textAt } from "@kubekinds/cluster/internal";
import type { Omission } from "../../documents/input-text.js";
import type { Deployer, Output, Root } from "../deployer.js";
import { LacksValues } from "./refusal.js";
import { releaseRoot } from "./release.js";

const FOR_TESTS: Omission = { reason: "only the chart's tests install these values", isLoss: false };

/** A subchart is among its parent's files, so it is no root of its own. */
export const deployer: Deployer =
  (sources, options) =>
  ({ file }) => {
    if (textAt(sources.documents(file)[0]?.value, "type") === "library") return [];
    const [chart, ci] = [dirname(file), join(dirname(file), "ci")];
    const release = { chart, name: "release-name", namespace: options.namespace, includeCrds: true, hasLookup: true };
    const names = sources.isFolder(ci) ? readdirSync(ci).filter((name) => name.endsWith("-values.yaml")) : [];
    const tested = names.sort().map((name): Root => {
      const values = join(ci, name);
      const { files, build } = releaseRoot({ ...release, values: [{ file: values }] }, sources, options);
      const omitted = async (): Promise<Output> => ({ ...(await build()), omission: FOR_TESTS });
      return { name: `${dirname(sources.nameOf(file))} with ci/${name}`, files, build: omitted };
    });
    const { files, build } = releaseRoot({ ...release, values: [], isSample: true }, sources, options);
    // A chart whose tests give it what it lacks has been checked by those.
    const orWarning = (error: unknown): Output => {
      if (!(error instanceof LacksValues) || tested.length === 0) throw error;
      const message = `the chart is checked only with the values in ci/, since its defaults are not enough: ${error.message}`;
      return { text: "", issues: [{ code: "unchecked", severity: "warning", message }] };
    };
    return [{ name: dirname(sources.nameOf(file)), files, build: () => build().catch(orWarning) }, ...tested];
  };
