// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables.
// The folder that a Flux Kustomization applies, and the fields with which it edits that.
import { toYaml } from "@kubekinds/yaml";
import type { JsonObject } from "../../json.js";
import { type Draft, fields, object } from "./draft.js";
import { phrase } from "./variables.js";

export interface App {
  name: string;
  folder: string;
  /** What its objects say themselves. */
  namespace: string | undefined;
  hasVariables: boolean;
}

const IMAGE = "registry.example/web";
const COMPONENT = { apiVersion: "kustomize.config.k8s.io/v1alpha1", kind: "Component" };
const DIGEST = `sha256:${"ab".repeat(32)}`;
const ENCRYPTED = "ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]";

function objectsOf(draft: Draft, { name, namespace, hasVariables }: App): JsonObject[] {
  const text = (): string => (hasVariables ? phrase(draft) : draft.pick("plain", "$HOME", "$${A}", "${HOME}"));
  const env: JsonObject[] = [
    { name: "A", value: text() },
    { name: "B", valueFrom: { configMapKeyRef: { name, key: "a" } } },
  ];
  const pod = { containers: [{ name: "web", image: `${IMAGE}:1`, args: [`-${text().replace(/\s/g, "")}`], env }] };
  const template = { metadata: { labels: { app: name } }, spec: pod };
  const replicas = hasVariables ? draft.pick("${REPLICAS}", "${NONE:=3}") : 1;
  const data = { a: text(), b: text(), ...(hasVariables && draft.maybe(0.3, () => ({ "${ENV}.conf": "a" }))) };
  const mark = { [draft.pick("labels", "annotations")]: { "kustomize.toolkit.fluxcd.io/substitute": "disabled" } };
  const job = { spec: { template: { spec: { ...pod, restartPolicy: "Never" } } } };
  const optional = [
    object("v1", "Service", name, namespace, { spec: { selector: { app: name }, ports: [{ port: 80 }] } }),
    object("batch/v1", "Job", hasVariables ? `${name}-\${ENV}` : name, namespace, job),
    object("rbac.authorization.k8s.io/v1", "ClusterRole", name, undefined, { rules: [] }),
    object("v1", "Secret", name, namespace, { stringData: { a: hasVariables ? "user-${ENV}" : "user" } }),
    {
      ...object("v1", "ConfigMap", "", "", { data: { run: "echo ${a.b} $$" } }),
      metadata: fields({ name: `${name}-script`, namespace, ...mark }),
    },
  ];
  const [key, value] = draft.pick(
    ["ssa", "Ignore"],
    ["ssa", "IfNotPresent"],
    ["reconcile", "disabled"],
    ["force", "enabled"],
  );
  const annotations = { [`kustomize.toolkit.fluxcd.io/${key}`]: value as string };
  optional.push({ ...object("v1", "ServiceAccount", "", "", {}), metadata: fields({ name, namespace, annotations }) });
  const sops = { stringData: { a: ENCRYPTED }, sops: { mac: ENCRYPTED, version: "3.9.0" } };
  return [
    object("apps/v1", "Deployment", name, namespace, {
      spec: { replicas, selector: { matchLabels: { app: name } }, template },
    }),
    object("v1", "ConfigMap", name, namespace, { data }),
    ...draft.some(0.3, optional),
    ...(draft.makes("SOPS with no decryption") ? [object("v1", "Secret", `${name}-login`, namespace, sops)] : []),
  ];
}

function image(draft: Draft): JsonObject {
  const [newName, newTag] = [draft.pick("mirror.example/web", "other.example/web"), draft.pick("2", "v3")];
  return { name: IMAGE, ...draft.pick<JsonObject>({ newName }, { newTag }, { newName, newTag }, { digest: DIGEST }) };
}

/** Whether one takes effect depends on what has been done before it. */
function patch(draft: Draft, { name }: App, by: string): JsonObject {
  const merge = { apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "any", annotations: { by } } };
  const add = (path: string, value: string | number): string => toYaml([[{ op: "add", path, value }]]);
  return draft.pick<JsonObject>(
    { target: { kind: "Deployment" }, patch: toYaml({ ...merge, spec: { minReadySeconds: draft.random.below(9) } }) },
    { target: { kind: "Deployment", name }, patch: add("/spec/replicas", 4 + draft.random.below(5)) },
    { target: { kind: "ConfigMap", name: `own-.*` }, patch: add("/data/prefixed", by) },
    { target: { kind: "ConfigMap", labelSelector: "tier=own" }, patch: add("/data/selected", by) },
    { target: { kind: "ConfigMap", namespace: "own" }, patch: add("/data/moved", by) },
    { target: { kind: "ConfigMap", version: "v1" }, patch: add("/data/by", by) },
    { target: { group: "apps" }, patch: add("/spec/template/spec/containers/0/image", `${IMAGE}:${by}`) },
    {
      target: { kind: "Service" },
      patch: toYaml({ $patch: "delete", ...object("v1", "Service", "any", undefined, {}) }),
    },
  );
}

/** Writes one, and gives its path from the app's folder. */
function component(draft: Draft, app: App, by: string): string {
  const [name, folder] = [`${app.name}-${by}`, `components/${app.name}-${by}`];
  draft.write(`${folder}/added.yaml`, object("v1", "ConfigMap", name, app.namespace, { data: { a: by } }));
  const patches = draft.maybe(0.6, () => [patch(draft, app, by)]);
  draft.write(`${folder}/kustomization.yaml`, fields({ ...COMPONENT, resources: ["added.yaml"], patches }));
  return `../../${folder}`;
}

/** Writes them to files of a folder, and gives the names of those. */
function spread(draft: Draft, folder: string, objects: JsonObject[], subfolders: string[]): string[] {
  const names: string[] = [];
  for (let rest = objects; rest.length > 0; ) {
    const items = rest.slice(0, 1 + draft.random.below(3));
    rest = rest.slice(items.length);
    names.push(`${draft.pick(...subfolders)}${names.length}.${draft.pick("yaml", "yaml", "yml")}`);
    draft.write(
      `${folder}/${names.at(-1)}`,
      ...(draft.random.chance(0.1) ? [{ apiVersion: "v1", kind: "List", items }] : items),
    );
  }
  return names;
}

function writeKustomization(draft: Draft, app: App, folder: string, objects: JsonObject[]): void {
  const base = draft.maybe(0.3, () => `bases/${app.name}`);
  const resources = spread(draft, base ?? folder, objects, ["", "", "parts/"]);
  const up = folder.replace(/[^/]+/g, "..");
  const isWhole = base && draft.random.chance(0.7);
  if (isWhole)
    draft.write(`${base}/kustomization.yaml`, fields({ resources, nameSuffix: draft.maybe(0.2, () => "-base") }));
  if (draft.makes("an ignored resource")) draft.ignored.push(`/${base ?? folder}/${draft.pick(...resources)}`);
  const named = isWhole ? [`${up}/${base}`] : resources.map((name) => (base ? `${up}/${base}/${name}` : name));
  const own = fields({
    ...draft.maybe(0.7, () => ({ apiVersion: "kustomize.config.k8s.io/v1beta1", kind: "Kustomization" })),
    ...(folder === app.folder && draft.maybe(0.05, () => COMPONENT)),
    [draft.random.chance(0.05) && isWhole ? "bases" : "resources"]: [
      ...named,
      ...(draft.makes("a missing resource") ? ["gone.yaml"] : []),
    ],
    namespace: draft.maybe(0.3, () => "own"),
    namePrefix: draft.maybe(0.25, () => "own-"),
    nameSuffix: draft.maybe(0.15, () => "-own"),
    labels: draft.maybe(0.25, () => [{ pairs: { tier: "own" }, includeSelectors: draft.random.chance(0.5) }]),
    commonAnnotations: draft.maybe(0.2, () => ({ team: "own" })),
    images: draft.maybe(0.4, () => [image(draft)]),
    replicas: draft.maybe(0.2, () => [{ name: app.name, count: 9 }]),
    patches: draft.maybe(0.4, () => [patch(draft, app, "own")]),
    components: folder === app.folder ? draft.maybe(0.2, () => [component(draft, app, "own")]) : undefined,
    configMapGenerator: draft.maybe(0.25, () => [
      fields({
        name: `${app.name}-made`,
        namespace: app.namespace,
        literals: [`a=is ${app.hasVariables ? "${ENV}" : "a"}`],
      }),
    ]),
    replacements: draft.maybe(0.15, () => [
      {
        source: { kind: "Deployment", fieldPath: "spec.template.spec.containers.0.image" },
        targets: [{ select: { kind: "ConfigMap" }, fieldPaths: ["data.image"], options: { create: true } }],
      },
    ]),
    namespce: draft.makes("a misspelt field of a kustomization") ? "own" : undefined,
    helmCharts: draft.makes("a chart in a kustomization")
      ? [{ name: "web", repo: "https://charts.example" }]
      : undefined,
  });
  draft.write(
    `${folder}/${draft.pick("kustomization.yaml", "kustomization.yaml", "kustomization.yml", "Kustomization")}`,
    own,
  );
}

/** With no kustomization, Flux looks at every file. */
function writePlainFolder(draft: Draft, app: App, objects: JsonObject[]): void {
  const { folder } = app;
  if (draft.random.chance(0.3)) writeKustomization(draft, app, `${folder}/whole`, objects.splice(0, 2));
  const [first] = spread(draft, folder, objects, ["", "", "more/", "more/deep/", ".hidden/"]);
  const harmless = {
    "README.md": "# a: b",
    "empty.yaml": "",
    "notes.yaml": "# Nothing yet\n---\n",
    "none.yml": "{}\n",
    "a.json": '{"a": 1}',
  };
  for (const [name, text] of draft.some(0.15, Object.entries(harmless))) draft.files[`${folder}/${name}`] = text;
  const stray = draft.pick("replicas: 2\n", "- a\n- b\n", "apiVersion: v2\nname: web\n", "kind: Config\n", "text\n");
  if (draft.makes("a stray YAML file")) draft.files[`${folder}/${draft.pick("values.yaml", "more/Chart.yml")}`] = stray;
  if (draft.makes("a broken YAML file"))
    draft.files[`${folder}/broken.yaml`] = draft.pick("a: [\n", "kind: A\n  b: c\n");
  if (draft.makes("an object twice")) draft.files[`${folder}/copy.yaml`] = draft.files[`${folder}/${first}`] ?? "";
  if (draft.makes("settings of tools beside manifests"))
    draft.files[`${folder}/${draft.pick(".sops.yaml", ".github/workflows/ci.yaml", "cloudbuild.yaml")}`] =
      "steps: []\n";
  if (!draft.random.chance(0.3)) return;
  draft.files[`${folder}/old/values.yaml`] = stray;
  draft.write(
    `${folder}/old/kept.yaml`,
    object("v1", "ConfigMap", `${app.name}-kept`, app.namespace, { data: { a: "b" } }),
  );
  const rules = draft.pick(
    ["old/"],
    ["values.yaml"],
    ["**/old/v*.yaml"],
    ["old", "!kept.yaml"],
    ["old/", "!**/old/k?pt.*"],
  );
  if (draft.random.chance(0.3)) draft.files[`${folder}/.sourceignore`] = rules.join("\n");
  else draft.ignored.push(...rules.map((rule) => rule.replace(/^(!?)(?:\*\*\/)?/, `$1/${folder}/**/`)));
}

/** Writes the app's folder, and gives the fields of its Flux Kustomization that edit it. */
export function writeApp(draft: Draft, app: App): JsonObject {
  const objects = objectsOf(draft, app);
  const isPlain =
    draft.needs(/YAML file|twice|tools/) || (!draft.needs(/resource|a kustomization/) && draft.random.chance(0.4));
  if (isPlain) writePlainFolder(draft, app, objects);
  else writeKustomization(draft, app, app.folder, objects);
  const patches = Array.from({ length: draft.random.below(3) }, (_, index) => patch(draft, app, `flux${index}`));
  if (draft.makes("a patch of nothing"))
    patches.push({ patch: toYaml(object("v1", "ConfigMap", "nothing", undefined, {})) });
  if (draft.makes("a JSON patch below nothing"))
    patches.push({ target: { kind: "Deployment" }, patch: "- {op: add, path: /spec/strategy/type, value: Recreate}" });
  const ignoreMissingComponents = draft.maybe(0.15, () => true);
  const components = [
    ...(draft.maybe(0.3, () => [component(draft, app, "flux")]) ?? []),
    ...(ignoreMissingComponents || draft.makes("a missing component") ? ["../../components/gone"] : []),
  ];
  const labels = draft.makes("a variable in commonMetadata")
    ? { env: "${ENV}" }
    : draft.maybe(0.25, () => ({ tier: "flux", app: "all" }));
  const commonMetadata = fields({
    labels,
    annotations: draft.maybe(0.25, () => ({ team: draft.pick("flux", "${ENV}", "12"), by: "all" })),
  });
  return fields({
    namePrefix: draft.maybe(0.2, () => "flux-"),
    nameSuffix: draft.maybe(0.15, () => "-flux"),
    images: draft.maybe(0.35, () => [image(draft)]),
    patches: patches.length > 0 ? patches : undefined,
    components: components.length > 0 ? components : undefined,
    ignoreMissingComponents,
    commonMetadata: Object.keys(commonMetadata).length > 0 ? commonMetadata : undefined,
    force: draft.maybe(0.1, () => true),
  });
}
