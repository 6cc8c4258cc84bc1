// Repositories whose Applications are made by ApplicationSets.
import { toYaml } from "@kubekinds/yaml";
import type { Random } from "../../../explore/random.js";
import { type Json, type JsonObject, withValue } from "../../../json.js";
import type { Repository } from "../../comparison.js";
import { SECRET_TYPE } from "../requests.js";
import { API_VERSION } from "../servers.js";
import { goAction, goField, one, type Parameters } from "./expressions.js";
import { generator, LOCAL_SERVER, maybe, REMOTE, type Scene, some, tag } from "./generators.js";
import { MISTAKES } from "./mistakes.js";

const configMap = (name: string, data: string): string =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  ${data}\n`;

const WORKLOADS: Record<string, string> = {
  "README.md": "What we deploy\n",
  "plain/settings.yaml": configMap("settings", "a: b"),
  "overlay/settings.yaml": configMap("settings", "c: d"),
  "overlay/kustomization.yaml": "resources: [settings.yaml]\n",
  "chart/Chart.yaml": "apiVersion: v2\nname: chart\nversion: 1.0.0\n",
  "chart/templates/values.yaml": configMap("{{ .Release.Name }}", "values: {{ toJson .Values | quote }}"),
};

function clusterSecret(random: Random, name: string): JsonObject {
  const server = name === "home" ? LOCAL_SERVER : `https://${name.replace(/\W|_/g, "").toLowerCase()}.example.test`;
  const fields = {
    name,
    server,
    config: '{"bearerToken":"not-a-token"}',
    ...(random.chance(0.2) && { project: "default" }),
  };
  const encoded = Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, btoa(value)]));
  const labels = {
    [SECRET_TYPE]: "cluster",
    stage: one(random, "dev", "prod", "stage"),
    ...maybe(random, 0.5, { gpu: "true" }),
  };
  const annotations = maybe(random, 0.7, { annotations: { "example.test/owner": "Team A" } });
  const metadata = {
    name: `cluster-${name.replace(/\W|_/g, "").toLowerCase()}`,
    namespace: "argocd",
    labels,
    ...annotations,
  };
  return {
    apiVersion: "v1",
    kind: "Secret",
    metadata,
    ...(random.chance(0.5) ? { stringData: fields } : { data: encoded }),
  };
}

function patchOf(scene: Scene, parameters: Parameters, action: () => string, isChart: boolean): string {
  const { random, isGo } = scene;
  const text = tag(scene, one(random, ...parameters.texts));
  const ofMetadata = [
    `  annotations:\n    patched: "${text}"\n    first: null`,
    "  finalizers: [example.test/keep]",
    "  labels: {$patch: replace, only: this}",
    ...(isGo
      ? [
          `  annotations:\n  {{- range $i, $part := splitList "-" "a-b" }}\n    part{{ $i }}: {{ $part }}\n  {{- end }}\n    block: |\n      ${action()}.`,
        ]
      : []),
  ];
  const automated = "  syncPolicy:\n    automated:\n      prune: false";
  const ofSpec = [
    ...[
      "  project: other",
      "  syncPolicy: null",
      "  syncPolicy: {syncOptions: [Validate=false]}",
      "  revisionHistoryLimit: 0",
    ],
    ...["  destination: {namespace: patched}", "  unknownField: 1", automated],
    ...(isGo ? [`{{- if index . "debug" }}\n${automated}\n{{- end }}\n  info: [{name: a, value: b}]`] : []),
    ...(isChart
      ? [
          `  source:\n    helm:\n      valuesObject:\n        ${one(random, "extra: [1]", "extra: {a: null, b: 1}", "note: null", "image: {tag: new}")}`,
        ]
      : []),
  ];
  const parts = some(random, [`metadata:\n${one(random, ...ofMetadata)}\n`, `spec:\n${one(random, ...ofSpec)}\n`], 2);
  return random.chance(0.1) ? one(random, "", `{"metadata": {"labels": {"json": "yes"} } }`) : parts.join("");
}

function specOf(scene: Scene, name: string): JsonObject {
  const { random, isGo } = scene;
  const made = generator(scene, 0, false);
  const option = isGo ? one(random, "", "", "error", "error", "zero", "default") : "";
  const action = (): string =>
    isGo ? goAction(random, made, option === "error") : `<${tag(scene, one(random, ...made.texts, ...made.others))}>`;
  const text = (): string => tag(scene, one(random, ...made.texts));
  const identity = made.identity.map((key) =>
    isGo && random.chance(0.3) ? `{{ ${goField(key)} | slugify }}` : tag(scene, key),
  );
  const helm = one<JsonObject>(
    random,
    { valuesObject: { note: action(), image: { tag: text(), pull: null }, count: 3 } },
    { values: `note: '${text()}'\n`, skipCrds: false },
    { parameters: [{ name: "note", value: text(), forceString: true }], releaseName: "fixed" },
  );
  const source = one<JsonObject>(
    random,
    ...([
      { path: "plain" },
      { path: "plain", directory: { recurse: false } },
      { path: "plain", helm: { valueFiles: [] } },
    ] as JsonObject[]),
    { path: "overlay", kustomize: { commonAnnotations: { note: `is ${text()}` } } },
    { path: "chart", helm },
  );
  const onCluster: JsonObject[] = made.texts.includes("server")
    ? [{ server: tag(scene, "server") }, { name: tag(scene, "name") }]
    : [];
  const cluster = one<JsonObject>(random, { server: LOCAL_SERVER, name: "" }, ...onCluster);
  const notes = Array.from({ length: 1 + random.below(3) }, (_, index) => [index ? `note${index}` : "first", action()]);
  const template = {
    metadata: {
      name: [name, ...identity].join("-"),
      annotations: Object.fromEntries(notes),
      ...maybe(random, 0.3, { labels: { [`of-${identity[0] ?? "all"}`]: identity[0] ?? "" } }),
      ...maybe(random, 0.1, { namespace: "elsewhere" }),
      ...maybe(random, 0.1, { finalizers: ["resources-finalizer.argocd.argoproj.io/background"] }),
    },
    spec: {
      project: one(random, "default", "shop"),
      source: { repoURL: REMOTE, targetRevision: one(random, "HEAD", "main", ""), ...source },
      destination: { ...cluster, namespace: name },
      ...maybe(random, 0.4, {
        syncPolicy: one<Json>(
          random,
          {},
          { automated: {} },
          { automated: { prune: true, selfHeal: false }, retry: { limit: 0 } },
        ),
      }),
    },
  };
  const kind = Object.keys(made.written)[0] as string;
  const ownSpec = {
    project: "",
    destination: { namespace: "own" },
    ...maybe(random, 0.5, { syncPolicy: { automated: { prune: false } } }),
  };
  const own = (suffix: string): JsonObject =>
    withValue(made.written, [kind, "template"], {
      metadata: { name: template.metadata.name + suffix, annotations: { first: one(random, "own", "") } },
      spec: ownSpec,
    });
  return {
    ...(isGo && { goTemplate: true }),
    ...(option && { goTemplateOptions: [`missingkey=${option}`] }),
    generators: one(random, ...Array<Json[]>(6).fill([made.written]), [own("")], [made.written, own("-b")]),
    template,
    ...maybe(random, 0.15, { syncPolicy: { preserveResourcesOnDeletion: true } }),
    ...maybe(random, 0.3, { templatePatch: patchOf(scene, made, action, source.path === "chart") }),
  };
}

/** One Application for all clusters. Argo CD lists them in any order. */
function flatListSpec({ random }: Scene): JsonObject {
  const names =
    "{{ $all := list }}{{ range .clusters }}{{ $all = append $all (print .name .values.at) }}{{ end }}{{ sortAlpha $all }}";
  const source = { repoURL: REMOTE, path: "plain" };
  return {
    goTemplate: true,
    generators: [{ clusters: { flatList: true, values: { at: one(random, "@{{ .server }}", "") } } }],
    template: {
      metadata: { name: "all", annotations: { names } },
      spec: { project: "default", source, destination: { server: LOCAL_SERVER, namespace: "all" } },
    },
  };
}

export function generateSets(random: Random): Repository {
  const clusters = random.chance(0.85) ? some(random, ["home", "east", "west", "Edge_1"], 3) : [];
  const scene: Scene = { random, isGo: random.chance(0.65), files: { ...WORKLOADS }, clusters, count: 0 };
  let spec = scene.isGo && random.chance(0.04) ? flatListSpec(scene) : specOf(scene, "shop");
  const [mistake, make] = (random.chance(0.2) && random.pick(Object.entries(MISTAKES))) || [];
  if (make) spec = withValue(spec, ...make(scene));
  const set = toYaml({
    apiVersion: API_VERSION,
    kind: "ApplicationSet",
    metadata: { name: "shop", namespace: "argocd" },
    spec,
  });
  const { files } = scene;
  if (clusters.length > 0)
    files["bootstrap/clusters.yaml"] = toYaml(clusters.map((name) => clusterSecret(random, name)));
  const isNested = random.chance(0.15);
  files[isNested ? "sets/shop.yaml" : "bootstrap/shop.yaml"] = random.chance(0.1) ? set.replaceAll("\n", "\r\n") : set;
  const parent = {
    project: "default",
    source: { repoURL: REMOTE, path: "sets" },
    destination: { server: LOCAL_SERVER, namespace: "argocd" },
  };
  if (isNested)
    files["bootstrap/sets.yaml"] = toYaml({
      apiVersion: API_VERSION,
      kind: "Application",
      metadata: { name: "sets", namespace: "argocd" },
      spec: parent,
    });
  return { files, remote: REMOTE, args: ["bootstrap"], mistake };
}
