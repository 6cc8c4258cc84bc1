import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { commandLineFigures } from "./command-line.js";
import { type Figure, withoutGoal } from "./figure.js";
import { asJson, manifestsIn } from "./objects.js";
import { copiesOfOneDeployment, ownObjects } from "./own-objects.js";
import { inScratchFolder } from "./processes.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    kubeconform: { type: "string" },
    only: { type: "string", multiple: true },
    help: { type: "boolean", short: "h" },
  },
});

const fromUser = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);
const folders = positionals.map(fromUser);

const PARTS: Record<string, () => Promise<Figure[]>> = {
  async speed() {
    const { speedFigures } = await import("./speed.js");
    return [
      // First, while V8 has met no other layouts.
      ...speedFigures("copies of one Deployment", copiesOfOneDeployment().map(asJson), 1).slice(0, 1),
      ...(folders.length > 0
        ? speedFigures("real manifests", manifestsIn(folders), 4)
        : speedFigures("generated objects", ownObjects().map(asJson), 4).map(withoutGoal)),
    ];
  },
  bundles: async () => (await import("./bundles.js")).bundleFigures(),
  footprint: async () => (await import("./footprint.js")).footprintFigures(),
  growth: async () => (await import("./growth.js")).growthFigures(),
  sets: async () => (await import("./growth.js")).setFigures(),
  "command-line": async () => inScratchFolder(commandLineFigures),
  cluster: async () => (await import("./test-cluster.js")).clusterFigures(),
  async kubeconform() {
    const { kubeconformFigures } = await import("./kubeconform.js");
    const { kubeconform } = values;
    return kubeconform ? inScratchFolder((folder) => kubeconformFigures(folder, fromUser(kubeconform), folders)) : [];
  },
};

if (values.help || values.only?.some((name) => !Object.hasOwn(PARTS, name))) {
  console.error(`usage: pnpm bench [--only ${Object.keys(PARTS).join("|")}]... [--kubeconform BINARY] [FOLDER]...`);
  process.exit(values.help ? 0 : 2);
}
console.log("| Measure | kubekinds | kubernetes-models 5.1.0 | Goal | Met |\n| --- | --- | --- | --- | --- |");
for (const name of values.only ?? Object.keys(PARTS)) {
  for (const { measure, ours, peer, goal, met } of (await PARTS[name]?.()) ?? [])
    console.log(`| ${measure} | ${ours} | ${peer} | ${goal} | ${goal && (met ? "yes" : "no")} |`);
}
