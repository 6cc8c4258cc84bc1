import { expect, test } from "vitest";
import { configMap, validateJson } from "../../../../kubekinds/test/run-cli.js";

const patch = (spec = "{replicas: 2}", name = "a") =>
  `apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: ${name}}\nspec: ${spec}\n`;
const BINDING = `apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: a}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: a}
subjects: [{kind: ServiceAccount, name: a}]
`;
const selecting = (selector) =>
  patch(`{selector: ${selector}, template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}}`);
const UNLABELLED = patch("{template: {spec: {containers: [{name: a, image: a}]}}}");

async function statusOf(files, file = "app/a.yaml", path = ".") {
  const { resources } = await validateJson([path], files);
  return resources.find((resource) => resource.file === file).status;
}

test.each([
  ["patches: [{path: a.yaml}]", patch(), "valid"],
  ["patchesStrategicMerge: [a.yaml]", patch("{template: {spec: {containers: [{name: a, $patch: delete}]}}}"), "valid"],
  ["patches: [{path: a.yaml}]", patch("{replica: 2}"), "invalid"],
  ["patches: [{path: a.yaml}]", patch("{replicas: two}"), "invalid"],
  ["patches: [{path: a.yaml, target: {kind: Deployment}}]", patch("{}", "NOT_USED"), "valid"],
  ["patches: [{path: a.yaml, target: {kind: Pod}}]", "apiVersion: v1\nkind: Any\nmetadata: {name: a}", "skipped"],
  ["patches: [{path: a.yaml, target: {kind: Pod}}]", "- {op: remove, path: /spec/a}", "skipped"],
  ["resources: [a.yaml]\npatches: [{path: a.yaml}]", patch(), "invalid"],
  ["resources: [other.yaml]", patch(), "invalid"],
  ["configMapGenerator: [{name: a, files: [b=a.yaml]}]", patch(), "skipped"],
  ["transformers: [a.yaml]", "apiVersion: example.test/v1\nkind: Plugin\nmetadata: {name: a}", "skipped"],
  ["resources: [a.yaml]\nnamespace: a", BINDING, "valid"],
  ["resources: [a.yaml]", BINDING, "invalid"],
  ["resources: [a.yaml]\nkind: Component", BINDING, "valid"],
  ["resources: [a.yaml]\ncommonLabels: {a: b}", UNLABELLED, "valid"],
  ["resources: [a.yaml]\nlabels: [{pairs: {a: b}}]", UNLABELLED, "invalid"],
  ["resources: [a.yaml]\ncommonLabels: {team: b}", selecting("{matchLabels: {app: b}}"), "invalid"],
  ["resources: [a.yaml]\ncommonLabels: {app: c}", selecting("{matchLabels: {app: b}}"), "valid"],
  ["resources: [a.yaml]\ncommonLabels: {app: c}", selecting("{matchLabels: {app: b, tier: b}}"), "invalid"],
  [
    "resources: [a.yaml]\nlabels: [{pairs: {t: b}, includeTemplates: true}]",
    selecting("{matchLabels: {t: b}}"),
    "valid",
  ],
  ["resources: [a.yaml]\nlabels: [{pairs: {t: b}, includeTemplates: true}]", UNLABELLED, "invalid"],
  ["resources: [a.yaml]\ncommonLabels: {t: b}", selecting("{matchExpressions: [{key: t, operator: Exists}]}"), "valid"],
  [
    "resources: [a.yaml]\ncommonLabels: {t: b}",
    selecting("{matchExpressions: [{key: u, operator: Exists}]}"),
    "invalid",
  ],
  ["resources: [a.yaml]\ncommonLabels: {t: b}", selecting("{matchExpressions: [{key: t, operator: In}]}"), "invalid"],
])("under %j, case %#", async (kustomization, text, status) => {
  const files = { "app/kustomization.yaml": kustomization, "app/a.yaml": text };
  expect(await statusOf(files, "app/a.yaml", "app/a.yaml")).toBe(status);
});

test("an overlay counts for its base, and a plugin's settings may name a patch", async () => {
  const files = {
    "app/kustomization.yaml": "resources: [a.yaml]",
    "app/a.yaml": BINDING,
    "prod/Kustomization": "resources: [../app]\nnamespace: prod\ntransformers: [plugin.yaml]",
    "prod/plugin.yaml": "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: a}\npath: b.yaml",
    "prod/b.yaml": patch(),
  };
  expect((await validateJson(["."], files)).summary).toMatchObject({ valid: 2, invalid: 0 });
});

test.each([
  ["app/patches/a.yaml", "", "valid"],
  ["app/replicas_patch.yaml", "# patches: [{path: replicas_patch.yaml}]", "valid"],
  ["app/replicas_patch.yaml", "resources: [replicas_patch.yaml]", "invalid"],
  ["app/dispatcher.yaml", "", "invalid"],
  ["other/patch.yaml", "", "invalid"],
  ["other/patches/a.yaml", "", "invalid"],
  ["other/patches/kube-apiserver0+strategic.yaml", "", "valid"],
])("%s, which no kustomization has as a patch, beside %j", async (file, kustomization, status) => {
  expect(await statusOf({ "app/kustomization.yaml": kustomization, [file]: patch() }, file)).toBe(status);
});

test.each([
  ["apiVersion: builtin\nkind: LabelTransformer\nmetadata: {name: a}", "skipped", "skipped"],
  [configMap("_, annotations: {config.kubernetes.io/local-config: 'true'}"), "skipped", "skipped"],
  [configMap("_, annotations: {config.kubernetes.io/local-config: 'false'}"), "invalid", "invalid"],
  ["apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster", "skipped", "invalid"],
  ["apiVersion: skaffold/v3\nkind: Config\nmetadata: {name: a}", "skipped", "invalid"],
  ["apiVersion: v1\nkind: Config\nclusters: []", "skipped", "invalid"],
  ["apiVersion: vendir.k14s.io/v1alpha1\nkind: Config\ndirectories: []", "skipped", "invalid"],
  ["apiVersion: app/v1\nkind: Deployment", "invalid", "invalid"],
  ["apiVersion: example.test/v1\nkind: Widget\nmetdata: {name: a}", "invalid", "invalid"],
  ["apiVersion: example.test/v1\nkind: Widget\nspec: {}", "invalid", "invalid"],
  ["apiVersion: v1\nkind: list\nitems: []", "invalid", "invalid"],
  ["apiVersion: v1\nkind: ConfigMap", "invalid", "invalid"],
])("what is never applied, case %#", async (text, found, named) => {
  const files = { "app/a.yaml": text };
  expect([await statusOf(files), await statusOf(files, "app/a.yaml", "app/a.yaml")]).toEqual([found, named]);
});
