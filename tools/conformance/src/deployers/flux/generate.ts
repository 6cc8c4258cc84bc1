// A repository as `flux bootstrap` starts one, with apps below it, some of them under a Kustomization of Kustomizations.
import { toYaml } from "@kubekinds/yaml";
import type { Random } from "../../explore/random.js";
import type { JsonObject } from "../../json.js";
import type { Repository } from "../comparison.js";
import { Draft, fields, object } from "./draft.js";
import { writeApp } from "./folders.js";
import { writeRelease } from "./releases.js";
import { postBuildOf } from "./variables.js";

const CLUSTER = "clusters/prod";
const URL = "https://git.example/team/fleet";
export const STRICT = "--feature-gates=StrictPostBuildSubstitutions=true";

function kustomization(name: string, namespace: string, spec: JsonObject): JsonObject {
  const sourceRef = fields({
    kind: "GitRepository",
    name: "flux-system",
    namespace: namespace === "flux-system" ? undefined : "flux-system",
  });
  return object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, namespace, {
    spec: { interval: "10m", prune: true, sourceRef, ...spec },
  });
}

/** The controller is of the release that is compared with. A repository need not say so, unless it sets a gate. */
function writeBootstrap(draft: Draft, ignore: string | undefined): void {
  const source = { spec: fields({ interval: "1m", url: URL, ref: { branch: "main" }, ignore }) };
  draft.write(
    `${CLUSTER}/flux-system/gotk-sync.yaml`,
    object("source.toolkit.fluxcd.io/v1", "GitRepository", "flux-system", "flux-system", source),
    kustomization("flux-system", "flux-system", { path: `./${CLUSTER}` }),
  );
  if (draft.random.chance(0.3)) return;
  const labels = { app: "kustomize-controller" };
  const containers = [
    { name: "manager", image: "registry.example/fluxcd/kustomize-controller:v1.8.5", args: ["--log-level=info"] },
  ];
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } };
  draft.write(
    `${CLUSTER}/flux-system/gotk-components.yaml`,
    object("apps/v1", "Deployment", labels.app, "flux-system", { spec }),
  );
  const patch = toYaml([[{ op: "add", path: "/spec/template/spec/containers/0/args/-", value: STRICT }]]);
  const patches = draft.maybe(0.5, () => [{ target: { kind: "Deployment", name: labels.app }, patch }]);
  draft.write(
    `${CLUSTER}/flux-system/kustomization.yaml`,
    fields({ resources: ["gotk-components.yaml", "gotk-sync.yaml"], patches }),
  );
}

/** Writes an app, and gives its Kustomization and the holders of its variables. */
function app(draft: Draft, name: string): [JsonObject, JsonObject[]] {
  const [folder, namespace] = [`apps/${name}`, draft.pick("flux-system", "flux-system", "team")];
  const path = draft.makes("a misspelt path")
    ? `./${folder}x`
    : draft.pick(`./${folder}`, folder, `./${folder}/`, `/${folder}`);
  if (draft.makes("an ignored path")) draft.ignored.push(`/${folder}/`);
  const owner = draft.makes("a name too long") ? `${name}-${"long".repeat(15)}` : name;
  if (
    draft.needs(/misspelt chart|values|a value (?:of|that the)|post-renderer/) ||
    (!draft.needs(/./) && draft.random.chance(0.3))
  ) {
    writeRelease(draft, name, folder);
    return [kustomization(owner, namespace, { path }), []];
  }
  const hasVariables = draft.needs(/variable|breaks|number/) || draft.random.chance(0.65);
  const { postBuild, holders = [] } = hasVariables ? postBuildOf(draft, name, namespace) : {};
  const lacksNamespace = draft.makes("no namespace");
  const targetNamespace = lacksNamespace ? undefined : draft.maybe(0.5, () => "target");
  const own = lacksNamespace || (targetNamespace && draft.random.chance(0.7)) ? undefined : "shop";
  const edits = writeApp(draft, { name, folder, namespace: own, hasVariables });
  return [kustomization(owner, namespace, fields({ path, targetNamespace, postBuild, ...edits })), holders];
}

/** It gives its children defaults, and may substitute in them. */
function parent(draft: Draft): JsonObject {
  const defaults = object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "any", undefined, {
    spec: draft.pick<JsonObject>(
      { nameSuffix: "-child" },
      { commonMetadata: { labels: { parent: "tenants" } } },
      { targetNamespace: "tenant" },
    ),
  });
  const patches = draft.maybe(0.6, () => [
    { target: { kind: "Kustomization", labelSelector: "!release" }, patch: toYaml(defaults) },
  ]);
  const postBuild = draft.maybe(0.4, () => ({ substitute: { ENV: "parent" } }));
  return kustomization("tenants", "flux-system", fields({ path: "./tenants", patches, postBuild }));
}

export function generate(random: Random): Repository {
  const draft = new Draft(random);
  const names = ["web", "api", "jobs"].slice(0, draft.pick(1, 1, 2, 3));
  const settings: JsonObject[] = [];
  let hasParent = false;
  for (const name of names) {
    const [declared, holders] = app(draft, name);
    const isChild = random.chance(0.3);
    hasParent ||= isChild;
    // A namespace for all would part a HelmRelease from the HelmChart in flux-system.
    if (draft.files[`apps/${name}/release.yaml`])
      Object.assign(declared.metadata as JsonObject, { labels: { release: "yes" } });
    const isApart = random.chance(0.3);
    if (isApart) settings.push(...holders);
    draft.write(`${isChild ? "tenants" : CLUSTER}/${name}.yaml`, declared, ...(isApart ? [] : holders));
  }
  if (hasParent) draft.write(`${CLUSTER}/tenants.yaml`, parent(draft));
  if (settings.length > 0) {
    draft.write("settings/all.yaml", ...settings);
    draft.write(`${CLUSTER}/settings.yaml`, kustomization("settings", "flux-system", { path: "./settings" }));
  }
  const allowed = [
    "/*",
    ...["clusters/prod", "apps", "bases", "components", "charts", "tenants", "settings"].map(
      (folder) => `!/${folder}/`,
    ),
  ];
  const rules = [...(draft.maybe(0.15, () => allowed) ?? []), ...draft.ignored].join("\n");
  const isInSource = rules !== "" && random.chance(0.4);
  if (rules && !isInSource) draft.files[".sourceignore"] = `# Not for Flux\n${rules}\n`;
  writeBootstrap(draft, isInSource ? rules : undefined);
  // What a source's own `ignore` leaves out is a plain manifest to any other tool, so only the cluster is named then.
  const args = isInSource || random.chance(0.4) ? [CLUSTER] : ["."];
  return { files: draft.files, remote: draft.maybe(0.5, () => `${URL}.git`), args, mistake: draft.mistake };
}
