// Each case has one mistake, and the line that must be edited ends in #!.
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { deployment, flux, render } from "../../../../kubekinds/test/render.js";
import { configMap, folderWith, runCliIn } from "../../../../kubekinds/test/run-cli.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

const WEB = deployment("web", "image: nginx\n        env:\n        - {name: A, value: a}\n        args: [a]");
const SERVICE = "apiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  ports:\n  - {name: a, port: 80}\n";
const COMPONENT = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n";
const indent = (text, width) => text.replace(/^(?=.)/gm, " ".repeat(width));
const base = (web = WEB) => ({
  "base/kustomization.yaml": "resources: [all.yaml]",
  "base/all.yaml": `${web}---\n${SERVICE}`,
});
const overlay = (rest, files) => ({ ...base(), "prod/kustomization.yaml": `resources: [../base]\n${rest}`, ...files });
const pod = (spec, name = "web") =>
  `apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: ${name}}\nspec:\n  template:\n    spec:\n${indent(spec, 6)}\n`;
const inline = (patch, target = "{kind: Deployment}") => `- target: ${target}\n  patch: |\n${indent(patch, 4)}\n`;
const merged = (spec) => overlay("patches: [{path: p.yaml}]", { "prod/p.yaml": pod(spec) });
const operated = (operations) => overlay(`patches:\n${inline(operations)}`);
const builtIn = (kind, rest) => `apiVersion: builtin\nkind: ${kind}\nmetadata: {name: a}\n${rest}`;
const transformed = (kind, rest) => overlay("transformers: [t.yaml]", { "prod/t.yaml": builtIn(kind, rest) });
const CONTAINERS = "/spec/template/spec/containers";
const replaced = (literal, field) =>
  overlay(`configMapGenerator:\n- name: settings\n  literals:\n  - ${literal}
replacements:\n- source: {kind: ConfigMap, name: settings, fieldPath: data.A}
  targets:\n  - select: {kind: Deployment}\n    options: {create: true}\n    fieldPaths:\n    - ${field}`);

const CHART = {
  "chart/Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0",
  "chart/values.yaml": "replicas: 1",
  "chart/templates/web.yaml": `${WEB}  replicas: {{ .Values.replicas }}\n`,
};
const RELEASE = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: web}\nspec:\n";
const released = (spec, rest = "", files = {}) => ({
  ...CHART,
  "flux.yaml": flux("a", "path: ./apps\ntargetNamespace: a"),
  "apps/kustomization.yaml": `resources: [release.yaml]\n${rest}`,
  "apps/release.yaml": `${RELEASE}  chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}}}\n${indent(spec, 2)}`,
  ...files,
});
const application = (
  source,
) => `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: a, namespace: argocd}
spec:\n  project: default\n  destination: {name: in-cluster, namespace: a}\n  source:\n    repoURL: https://git.example/a/b\n${indent(source, 4)}`;

const FIELDS = {
  "a release's value that a patch sets": released("values: {replicas: 2}", "patches: [{path: p.yaml}]", {
    "apps/p.yaml": `${RELEASE}  values:\n    replicas: -1 #!`,
  }),
  "a release's value in a generator's file": released(
    "valuesFrom: [{kind: ConfigMap, name: v}]",
    "configMapGenerator: [{name: v, files: [values.yaml], options: {disableNameSuffixHash: true}}]",
    { "apps/values.yaml": "a: 1\nreplicas: -1 #!" },
  ),
  "a release's value under a post-renderer": released(
    `values:\n  replicas: -1 #!\npostRenderers:\n- kustomize:\n    patches:\n${indent(inline(pod("dnsPolicy: Default")), 4)}`,
  ),
  "a post-renderer's patch": released(
    `postRenderers:\n- kustomize:\n    patches:\n${indent(inline(pod("containers:\n- name: b #!")), 4)}`,
  ),
  "an Application's replicas": {
    ...base(),
    "app.yaml": application("path: base\nkustomize:\n  replicas:\n  - {name: web, count: -1} #!"),
  },
  "an Application's patch": {
    ...base(),
    "app.yaml": application(`path: base\nkustomize:\n  patches:\n${indent(inline(pod("dnsPolicy: Some #!")), 2)}`),
  },
  "an Application's value that a JSON patch sets": {
    ...CHART,
    "apps/app.yaml": application("path: chart\nhelm: {valuesObject: {replicas: 2}}"),
    "apps/kustomization.yaml": `resources: [app.yaml]\npatches:\n${inline("- op: replace\n  path: /spec/source/helm/valuesObject/replicas\n  value: -1 #!", "{kind: Application}")}`,
  },
  "a container that a patch adds": merged("containers:\n- name: wbe #!\n  args: [b]"),
  "a container that a patch adds, and a later one edits": overlay(
    `patches:\n- path: p.yaml\n${inline(pod("containers: [{name: b, args: [c]}]"))}`,
    { "prod/p.yaml": pod("containers:\n- name: b #!") },
  ),
  "the base's container, which a patch edits": {
    ...merged("containers: [{name: web, args: [b]}]"),
    ...base(deployment("web", "args: [a]").replace("- name: web", "$& #!")),
  },
  "a field that a patch removes": merged("containers:\n- name: web\n  image: null #!"),
  "an item of a merged list": merged(
    "containers:\n- name: web\n  env:\n  - {name: B, value: b}\n  - {name: C, value: 1} #!",
  ),
  "an item of a replaced list": merged("tolerations:\n- {key: a}\n- {key: b, operator: Is} #!"),
  "a misspelt field": merged("containers:\n- name: web\n  resource: {} #!"),
  "a mapping that a patch made inconsistent": {
    ...merged("containers:\n- name: web\n  resources:\n    requests:\n      cpu: 2 #!"),
    ...base(deployment("web", "image: a\n        resources: {requests: {cpu: 1}, limits: {cpu: 1}}")),
  },
  "a value that a patch repeats": {
    ...merged("restartPolicy: Never #!"),
    ...base(`${WEB}      restartPolicy: Never\n`),
  },
  "a value that only another object's patch repeats": overlay(
    `patches:\n${inline(pod("restartPolicy: Never"), "{labelSelector: a=b}")}`,
    base(`${WEB}      restartPolicy: Never #!\n`),
  ),
  "a patch whose target is a pattern": overlay(
    `patches:\n${inline(pod("dnsPolicy: No #!", "any"), "{kind: Deployment, name: w.*}")}`,
  ),
  "a later document of a patch file": overlay("patches: [{path: p.yaml}]", {
    "prod/p.yaml": `${SERVICE}---\n${pod("dnsPolicy: Some #!")}`,
  }),
  "a later document of an inline patch": overlay(
    `patches:\n- patch: |\n${indent(`${SERVICE}---\n${pod("dnsPolicy: Some #!")}`, 4)}`,
  ),
  "an inline patch of the older field": overlay(`patchesStrategicMerge:\n- |\n${indent(pod("dnsPolicy: Some #!"), 2)}`),
  "a port of a Service": overlay("patchesStrategicMerge: [p.yaml]", {
    "prod/p.yaml": SERVICE.replace("{name: a, port: 80}", "{port: 81} #!"),
  }),
  "an item that a JSON patch appends": operated(`- op: add\n  path: ${CONTAINERS}/-\n  value: #!\n    name: b`),
  "an item that a JSON patch inserts, and another moves on": operated(
    `- {op: add, path: ${CONTAINERS}/0/args/0, value: 1} #!\n- {op: add, path: ${CONTAINERS}/0/args/0, value: b}`,
  ),
  "a field that a JSON patch removes": operated(`- op: remove\n  path: ${CONTAINERS}/0/image #!`),
  "a field that a JSON patch misspells": operated("- op: add\n  path: /spec/replica #!\n  value: 1"),
  "a key with a slash": operated("- op: add\n  path: /spec/template/metadata/labels/a~1b\n  value: no way #!"),
  "an index after a merge": overlay(
    `patches:\n${inline(pod("containers: [{name: b, image: b}]"))}${inline(`- op: add\n  path: ${CONTAINERS}/1/workingDir\n  value: 1 #!`)}`,
  ),
  "a JSON patch in a file": overlay("patchesJson6902: [{path: p.yaml, target: {kind: Service, name: web}}]", {
    "prod/p.yaml": "- op: replace\n  path: /spec/ports/0/port\n  value: 0 #!",
  }),
  "a component's patch": overlay("components: [../c]", {
    "c/kustomization.yaml": `${COMPONENT}patches:\n${inline(pod("initContainers:\n- name: b #!"))}`,
  }),
  "a component's object": overlay("components: [../c]\nnamePrefix: a-", {
    "c/kustomization.yaml": `${COMPONENT}resources: [a.yaml]`,
    "c/a.yaml": configMap("a", "data: {a: 1} #!"),
  }),
  "an image's new name": overlay("images:\n- name: nginx\n  newName: ' a' #!", {
    "base/all.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: nginx:1}]}",
  }),
  "a count of replicas": overlay("replicas:\n- name: web\n  count: -1 #!"),
  "a namespace": overlay("NameSpace: Prod #!"),
  "a prefix": overlay("nameSuffix: -a\nnamePrefix: A- #!"),
  "a name under a sound prefix": overlay("namePrefix: a-", base(WEB.replace("  name: web", "  name: Web #!"))),
  "a label in selectors and templates": overlay(
    "labels:\n- includeSelectors: true\n  pairs:\n    a: b\n    c: no way #!",
  ),
  "an annotation": overlay("commonAnnotations:\n  a: b\n  no way: c #!"),
  "a generator's name": overlay("configMapGenerator:\n- literals: [a=b]\n  name: Settings #!"),
  "a generator's literal": overlay("configMapGenerator:\n- name: a\n  literals:\n  - a=b\n  - no way=c #!"),
  "a generator's file": overlay("configMapGenerator:\n- name: a\n  files:\n  - no way=a.txt #!", { "prod/a.txt": "a" }),
  "a line of a generator's variables": overlay("configMapGenerator: [{name: a, envs: [a.env]}]", {
    "prod/a.env": "a=b\n\nno way=c #!",
  }),
  "a literal that is merged": overlay(
    "configMapGenerator:\n- name: a\n  behavior: merge\n  literals:\n  - no way=c #!",
    { "base/kustomization.yaml": "configMapGenerator: [{name: a, literals: [a=b]}]" },
  ),
  "a generator's label": overlay("secretGenerator: [{name: a}]\ngeneratorOptions:\n  labels:\n    a: no way #!"),
  "a replacement's source": replaced("A=Rolling #!", "spec.strategy.type"),
  "a replacement's field": replaced("A=a", "spec.template.spec.containers.[name=web].workDir #!"),
  "a plugin's patch": transformed("PatchTransformer", `patch: |\n${indent(pod("dnsPolicy: Some #!"), 2)}`),
  "a plugin's label": transformed(
    "LabelTransformer",
    "fieldSpecs: [{path: metadata/labels, create: true}]\nlabels:\n  a: no way #!",
  ),
  "an object that a patch renamed": overlay(
    `patches:\n${inline("- {op: replace, path: /metadata/name, value: shop}", "{name: web}")}`,
    base(`${deployment("shop-old")}---\n${WEB}  replicas: -1 #!\n`),
  ),
  "an object whose suffix makes it look like another": overlay(
    "nameSuffix: -a",
    base(`${deployment("web-a")}---\n${WEB}  replicas: -1 #!\n`),
  ),
  "one of two uses of a base": {
    ...base(),
    "kustomization.yaml": "resources: [a, b]",
    "a/kustomization.yaml": "resources: [../base]\nnamespace: a\nreplicas: [{name: web, count: -1}] #!",
    "b/kustomization.yaml": "resources: [../base]\nnamespace: b\nreplicas: [{name: web, count: 1}]",
  },
  "an item of a List": {
    "kustomization.yaml": "resources: [a.yaml]\nnamespace: a",
    "a.yaml":
      "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n- {apiVersion: v1, kind: ConfigMap, metadata: {name: B}} #!",
  },
  "a Flux Kustomization's patch": {
    ...base(),
    "flux.yaml": flux("a", `path: ./base\ntargetNamespace: a\npatches:\n${inline(pod("containers:\n- name: b #!"))}`),
  },
};

const FAILURES = {
  "an operation on a field that is not there": operated(
    "- {op: add, path: /spec/replicas, value: 1}\n- {op: remove, path: /spec/paused} #!",
  ),
  "the second of two like patches": overlay(
    `patches:\n${inline(`- {op: remove, path: ${CONTAINERS}/0/args}`)}${inline(`- {op: remove, path: ${CONTAINERS}/0/args} #!`)}`,
  ),
  "a patch of no object": overlay("patches: [{path: a.yaml}, {path: p.yaml}]", {
    "prod/a.yaml": SERVICE,
    "prod/p.yaml": pod("dnsPolicy: Default").replace("{name: web}", "{name: wbe} #!"),
  }),
  "a patch that is no YAML": overlay("patches: [{path: p.yaml}]", {
    "prod/p.yaml": "kind: Service\nmetadata:\n\tname: web #!\n",
  }),
  "a resource that is no YAML": overlay("", {
    "base/all.yaml": `${SERVICE}---\nkind: Service\nmetadata:\n\tname: web #!\n`,
  }),
  "an object that comes twice": overlay("", {
    "prod/kustomization.yaml": "resources:\n- ../base\n- a.yaml #!\n- b.yaml",
    "prod/a.yaml": SERVICE,
    "prod/b.yaml": configMap("b"),
  }),
  "a base that is given as a component": overlay("components:\n- ../c #!", { "c/kustomization.yaml": "namespace: a" }),
  "replicas of no object": overlay("replicas:\n- {name: web, count: 1}\n- {name: wbe, count: 1} #!"),
  "a merge into no object": overlay("configMapGenerator:\n- {name: a}\n- {name: b, behavior: merge} #!"),
  "a replacement from no object": overlay(
    "namespace: a\nreplacements:\n- source: {kind: Secret} #!\n  targets: [{select: {kind: Service}}]",
  ),
  "a tag that is a number": overlay("images:\n- {name: a, newTag: a}\n- {name: nginx, newTag: 1.2} #!"),
  "a misspelt field of an image": overlay("images:\n- name: nginx\n  tag: a #!"),
  "a fault in the base's kustomization": overlay("namespace: a", {
    "base/kustomization.yaml":
      "resources: [all.yaml]\nvars:\n- {name: A, objref: {kind: Pod, name: a, apiVersion: v1}} #!",
  }),
  "a Flux Kustomization's operation": {
    ...base(),
    "flux.yaml": flux(
      "a",
      `path: ./base\ntargetNamespace: a\npatches:\n${inline("- op: remove\n  path: /spec/paused #!")}`,
    ),
  },
};

async function expectPlace(files) {
  const marked = Object.entries(files).flatMap(([name, text]) =>
    text.split("\n").flatMap((line, index) => (line.endsWith("#!") ? `${name}:${index + 1}` : [])),
  );
  const { issues } = await render(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace(" #!", "")])),
  );
  const errors = issues.filter((issue) => issue.includes(" error "));
  expect([...new Set(errors.map((issue) => issue.split(" ")[0]))], issues.join("\n")).toEqual(marked);
  return errors;
}

test.each(Object.entries(FIELDS))("an issue points at %s", async (_, files) => {
  expect((await expectPlace(files)).join()).not.toMatch(/error invalid/);
});

test.each(Object.entries(FAILURES))("a failure points at %s", async (_, files) => {
  expect((await expectPlace(files))[0]).toMatch(/error invalid$/);
});

test("files with CRLF and a byte order mark give the same place", async () => {
  for (const files of [FIELDS["a component's patch"], FIELDS["an item of a merged list"]]) {
    const saved = Object.entries(files).map(([name, text]) => [
      name,
      `\ufeff${text.replace(" #!", "").replaceAll("\n", "\r\n")}`,
    ]);
    expect((await render(Object.fromEntries(saved))).issues).toEqual(await expectPlace(files));
  }
});

test.each([
  "secretGenerator:\n- literals: [a=hunter2]\n  name: No",
  "secretGenerator: [{name: a, literals: [a=hunter2]}]\nnamespace: No",
  "secretGenerator: [{name: a, literals: [a=hunter2]}]\nimages: [{name: a, tag: a}]",
  "secretGenerator: [{name: a, literals: [a=hunter2]}]\nbases: [none]",
  `secretGenerator: [{name: a}]\npatches:\n${inline("- {op: add, path: /data/a, value: hunter2}", "{kind: Secret}")}`,
  "generators: [g.yaml]",
  "secretGenerator: [{name: a}]\npatches: [{path: p.yaml, target: {kind: Secret}}]",
])("the lines shown around a place have no Secret's value, case %#", async (rest) => {
  const folder = folderWith(
    overlay(rest, {
      "prod/p.yaml": "- {op: add, path: /data, value: {a: hunter2}}",
      "prod/g.yaml": "literals: [a=hunter2]\nmetadata: {name: No-}\nkind: SecretGenerator\napiVersion: builtin",
    }),
  );
  const { status, stdout } = await runCliIn(folder, ["validate", "--render", "prod/kustomization.yaml"]);
  expect(stdout).not.toContain("hunter2");
  expect(status).toBe(1);
});
