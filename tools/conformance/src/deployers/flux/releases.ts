// A chart of the repository, and a HelmRelease of it with all that gives it values.
import { toYaml } from "@kubekinds/yaml";
import type { JsonObject } from "../../json.js";
import { type Draft, fields, object } from "./draft.js";
import { holder } from "./variables.js";

const DEFAULTS = {
  replicas: 1,
  image: { name: "registry.example/web", tag: "v1" },
  extra: { a: { x: "chart" }, top: "chart" },
};

const job = (name: string, hook: string): string => `apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-${name}
  annotations: {helm.sh/hook: "${hook}"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: job, image: "registry.example/web:job"}]
`;

const TEMPLATES = {
  "deployment.yaml": `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
  labels: {tier: chart}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: {{ with .Values.image }}{{ .name | default "registry.example/other" }}:{{ .tag | default "v0" }}{{ else }}none{{ end }}
`,
  "values.yaml": `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-values
  namespace: {{ .Release.Namespace }}
data:
  all: {{ toJson .Values | quote }}
`,
};

const HOOKS = {
  "install.yaml": job("install", "pre-install"),
  "migrate.yaml": job("migrate", "post-install,pre-upgrade"),
  "tests/test.yaml": job("test", "test"),
};

function crd(name: string): JsonObject {
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }];
  const spec = {
    group: `${name}.example.test`,
    scope: "Cluster",
    names: { kind: "Widget", plural: "widgets" },
    versions,
  };
  return object("apiextensions.k8s.io/v1", "CustomResourceDefinition", `widgets.${spec.group}`, undefined, { spec });
}

/** Each source of values sets some of the same keys, so that their order shows. */
function valuesBy(draft: Draft, by: string): JsonObject {
  const extra = fields({
    top: draft.maybe(0.4, () => draft.pick(by, by, null)),
    a: draft.maybe(0.5, () => ({ [draft.pick("x", "y")]: by })),
    list: draft.maybe(0.3, () => [{ name: by }, { name: "second" }]),
    number: draft.maybe(0.2, () => draft.pick(7, 1.5, 12345678)),
  });
  return fields({
    replicas: draft.maybe(0.4, () => 2 + draft.random.below(7)),
    image: draft.maybe(0.4, () => ({ tag: by })),
    extra: draft.maybe(0.8, () => extra),
  });
}

function writeChart(draft: Draft, name: string): JsonObject {
  const folder = `charts/${name}`;
  draft.write(`${folder}/Chart.yaml`, { apiVersion: "v2", name, version: "1.2.3" });
  draft.write(`${folder}/values.yaml`, DEFAULTS);
  for (const [file, text] of [...Object.entries(TEMPLATES), ...draft.some(0.35, Object.entries(HOOKS))])
    draft.files[`${folder}/templates/${file}`] = text;
  if (draft.random.chance(0.3)) draft.write(`${folder}/crds/widgets.yaml`, crd(name));
  if (draft.needs(/schema/) || draft.random.chance(0.2))
    draft.files[`${folder}/values.schema.json`] = '{"properties": {"replicas": {"type": "integer", "maximum": 20}}}';
  const valuesFiles = draft.maybe(0.25, () => {
    draft.write(`${folder}/prod.yaml`, { replicas: 3, extra: { a: { z: "file" } } });
    return [...draft.some(0.6, [`./${folder}/values.yaml`]), `${folder}/prod.yaml`];
  });
  const ignoreMissingValuesFiles = valuesFiles && draft.maybe(0.3, () => true);
  const isMissing = ignoreMissingValuesFiles || draft.makes("a missing values file");
  return fields({
    chart: draft.makes("a misspelt chart") ? `./charts/${name}x` : draft.pick(`./${folder}`, folder),
    valuesFiles: isMissing ? [...(valuesFiles ?? []), `${folder}/gone.yaml`] : valuesFiles,
    ignoreMissingValuesFiles,
  });
}

function valuesFrom(draft: Draft, owner: string, namespace: string, holders: JsonObject[]): JsonObject[] {
  const count = draft.needs(/key of values|no YAML|targetPath/) ? 1 : draft.random.below(4);
  return Array.from({ length: count }, (_, index) => {
    const [kind, name] = [draft.pick("ConfigMap", "ConfigMap", "Secret"), `${owner}-values-${index}`];
    const valuesKey = draft.maybe(0.4, () => "other.yaml");
    const isBroken = draft.makes("values that are no YAML");
    const paths = [
      "image.tag",
      "extra.top",
      "extra.a.x",
      "extra.new.key",
      "extra.list[0].name",
      "extra.dot\\.ted",
      "flat",
    ];
    const isMisread = draft.makes("values for a targetPath with a comma or a brace");
    const targetPath = isBroken ? undefined : draft.maybe(isMisread ? 1 : 0.4, () => draft.pick(...paths));
    const scalar = isMisread
      ? draft.pick("a,b", "'a,b'", "a,,", "{a", '{"a":{"b":1}}')
      : targetPath === "image.tag"
        ? `set${index}`
        : draft.pick(`set${index}`, "12", "'12'", '"a b"', "true", "{a,b}", "a\\,b", "a,", "a,b=c");
    const text = isBroken
      ? draft.pick("a: [", "- a", "text")
      : targetPath
        ? scalar
        : toYaml(valuesBy(draft, `from${index}`));
    const isOptional = !draft.mistake && draft.random.chance(0.2);
    const lacksKey = isOptional || draft.makes("a missing key of values");
    if (!isOptional || draft.random.chance(0.5))
      holders.push(
        holder(draft, kind, name, namespace, { [lacksKey ? "values.yml" : (valuesKey ?? "values.yaml")]: text }),
      );
    return fields({ kind, name, valuesKey, targetPath, optional: isOptional || undefined });
  });
}

function postRenderers(draft: Draft): JsonObject[] {
  const add = (kind: string, path: string, value: number): JsonObject => ({
    target: { kind },
    patch: toYaml([[{ op: "add", path, value }]]),
  });
  const annotate = toYaml({
    ...object("v1", "Any", "", "", {}),
    metadata: { name: "any", annotations: { patched: "yes" } },
  });
  const renderer = (): JsonObject => ({
    patches: draft.some(0.5, [
      add("Deployment", "/spec/minReadySeconds", draft.random.below(9)),
      add("Job", "/spec/backoffLimit", draft.random.below(9)),
      { target: { name: ".*" }, patch: annotate },
    ]),
    images: draft.some<JsonObject>(0.4, [
      { name: "registry.example/web", newName: "mirror.example/web" },
      { name: "mirror.example/web", newTag: "last" },
    ]),
  });
  const renderers = Array.from({ length: draft.pick(0, 0, 1, 2) }, renderer);
  if (draft.makes("a post-renderer below nothing"))
    renderers.push({ patches: [add("Deployment", "/spec/template/spec/securityContext/runAsUser", 1)] });
  return renderers.map((kustomize) => ({ kustomize }));
}

/** Writes a folder that has a HelmRelease, and all that it refers to. */
export function writeRelease(draft: Draft, name: string, folder: string): void {
  const namespace = draft.pick("flux-system", "shop");
  const objects: JsonObject[] = [];
  const chart = writeChart(draft, name);
  const sourceRef = { kind: "GitRepository", name: "flux-system" };
  const isReferred = draft.random.chance(0.2);
  if (isReferred)
    objects.push(
      object("source.toolkit.fluxcd.io/v1", "HelmChart", name, "flux-system", {
        spec: { ...chart, sourceRef, interval: "1h" },
      }),
    );
  const values = valuesBy(draft, "inline");
  if (draft.makes("a value of the wrong type")) values.replicas = "two";
  if (draft.makes("a value that the schema refuses")) values.replicas = 30;
  const references = valuesFrom(draft, name, namespace, objects);
  const isGenerated = draft.random.chance(0.25);
  if (isGenerated) references.push({ kind: "ConfigMap", name: `${name}-made` });
  const policy = (): JsonObject | undefined =>
    draft.maybe(0.4, () =>
      fields({
        crds: draft.maybe(0.6, () => draft.pick("Skip", "Create", "CreateReplace")),
        disableHooks: draft.maybe(0.4, () => true),
        disableSchemaValidation: draft.maybe(0.3, () => true),
      }),
    );
  const spec = fields({
    interval: "1h",
    chart: isReferred ? undefined : { spec: { ...chart, sourceRef: { ...sourceRef, namespace: "flux-system" } } },
    chartRef: isReferred ? { kind: "HelmChart", name, namespace: "flux-system" } : undefined,
    releaseName: draft.maybe(0.25, () => `named-${name}`),
    targetNamespace: draft.maybe(0.35, () => draft.pick("target", `target-${"long-".repeat(9)}space`)),
    storageNamespace: draft.maybe(0.1, () => "storage"),
    values: draft.mistake ? values : draft.maybe(0.85, () => values),
    valuesFrom: references,
    postRenderers: postRenderers(draft),
    commonMetadata: draft.maybe(0.25, () => ({ labels: { tier: "flux" }, annotations: { team: "12" } })),
    install: policy(),
    upgrade: policy(),
    test: draft.maybe(0.3, () => ({ enable: draft.random.chance(0.7) })),
  });
  draft.write(
    `${folder}/release.yaml`,
    object("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, namespace, { spec }),
    ...objects,
  );
  if (!isGenerated) return;
  draft.write(`${folder}/made.yaml`, valuesBy(draft, "made"));
  const fieldSpecs = [{ path: "spec/valuesFrom/name", kind: "HelmRelease" }];
  draft.write(`${folder}/names.yaml`, { nameReference: [{ kind: "ConfigMap", version: "v1", fieldSpecs }] });
  draft.write(`${folder}/kustomization.yaml`, {
    resources: ["release.yaml"],
    configurations: ["names.yaml"],
    configMapGenerator: [{ name: `${name}-made`, namespace, files: ["values.yaml=made.yaml"] }],
  });
}
