// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables.
// What the comparison with Flux's commands cannot show: places, unknown values, and charts of other sources.
import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { loadYaml, toYaml } from "@kubekinds/yaml";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startChartServer } from "../../../../../test/support/chart-server.js";
import { deployment, flux, render } from "../../../../kubekinds/test/render.js";
import { configMap, folderWith, runCli, runCliIn } from "../../../../kubekinds/test/run-cli.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

const object = (apiVersion, kind, name, rest) =>
  toYaml({ apiVersion, kind, metadata: { name, namespace: "shop" }, ...rest });
const source = (kind, spec) => object("source.toolkit.fluxcd.io/v1", kind, "charts", { spec });
const LOCAL = "chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system}}}";
/** What is given starts on line 6. */
const release = (spec = "", chart = LOCAL, version = "v2") =>
  `apiVersion: helm.toolkit.fluxcd.io/${version}\nkind: HelmRelease\nmetadata: {name: web, namespace: shop}\nspec:\n${`${chart}\n${spec}`.replace(/^(?=.)/gm, "  ")}\n`;
const CHART = {
  "chart/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}",
  "chart/values.yaml": "replicas: 1",
  "chart/templates/web.yaml": `${deployment("web")}  replicas: {{ .Values.replicas }}\n`,
};

async function printed(files, ...flags) {
  const { stdout } = await runCli(["render", "--ignore-unknown-kinds", ...flags, "."], files);
  return loadYaml(stdout).filter(({ apiVersion }) => !apiVersion.includes("fluxcd"));
}

test("the run's variables reach a HelmRelease, and not what it renders", async () => {
  const files = {
    ...CHART,
    "chart/templates/web.yaml": configMap("web", "data:\n  own: ${MODE:-slow} $$\n  given: {{ .Values.given }}"),
    "release.yaml": release("values:\n  given: ${MODE} $${MODE}"),
  };
  const [{ data }] = await printed(files, "--set", "MODE=fast");
  expect(data).toEqual({ own: "${MODE:-slow} $$", given: "fast ${MODE}" });
});

test("a null removes a key of the valuesFiles, which are the chart's defaults", async () => {
  const [{ data }] = await printed({
    ...CHART,
    "chart/templates/web.yaml": configMap("web", "data: {all: {{ toJson .Values | quote }} }"),
    "prod.yaml": "user: {id: 1000, group: 2000}",
    "release.yaml": release(
      "values: {user: {id: null}}",
      LOCAL.replace("sourceRef", "valuesFiles: [prod.yaml], sourceRef"),
    ),
  });
  expect(JSON.parse(data.all)).toEqual({ user: { group: 2000 } });
});

describe("an issue points at", () => {
  const from = (rest = "") => release(`valuesFrom: [{kind: ConfigMap, name: values${rest}}]`);
  const patch =
    "postRenderers:\n- kustomize:\n    patches:\n    - target: {kind: Deployment}\n      patch: |\n        - {op: add, path: /spec/replicas, value: -1}";
  test.each([
    ["the inline value", { "release.yaml": release("values:\n  replicas: -1") }, "release.yaml:7"],
    ["a post-renderer", { "release.yaml": release(patch) }, "release.yaml:11"],
    [
      "a line of a ConfigMap",
      {
        "release.yaml": from(),
        "values.yaml": configMap("values", "data:\n  values.yaml: |\n    a: b\n    replicas: -1"),
      },
      "values.yaml:7",
    ],
    [
      "the key for a targetPath",
      {
        "release.yaml": from(", valuesKey: count, targetPath: replicas"),
        "values.yaml": configMap("values", "data:\n  count: '-1'"),
      },
      "values.yaml:5",
    ],
    [
      "a generator's file",
      {
        "app/release.yaml": from(),
        "app/prod.yaml": "a: b\nreplicas: -1",
        "app/kustomization.yaml":
          "resources: [release.yaml]\nconfigMapGenerator: [{name: values, files: [values.yaml=prod.yaml], options: {disableNameSuffixHash: true}}]",
      },
      "app/prod.yaml:2",
    ],
    [
      "a values file",
      {
        "release.yaml": release("", LOCAL.replace("sourceRef", "valuesFiles: [prod.yaml], sourceRef")),
        "prod.yaml": "replicas: -1",
      },
      "prod.yaml:1",
    ],
  ])("%s", async (_, files, place) => {
    expect((await render({ ...CHART, ...files })).issues).toEqual([`${place} error spec.replicas`]);
  });
});

describe("values that are not known", () => {
  const chart = { ...CHART, "chart/values.yaml": "replicas: changeme" };
  const ENCRYPTED = "ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]";
  const secret = object("v1", "Secret", "values", { stringData: { a: ENCRYPTED }, sops: { mac: ENCRYPTED } });
  const set = release("valuesFrom: [{kind: Secret, name: values, valuesKey: a, targetPath: replicas}]");
  const variables = flux("apps", "path: ./apps\npostBuild: {substituteFrom: [{kind: Secret, name: vars}]}");
  test.each([
    ["a Secret that is not here", { "release.yaml": set }],
    ["an encrypted Secret", { "release.yaml": set, "secret.yaml": secret }],
    ["a variable", { "flux.yaml": variables, "apps/release.yaml": release("values:\n  replicas: ${N}") }],
    [
      "a variable in a ConfigMap",
      {
        "flux.yaml": variables,
        "apps/release.yaml": release("valuesFrom: [{kind: ConfigMap, name: values}]"),
        "apps/values.yaml": object("v1", "ConfigMap", "values", { data: { "values.yaml": "replicas: ${N}\n" } }),
      },
    ],
  ])("are neither refused nor printed: %s", async (_, files) => {
    expect(await render({ ...chart, ...files })).toMatchObject({
      issues: [],
      rendered: expect.arrayContaining(["HelmRelease web: web"]),
    });
    expect((await printed({ ...chart, ...files })).map(({ kind }) => kind)).not.toContain("Deployment");
  });
});

test("a Secret's value is checked with, and is in no report", async () => {
  const { status, stdout } = await runCli(["validate", "--render", "--ignore-unknown-kinds", "."], {
    ...CHART,
    "release.yaml": release("valuesFrom: [{kind: Secret, name: values}]"),
    "secret.yaml": object("v1", "Secret", "values", { stringData: { "values.yaml": "replicas: hunter2\n" } }),
  });
  expect([status, stdout]).toEqual([1, expect.stringContaining("spec.replicas")]);
  expect(stdout).not.toContain("hunter2");
});

test.each([
  ["", "2.8.x", undefined],
  ["", "2.9.x", "b"],
  ["postRenderStrategy: nohooks", "2.9.x", undefined],
  ["postRenderStrategy: separate", "2.9.x", "b"],
])("with %j, Flux %s gives a hook the label %s", async (strategy, version, label) => {
  const objects = await printed({
    ...CHART,
    "chart/templates/hook.yaml": configMap("hook, annotations: {helm.sh/hook: pre-install}"),
    "release.yaml": release(`commonMetadata: {labels: {a: b}}\n${strategy}`),
    "flux.yaml": object("fluxcd.controlplane.io/v1", "FluxInstance", "flux", { spec: { distribution: { version } } }),
  });
  expect(Object.fromEntries(objects.map(({ metadata }) => [metadata.name, metadata.labels?.a]))).toEqual({
    web: "b",
    hook: label,
  });
});

test("a beta version has two more kinds of patch", async () => {
  const merge = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {paused: true}}";
  const json = "{target: {kind: Deployment, name: web}, patch: [{op: add, path: /spec/replicas, value: 3}]}";
  const spec = `postRenderers: [{kustomize: {patchesStrategicMerge: [${merge}], patchesJson6902: [${json}]}}]`;
  expect(await printed({ ...CHART, "release.yaml": release(spec, LOCAL, "v2beta1") })).toMatchObject([
    { spec: { paused: true, replicas: 3 } },
  ]);
});

test("a key that a chart has twice stops the release, although helm alone would take it", async () => {
  const files = { ...CHART, "chart/templates/a.yaml": configMap("a", "data: {a: b, a: b}"), "release.yaml": release() };
  expect((await render(files)).messages).toMatch(/HelmRelease web was not built/);
});

test.each([
  ["a,b", true],
  ["{a", true],
  ['{"a":{"b":1}}', true],
  ["a\\,b", false],
  ["{a,b}", false],
  ["a,b=c", false],
  ["a,", false],
  ["a\\", false],
])("that Flux fails on %s for a targetPath is %s", async (a, fails) => {
  const { issues } = await render({
    ...CHART,
    "release.yaml": release("valuesFrom: [{kind: Secret, name: values, valuesKey: a, targetPath: password}]"),
    "secret.yaml": object("v1", "Secret", "values", { stringData: { a } }),
  });
  expect(issues).toEqual(fails ? ["secret.yaml:7 error invalid"] : []);
});

describe("the + that Flux adds to a chart's version", () => {
  const labelled = (filter) => ({
    ...CHART,
    "prod.yaml": "replicas: 2",
    "chart/templates/a.yaml": configMap(`a, labels: {chart: 'web-{{ .Chart.Version${filter} }}'}`),
  });
  const chartWith = (field) => LOCAL.replace("sourceRef", `${field}, sourceRef`);
  const byRevision = chartWith("reconcileStrategy: Revision");
  const mend = `postRenderers: [{kustomize: {patches: [{target: {kind: ConfigMap}, patch: '[{"op": "remove", "path": "/metadata/labels"}]'}]}}]`;
  test.each([
    ["breaks a label, with the strategy Revision", "", release("", byRevision), true],
    ["breaks a label, with valuesFiles", "", release("", chartWith("valuesFiles: [prod.yaml]")), true],
    ["is not added otherwise", "", release(), false],
    ["may be replaced", ' | replace "+" "_"', release("", byRevision), false],
    ["may be replaced in any way", " | replace `+` `_`", release("", byRevision), false],
    ["may be patched away", "", release(mend, byRevision), false],
  ])("%s", async (_, filter, text, fails) => {
    const { issues } = await render({ ...labelled(filter), "release.yaml": text });
    expect(issues).toEqual(fails ? ["release.yaml:5 error invalid"] : []);
  });

  test("is that of an OCIRepository's digest, unless a gate turns that off", async () => {
    vi.stubEnv("KUBEKINDS_CACHE", "off");
    const server = await startChartServer();
    onTestFinished(server.close);
    server.addChart("web", "1.0.0", { "templates/a.yaml": labelled("")["chart/templates/a.yaml"] });
    const files = {
      "release.yaml": release("", "chartRef: {kind: OCIRepository, name: charts}"),
      "source.yaml": source("OCIRepository", { url: `${server.oci}/web`, ref: { tag: "1.0.0" } }),
    };
    expect((await render(files, "--render-fetch")).issues).toEqual(["release.yaml:5 error invalid"]);
    const spec = { kustomize: { patches: [{ patch: "--feature-gates=DisableChartDigestTracking=true" }] } };
    const instance = object("fluxcd.controlplane.io/v1", "FluxInstance", "flux", { spec });
    expect((await render({ ...files, "flux.yaml": instance }, "--render-fetch")).issues).toEqual([]);
  });
});

test("a chart may be committed as an archive", async () => {
  const from = (path) => release("values: {replicas: -1}", LOCAL.replace("./chart", path));
  const folder = folderWith({ "a.yaml": from("./web-1.0.0.tgz"), "b.yaml": from("./b.tgz"), "b.tgz": "text" });
  execFileSync("helm", ["package", join(folderWith(CHART), "chart")], { cwd: folder });
  const reportOn = async (file) =>
    (await runCliIn(folder, ["validate", "--render", "--ignore-unknown-kinds", file])).stdout;
  expect(await reportOn("a.yaml")).toMatch(/^a\.yaml:6:.*spec\.replicas/s);
  expect(await reportOn("b.yaml")).toMatch(/^b\.yaml:5:.*b\.tgz cannot be read/s);
});

test("an ArtifactGenerator copies a chart, and merges values into it", async () => {
  const copy = [
    { from: "@repo/chart/", to: "@artifact/" },
    { from: "@repo/prod.yaml", to: "@artifact/chart/values.yaml", strategy: "Merge" },
  ];
  const spec = {
    sources: [{ alias: "repo", kind: "GitRepository", name: "flux-system" }],
    artifacts: [{ name: "web", copy }],
  };
  const files = {
    ...CHART,
    "prod.yaml": "replicas: 5",
    "generator.yaml": object("source.extensions.fluxcd.io/v1beta1", "ArtifactGenerator", "all", { spec }),
    "release.yaml": release("", "chartRef: {kind: ExternalArtifact, name: web}"),
  };
  expect(await printed(files)).toMatchObject([{ spec: { replicas: 5 } }]);
});

test("a chart of a Helm repository or a registry is taken by its version, range, tag or digest", async () => {
  vi.stubEnv("KUBEKINDS_CACHE", "off");
  const server = await startChartServer();
  onTestFinished(server.close);
  const [digest] = ["1.0.0", "1.1.0", "2.0.0"].map((version) =>
    server.addChart("web", version, {
      "values.yaml": "size: small",
      "big.yaml": "size: big",
      "templates/a.yaml": configMap("'{{ .Release.Name }}'", "data: {a: '{{ .Chart.Version }} {{ .Values.size }}'}"),
    }),
  );
  const inRepository = (url, rest) => [
    source("HelmRepository", { url }),
    release("", `chart: {spec: {chart: web, ${rest}sourceRef: {kind: HelmRepository, name: charts}}}`),
  ];
  const inRegistry = (ref) => [
    source("OCIRepository", { url: `${server.oci}/web`, ref }),
    release("", "chartRef: {kind: OCIRepository, name: charts}"),
  ];
  const cases = [
    [inRepository(server.url, ""), "2.0.0 small"],
    [inRepository(server.url, "version: 1.x, valuesFiles: [big.yaml], "), "1.1.0 big"],
    [inRepository(server.oci, "version: 1.0.0, "), "1.0.0 small"],
    [inRegistry({ tag: "1.1.0" }), "1.1.0 small"],
    [inRegistry({ tag: "1.0.0", semver: ">=1.1" }), "2.0.0 small"],
    [inRegistry({ tag: "2.0.0", digest }), "1.0.0 small"],
  ];
  const files = Object.fromEntries(
    cases.map(([texts], index) => [`${index}.yaml`, texts.join("---\n").replaceAll("shop", `shop${index}`)]),
  );
  expect((await render(files)).issues).toEqual(cases.map(() => expect.stringContaining("error unchecked")));
  expect(server.requests).toEqual([]);
  const objects = await printed(files, "--render-fetch");
  expect(objects.map(({ data }) => data.a)).toEqual(cases.map(([, text]) => text));
  const gone = { "a.yaml": inRepository(server.url, "version: 3.0.0, ").toReversed().join("---\n") };
  expect((await render(gone, "--render-fetch")).issues).toEqual(["a.yaml:5 error invalid"]);
});

test.each([
  ["values: [a]", 6],
  ["valuesFrom: [{kind: Config, name: a}]", 6],
  ["postRenderers: {kustomize: {}}", 6],
  ["releaseName: Web", 6],
  ["targetNamespace: Shop", 6],
  [`releaseName: ${"a".repeat(54)}`, 6],
  ["chartRef: {kind: OCIRepository, name: a}", 6],
])("%s is an error", async (spec, line) => {
  expect((await render({ ...CHART, "release.yaml": release(spec) })).issues).toContain(
    `release.yaml:${line} error invalid`,
  );
});

test.each(["", "commonMetadata: {labels: {a: b}}"])("a bad targetNamespace is at its line, with %j", async (rest) => {
  const { issues } = await render({
    ...CHART,
    "release.yaml": release(`targetNamespace: Shop\nreleaseName: web\n${rest}`),
  });
  expect(issues).toEqual(["release.yaml:6 error metadata.namespace"]);
});
