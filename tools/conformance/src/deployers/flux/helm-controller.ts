// No program does helm-controller's work without a cluster, so this joins its parts: `flux debug helmrelease` merges the
// values, helm renders, and kustomize post-renders. The rest is from the source of helm-controller 1.5.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadYaml, toYaml } from "@kubekinds/yaml";
import { findProgram } from "../../cluster/programs.js";
import { isObject, type Json, type JsonObject, listAt, textAt, valueAt } from "../../json.js";
import { findDeployer } from "../programs.js";
import { output, Refusal } from "./artifact.js";

export interface Surroundings {
  /** The source's files. */
  artifact: string;
  scratch: string;
  env: NodeJS.ProcessEnv;
  /** What has been applied so far. */
  applied: readonly JsonObject[];
}

export const objectsIn = (text: string): JsonObject[] => loadYaml(text).filter(isObject);

function merge(under: Json | undefined, over: Json): Json {
  if (!isObject(under) || !isObject(over)) return over;
  return {
    ...under,
    ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, merge(under[key], value)])),
  };
}

/** As source-controller packs it: `valuesFiles` take the place of its values.yaml. */
function copyChart(spec: Json | undefined, artifact: string, target: string): void {
  if (!existsSync(join(artifact, textAt(spec, "chart"), "Chart.yaml")))
    throw new Refusal("the source has no such chart");
  cpSync(join(artifact, textAt(spec, "chart")), target, { recursive: true });
  const named = listAt(spec, "valuesFiles").map((file) => join(artifact, String(file)));
  if (!valueAt(spec, ["ignoreMissingValuesFiles"]) && !named.every(existsSync))
    throw new Refusal("a values file is missing");
  const values = named.filter(existsSync).flatMap((file) => objectsIn(readFileSync(file, "utf8")));
  if (named.length > 0) writeFileSync(join(target, "values.yaml"), toYaml([values.reduce(merge, {})]));
}

function nameOf(release: JsonObject): string {
  const parts = [textAt(release, "spec", "targetNamespace"), textAt(release, "metadata", "name")];
  const name = textAt(release, "spec", "releaseName") || parts.filter(Boolean).join("-");
  return name.length > 53
    ? `${name.slice(0, 40)}-${createHash("sha256").update(name).digest("hex").slice(0, 12)}`
    : name;
}

async function postRender(objects: JsonObject[], kustomization: JsonObject, scratch: string): Promise<JsonObject[]> {
  const folder = mkdtempSync(join(scratch, "post-"));
  writeFileSync(join(folder, "objects.yaml"), toYaml(objects));
  writeFileSync(join(folder, "kustomization.yaml"), toYaml({ ...kustomization, resources: ["objects.yaml"] }));
  return objectsIn(await output(findProgram("kustomize"), ["build", folder]));
}

/** What is applied on the way from an install through an upgrade. `render` prints no test. */
export async function install(
  release: JsonObject,
  { artifact, scratch, env, applied }: Surroundings,
): Promise<{ objects: JsonObject[]; namespace: string }> {
  const { spec } = release;
  const [name, own] = [textAt(release, "metadata", "name"), textAt(release, "metadata", "namespace")];
  const folder = mkdtempSync(join(scratch, "release-"));
  const [chart, values] = [join(folder, "chart"), join(folder, "values.yaml")];
  mkdirSync(chart);
  const referred = applied.find(
    (other) => other.kind === "HelmChart" && textAt(other, "metadata", "name") === textAt(spec, "chartRef", "name"),
  );
  copyChart(referred?.spec ?? valueAt(spec, ["chart", "spec"]), artifact, chart);
  writeFileSync(
    values,
    await output(findDeployer("flux"), ["debug", "helmrelease", name, `--namespace=${own}`, "--show-values"], env),
  );

  const namespace = textAt(spec, "targetNamespace") || own;
  const skipsSchema = ["install", "upgrade"].some((action) => valueAt(spec, [action, "disableSchemaValidation"]));
  const flags = [
    `--namespace=${namespace}`,
    `--values=${values}`,
    "--include-crds",
    `--skip-schema-validation=${skipsSchema}`,
  ];
  const rendered = objectsIn(
    await output(findProgram("helm"), ["template", nameOf(release), chart, ...flags], { HOME: folder }),
  );
  const eventsOf = (object: JsonObject): string[] =>
    textAt(object, "metadata", "annotations", "helm.sh/hook").split(",").filter(Boolean);
  const runs = (event: string): boolean =>
    event !== "test" && !valueAt(spec, [event.replace(/.*-/, ""), "disableHooks"]);
  const hooks = rendered.filter((object) => eventsOf(object).some(runs));
  const hasCrds = textAt(spec, "install", "crds") !== "Skip" || textAt(spec, "upgrade", "crds").startsWith("Create");
  const crds = rendered.filter(({ kind }) => kind === "CustomResourceDefinition");

  let objects = rendered.filter((object) => !crds.includes(object) && eventsOf(object).length === 0);
  for (const renderer of listAt(spec, "postRenderers"))
    objects = await postRender(objects, valueAt(renderer, ["kustomize"]) as JsonObject, folder);
  const metadata = valueAt(spec, ["commonMetadata"]) ?? {};
  return {
    objects: [
      ...(hasCrds ? crds : []),
      ...hooks,
      ...objects.map((object) => merge(object, { metadata }) as JsonObject),
    ],
    namespace,
  };
}
