// What charts do. Each adds to a draft, and any may be combined with any other.
import type { Json, JsonObject } from "../../json.js";
import { crdOf, customObject, type Draft, one, showing } from "./draft.js";

const ASKED = `v1 v1/Pod v1/Eviction v1/Binding v1/ComponentStatus v1/PodList apps/v1 apps/v1/Deployment apps/v1/Scale
  apps/v1beta2 extensions/v1beta1 batch/v1/CronJob batch/v1beta1 policy/v1 policy/v1beta1 policy/v1/PodDisruptionBudget
  policy/v1beta1/PodSecurityPolicy policy/v1/Eviction autoscaling/v2 autoscaling/v2beta2 autoscaling/v1/Scale
  networking.k8s.io/v1/Ingress networking.k8s.io/v1beta1 networking.k8s.io/v1/ServiceCIDR resource.k8s.io/v1
  resource.k8s.io/v1beta1 storage.k8s.io/v1/VolumeAttributesClass admissionregistration.k8s.io/v1alpha1 admission.k8s.io/v1
  admissionregistration.k8s.io/v1/ValidatingAdmissionPolicy apiregistration.k8s.io/v1 apiextensions.k8s.io/v1beta1
  flowcontrol.apiserver.k8s.io/v1beta3 authorization.k8s.io/v1/SubjectAccessReview monitoring.coreos.com/v1
  route.openshift.io/v1 argoproj.io/v1alpha1/Rollout cert-manager.io/v1/Certificate`.split(/\s+/);

const HELPERS = `{{/* A comment may say lookup, and "quote }} */}}
{{- define "app.name" -}}
{{ .Values.fullnameOverride | default (printf "%s-%s" .Release.Name .Chart.Name) | trunc 63 | trimSuffix "-" }}
{{- end }}
{{- define "app.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}
{{- define "app.serves" -}}
{{ .root.Capabilities.APIVersions.Has .version }}
{{- end }}
`;

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "app.name" . }}
  labels:
    version: {{ .Chart.Version | quote }}
    {{- include "app.selector" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "app.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "app.selector" . | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      containers:
        - name: main
          image: "{{ .Values.image.repository }}:{{ required "give an image tag" .Values.image.tag }}"
          ports: [{containerPort: {{ .Values.port }}}]
          resources: {{- toYaml .Values.resources | nindent 12 }}
{{- if gt (int .Values.replicas) 50 }}
{{- fail "that is too many replicas" }}
{{- end }}
`;

export function workload({ random, files, defaults, given }: Draft): void {
  Object.assign(files, { "templates/_helpers.tpl": HELPERS, "templates/deployment.yaml": DEPLOYMENT });
  const resources = { limits: { memory: "128Mi", cpu: 1 } };
  Object.assign(defaults, { replicas: 1, port: 80, image: { repository: "example.com/app", tag: "1.0" }, resources });
  if (random.chance(0.6)) given.replicas = random.below(5);
  if (random.chance(0.4)) given.image = { tag: one<string | number>(random, "2.10", 2.1, "yes", 1234567) };
  if (random.chance(0.3)) given.resources = { limits: { cpu: one<Json>(random, null, "500m", 0.5) } };
  if (random.chance(0.3))
    given.podAnnotations = { "example.com/note": one(random, "no", "a: b", "0755", "zwölf\nLinien") };
  if (random.chance(0.2)) given.fullnameOverride = "plain";
}

function capabilities({ random, files }: Draft): void {
  const forms = (version: string): string[] => [
    `.Capabilities.APIVersions.Has "${version}"`,
    `"${version}" | $.Capabilities.APIVersions.Has`,
    `(.Capabilities).APIVersions.Has (print "${version}")`,
    `has "${version}" .Capabilities.APIVersions`,
    `include "app.serves" (dict "root" $ "version" "${version}")`,
  ];
  const asked = Array.from({ length: 6 }, () => one(random, ...forms(one(random, ...ASKED))));
  const version = ["Version", "GitVersion", "Major", "Minor"].map((field) => `.Capabilities.KubeVersion.${field}`);
  const range = `semverCompare ">=1.${28 + random.below(10)}-0" .Capabilities.KubeVersion.Version`;
  files["templates/capabilities.yaml"] = showing("capabilities", [...asked, one(random, ...version), range]);
  if (random.chance(0.3))
    files["templates/served.yaml"] =
      `{{ $all := list }}{{ range .Capabilities.APIVersions }}{{ if not (contains "example" .) }}{{ $all = append $all . }}{{ end }}{{ end }}\n${showing("served", ["sortAlpha $all"])}`;
  const test = one(random, "policy/v1/PodDisruptionBudget", "policy/v1");
  const choice = one(
    random,
    `ternary "v1" "v1beta1" (.Has "${test}")`,
    `ternary "v1beta1" "v1" (.Has "policy/v1beta1")`,
  );
  files["templates/budget.yaml"] =
    `apiVersion: policy/{{ with .Capabilities.APIVersions }}{{ ${choice} }}{{ end }}\nkind: PodDisruptionBudget\nmetadata: {name: {{ .Release.Name }}}\nspec: {maxUnavailable: 1, selector: {matchLabels: {app: a}}}\n`;
}

function kubeVersion({ random, metadata }: Draft): void {
  metadata.kubeVersion = one(random, ">=1.25.0-0", "^1.20.0", ">= 1.22.0 < 2.0.0", "1.x");
}

function release({ random, files, id }: Draft): void {
  const fields = ["Namespace", "IsInstall", "IsUpgrade", "Revision", "Service"].map((field) => `.Release.${field}`);
  const namespace = one(random, "", "  namespace: {{ .Release.Namespace }}\n", '  namespace: ""\n');
  files["templates/release.yaml"] = showing("release", [...fields, ".Template.Name", ".Chart.Name"], namespace);
  if (random.chance(0.4))
    files["templates/rbac/role.yaml"] =
      `apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: ${id}-{{ .Release.Name }}\nrules: []\n`;
}

function lookups({ random, files, context }: Draft): void {
  const stored: JsonObject[] = [
    { apiVersion: "v1", kind: "Secret", metadata: { name: "shared" }, stringData: { word: 'a "}} é' } },
    { apiVersion: "v1", kind: "Service", metadata: { name: "db" }, spec: { ports: [{ port: 5432 }] } },
    { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "runner", labels: { team: "a" } } },
  ];
  context.push(...stored.filter(() => random.chance(0.6)));
  const asked = [
    '(lookup "v1" "Secret" .Release.Namespace "shared").data',
    '(lookup "v1" "Secret" .Release.Namespace "shared").type',
    '"shared" | lookup "v1" "Secret" "kube-public" | empty',
    'dig "spec" "ports" list (lookup "v1" "Service" .Release.Namespace "db")',
    'eq 5432 (dig "spec" "ports" (list (dict "port" 1)) (lookup "v1" "Service" $.Release.Namespace "db") | first).port',
    'len (lookup "v1" "ServiceAccount" .Release.Namespace "").items',
    'lookup "v1" (print "Service" "Account") .Release.Namespace "runner" | dig "metadata" "labels" "team" "none"',
    'not (lookup "apps/v1" "Deployment" .Release.Namespace (include "app.name" .))',
  ];
  files["templates/found.yaml"] = showing("found", [asked[0] as string, ...asked.filter(() => random.chance(0.5))]);
  files["templates/kept.yaml"] = `{{- $kept := lookup "v1" "Secret" .Release.Namespace "kept" -}}
apiVersion: v1\nkind: Secret\nmetadata: {name: kept}\nimmutable: true\ndata:
  seed: {{ if $kept }}{{ $kept.data.seed }}{{ else }}{{ .Chart.Version | b64enc }}{{ end }}\n`;
}

function crds(draft: Draft): void {
  const { random, files, id } = draft;
  const second = random.chance(0.4) ? `---\n${crdOf(id, "Tray", {}, "Cluster")}` : "";
  const path = one(random, "crds/oven.yaml", "crds/v1/oven.yml");
  files[path] = one(random, "", "---\n", "# Generated\n") + crdOf(id, "Oven", { heat: { type: "integer" } }) + second;
  files["crds/README.md"] = "Not a manifest";
  const oven = customObject(id, "Oven", "{heat: {{ .Values.heat | default 200 }}}");
  const test = one(random, "true", `.Capabilities.APIVersions.Has "${id}.example.com/v1${one(random, "", "/Oven")}"`);
  files["templates/oven.yaml"] = `{{ if ${test} }}\n${oven}{{ end }}`;
}

function templatedCrd(draft: Draft): void {
  const { random, files, id } = draft;
  const has = `.Capabilities.APIVersions.Has "${id}.example.com/v1/Pond"`;
  files["templates/crd.yaml"] = crdOf(id, "Pond", { width: { type: "integer" } });
  if (random.chance(0.6))
    files["templates/pond.yaml"] = `{{ if ${has} }}\n${customObject(id, "Pond", "{width: 2}")}{{ end }}`;
  draft.hasLateCrds = true;
}

/** No controller runs beside the server, so helm would wait without end for a Job. */
function hooks({ random, files }: Draft): void {
  const events = [
    "pre-install",
    "post-install,post-upgrade",
    "pre-upgrade",
    "Pre-Install, test",
    "pre-delete",
    "crd-install",
  ];
  for (const name of ["first", "second"]) {
    const policy = one(random, "", "    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded\n");
    const annotations = `  annotations:\n    helm.sh/hook: ${one(random, ...events)}\n    helm.sh/hook-weight: "-1"\n${policy}`;
    files[`templates/hooks/${name}.yaml`] = showing(name, [".Release.Name"], annotations);
  }
  files["templates/tests/connection.yaml"] =
    `apiVersion: v1\nkind: Pod\nmetadata:\n  name: probe\n  annotations: {helm.sh/hook: ${one(random, "test", "test-success")}}\nspec: {containers: [{name: probe, image: probe}]}\n`;
}

function ignored({ random, files }: Draft): void {
  const rules = [
    "*.bak",
    "drafts/",
    "/notes.txt",
    "templates/old-*.yaml",
    "# files",
    "files/[ab].conf",
    "?.conf",
    "/conf",
  ];
  files[".helmignore"] = ["*.swp", ...rules.filter(() => random.chance(0.5))].join(one(random, "\n", "\r\n"));
  for (const path of [
    "notes.txt",
    "files/notes.txt",
    "files/a.conf",
    "files/c.conf",
    "files/drafts",
    "files/conf/x",
    "conf/y",
  ])
    files[path] = `${path}\n`;
  for (const path of ["old-a.yaml", "b.yaml.bak", "drafts/c.yaml", "d/old-d.yaml", ".e.yaml"])
    files[`templates/${path}`] = showing(path.replace(/\W/g, ""), [".Template.Name"]);
  files["templates/f.yaml.swp"] = "{{ broken";
  files["templates/files.yaml"] = showing("files", ['.Files.Glob "{files/**,conf/*,*.txt}"']);
}

function schema({ random, files }: Draft): void {
  const dialect = one(
    random,
    "http://json-schema.org/draft-07/schema#",
    "https://json-schema.org/draft/2020-12/schema",
  );
  const id = one(random, undefined, "https://charts.example.com/values.schema.json");
  const count = `${one(random, "", id ?? "")}#/definitions/count`;
  files["values.schema.json"] = JSON.stringify({
    $schema: random.chance(0.8) ? dialect : undefined,
    $id: id,
    required: ["image"],
    properties: {
      replicas: { $ref: count },
      image: { additionalProperties: false, properties: { repository: { type: "string" }, tag: {} } },
    },
    definitions: { count: { type: "integer", minimum: 0, maximum: 20 } },
  });
}

function oddDocuments({ random, files }: Draft): void {
  const item = (name: string): string => `{apiVersion: v1, kind: ConfigMap, metadata: {name: ${name}}, data: {a: "1"}}`;
  const all = {
    "templates/list.yaml": `apiVersion: v1\nkind: List\nitems:\n{{- range until 2 }}\n- ${item("item-{{ . }}")}\n{{- end }}\n`,
    "templates/none.yaml": "apiVersion: v1\nkind: List\nitems: []\n",
    "templates/empty.yaml": "{{- if false }}\nkind: Nothing\n{{- end }}\n",
    "templates/comment.yaml": "# Only a comment\n---\n---\n",
    "templates/several.yaml": `---\n{{ range list "a" "b" }}\n${item("each-{{ . }}")}\n--- # next\n{{ end }}`,
    "templates/windows.yaml": `\ufeff${showing("windows", ['"a"'])}---\n${showing("saved", ['"b"'])}`.replaceAll(
      "\n",
      "\r\n",
    ),
    "templates/object.json": '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "json"}}',
    "templates/block.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: block}\ndata:\n  text: ${one(random, "|", "|+", ">")}\n    a\n    ---\n    b\n\n`,
    "templates/NOTES.txt": "kind: {{ .Release.Name }} is installed",
    "templates/_partial.yaml": item("partial"),
  };
  for (const [path, text] of Object.entries(all)) if (random.chance(0.4)) files[path] = text;
}

export const FEATURES: [chance: number, add: (draft: Draft) => void][] = [
  [0.5, capabilities],
  [0.3, kubeVersion],
  [0.5, release],
  [0.35, lookups],
  [0.15, crds],
  [0.08, templatedCrd],
  [0.3, hooks],
  [0.3, ignored],
  [0.35, schema],
  [0.5, oddDocuments],
];
