// Needs no server, but kustomize and helm. That the objects are Argo CD's is tested in tools/conformance.
import { execFileSync, spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { startChartServer } from "../../../../../test/support/chart-server.js";
import { application, placeOf } from "../../../../kubekinds/test/argocd.js";
import { repositoryWith } from "../../../../kubekinds/test/changes.js";
import { deployment, render } from "../../../../kubekinds/test/render.js";
import { configMap, runCliIn } from "../../../../kubekinds/test/run-cli.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;
process.env.KUBEKINDS_CACHE = "off";

const MEMORY = "spec.template.spec.containers[0].resources.limits.memory";
const TEMPLATE = deployment(
  "{{ .Release.Name }}",
  "image: web\n        resources: {limits: {memory: {{ .Values.memory }} }}",
);
const chart = {
  "chart/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
  "chart/values.yaml": "memory: 1GB\n",
  "chart/templates/web.yaml": TEMPLATE,
  "env/prod.yaml": "# Production\nmemory: 4GB\n",
};
const base = { "base/kustomization.yaml": "resources: [web.yaml]\n", "base/web.yaml": deployment("web") };
const settings = (data) => configMap("argocd-cm", `data: ${data}\n`);

test.each([
  [{ valueFiles: ["/env/*.yaml"] }, 0, "memory: 2Gi"],
  [{ valueFiles: ["/env/kept.yaml", "/env/local.yaml"], ignoreMissingValueFiles: true }, 0, "memory: 2Gi"],
  [{ valueFiles: ["/env/local.yaml"] }, 1, "local.yaml is ignored by git"],
  [{ fileParameters: [{ name: "a", path: "/env/local.yaml" }] }, 1, "local.yaml is ignored by git"],
])("with %j, a file that git ignores is absent unless git tracks it", async (helm, status, words) => {
  const { "env/prod.yaml": _, ...files } = chart;
  const app = application("web", { path: "chart", helm });
  const { root, write } = repositoryWith({ ...files, "app.yaml": app, "env/kept.yaml": "memory: 2Gi" });
  write(".gitignore", "env/\n.argocd-source.yaml");
  write("env/local.yaml", "memory: 3Gi");
  write("chart/.argocd-source.yaml", "helm: {values: 'memory: 4Gi'}");
  const outcome = await runCliIn(root, ["render", "--ignore-unknown-kinds", "app.yaml"]);
  expect([outcome.status, outcome.stdout + outcome.stderr]).toEqual([status, expect.stringContaining(words)]);
});

test.each([
  ["v2", 1],
  ["v4", 0],
])("helm.version %s gives the status %i", async (version, status) => {
  const app = application("web", { path: "chart", helm: { version, values: "memory: 1Gi" } });
  expect((await render({ ...chart, "app.yaml": app })).status).toBe(status);
});

describe("a Chart.lock", () => {
  const FULL = `version: ">=1.0.0 <2", alias: b, condition: b.on, tags: [a&b], enabled: true,
    import-values: [a, {parent: a, child: b}]`;
  const depending = (fields) =>
    `${chart["chart/Chart.yaml"]}dependencies: [{name: sub, repository: "file://../sub", ${fields}}]`;

  function locked(fields) {
    const repository = repositoryWith({
      "app.yaml": application("web", { path: "chart" }),
      "chart/Chart.yaml": depending(fields),
      "sub/Chart.yaml": "apiVersion: v2\nname: sub\nversion: 1.0.0",
    });
    const folder = join(repository.root, "chart");
    execFileSync("helm", ["dependency", "update", "--skip-refresh", folder], { stdio: "ignore" });
    const check = () => runCliIn(repository.root, ["validate", "--render", "--ignore-unknown-kinds", "app.yaml"]);
    return { ...repository, folder, check };
  }

  test.each([
    [FULL, FULL, 0],
    ["version: 1", "version: 1, tags: [], enabled: false, other: a", 0],
    ["version: 1.0.0", "version: 1.0.0, tags: [], enabled: false, other: a", 0],
    ["version: 1.0.0, tags: [1, true]", "version: 1.0.0, tags: [1, true]", 0],
    ["version: 1.0.0, Condition: a.b", "version: 1.0.0, Condition: a.b", 0],
    ["version: 1.0.0", "version: ^1.0.0", 1],
    ["version: 1.0.0", "version: 1.0.0, condition: a", 1],
  ])("made for %j is judged for %j as helm judges it", async (before, after, status) => {
    const { folder, write, check } = locked(before);
    write("chart/Chart.yaml", depending(after));
    rmSync(join(folder, "charts"), { recursive: true });
    const ours = await check();
    expect([ours.status, /Chart\.lock:\d/.test(ours.stdout)]).toEqual([status, status === 1]);
    expect(spawnSync("helm", ["dependency", "build", "--skip-refresh", folder]).status).toBe(status);
  });

  test("may be out of date if git has the dependencies", async () => {
    const { write, check } = locked("version: 1.0.0");
    write("chart/Chart.yaml", depending("version: ^1.0.0"));
    expect((await check()).status).toBe(0);
    write(".gitignore", "*.tgz");
    expect((await check()).status).toBe(1);
  });
});

describe("an issue points at", () => {
  const templated = { "chart/templates/web.yaml": configMap("a, namespace: '{{ .Release.Namespace }}'") };

  test.each([
    ["the destination, for a directory", { path: "plain" }, "Bad", "metadata.namespace"],
    ["the destination, for a kustomization", { path: "base" }, "Bad", "metadata.namespace"],
    ["the destination, for a chart", { path: "chart" }, "Bad", "metadata.namespace"],
    ["helm's namespace", { path: "chart", helm: { namespace: "Bad" } }, "shop", "metadata.namespace"],
    ["a release's name", { path: "chart", helm: { releaseName: "Bad" } }, "shop", "invalid"],
  ])("%s", async (_, source, namespace, field) => {
    const app = application("web", source, { destination: { name: "in-cluster", namespace } });
    const files = { ...chart, ...templated, ...base, "plain/a.yaml": configMap("a"), "app.yaml": app };
    expect((await render(files)).issues).toEqual([`${placeOf(files, "app.yaml", "Bad")} error ${field}`]);
  });

  test.each([
    ["a values file", { valueFiles: ["/env/*.yaml"] }, "env/prod.yaml"],
    ["one of a ref", { valueFiles: ["$values/env/prod.yaml"] }, "env/prod.yaml"],
    ["a line of values", { values: "a: b\nmemory: 4GB\n" }, "app.yaml"],
    ["valuesObject", { values: "memory: 1Gi", valuesObject: { a: "b", memory: "4GB" } }, "app.yaml"],
    ["a parameter", { valuesObject: { memory: "1Gi" }, parameters: [{ name: "memory", value: "4GB" }] }, "app.yaml"],
  ])("%s", async (_, helm, file) => {
    const files = { ...chart, "app.yaml": application("web", [{ path: "chart", helm }, { ref: "values" }]) };
    expect((await render(files)).issues).toEqual([`${placeOf(files, file, "4GB")} error ${MEMORY}`]);
  });

  test("an override", async () => {
    const override = "helm:\n  parameters:\n  - name: memory\n    value: 4GB\n";
    const files = {
      ...chart,
      "app.yaml": application("web", { path: "chart" }),
      "chart/.argocd-source.yaml": override,
    };
    expect((await render(files)).issues).toEqual([`chart/.argocd-source.yaml:4 error ${MEMORY}`]);
  });

  test.each([
    [{ replicas: [{ name: "web", count: -1 }] }, /count|name: web/],
    [{ namePrefix: "No-" }, /No-/],
    [{ commonAnnotations: { "a b": "c" } }, /a b/],
    [{ patches: [{ target: { name: "web" }, patch: "- op: add\n  path: /spec/paused\n  value: maybe\n" }] }, /maybe/],
    [{ images: ["web:1", "nginx"] }, /- nginx/],
  ])("the option %j", async (kustomize, written) => {
    const files = { ...base, "app.yaml": application("web", { path: "base", kustomize }) };
    const [file, line] = (await render(files)).issues[0].split(/[: ]/);
    expect(files[file].split("\n")[line - 1]).toMatch(written);
    expect(file).toBe("app.yaml");
  });
});

test("options that say nothing do not choose the type", async () => {
  const files = { ...base, "base/kustomization.yaml": "resources: [web.yaml]\nnamePrefix: a-\n" };
  const app = application("web", { path: "base", directory: { recurse: false, jsonnet: {} }, helm: {} });
  expect((await render({ ...files, "app.yaml": app })).rendered).toEqual(["Application web: a-web"]);
});

test.each([
  [undefined, 0],
  ["{}", 1],
  ["{kustomize.buildOptions: --load-restrictor=LoadRestrictionsNone}", 0],
])("with argocd-cm's data %s, a file outside the kustomization's folder gives the status %i", async (data, status) => {
  const files = { "base/kustomization.yaml": "resources: [../web.yaml]\n", "web.yaml": deployment("web") };
  const app = application("web", { path: "base" });
  expect((await render({ ...files, "app.yaml": app, "cm.yaml": data ? settings(data) : "" })).status).toBe(status);
});

test.each([
  [{ valueFiles: ["../../outside.yaml"], ignoreMissingValueFiles: true }, /leads outside/],
  [{ valueFiles: ["/../*.yaml"] }, /leads outside/],
  [{ valueFiles: ["/.git/config"] }, /leads outside/],
  [{ fileParameters: [{ name: "a", path: "../../outside.txt" }] }, /leads outside/],
  [{ valueFiles: ["secrets://values.yaml"] }, /needs a plugin/],
  [{ releaseName: "{{ upper 1 }}" }, /does not run a template/],
  [{ parameters: [{ name: "a", value: "$ARGOCD_APP_REVISION" }] }, /revision of its source is not known/],
])("helm is not given %j", async (helm, message) => {
  expect((await render({ ...chart, "app.yaml": application("web", { path: "chart", helm }) })).messages).toMatch(
    message,
  );
});

describe("what is remote", () => {
  test("a kustomization's chart is downloaded if git ignores the copy that kustomize left", async () => {
    const server = await startChartServer();
    onTestFinished(server.close);
    server.addChart("web", "1.0.0", { "templates/a.yaml": configMap("downloaded") });
    const { root } = repositoryWith({
      ".gitignore": "charts/",
      "app.yaml": application("web", { path: "base" }),
      "base/kustomization.yaml": `helmCharts: [{name: web, repo: "${server.url}", version: 1.0.0}]`,
      "base/charts/web-1.0.0/web/Chart.yaml": chart["chart/Chart.yaml"],
      "base/charts/web-1.0.0/web/values.yaml": "{}",
      "base/charts/web-1.0.0/web/templates/a.yaml": configMap("left"),
    });
    const { status, stdout } = await runCliIn(root, ["render", "--render-fetch", "--ignore-unknown-kinds", "."]);
    expect([status, stdout.match(/name: (?:downloaded|left)/g)]).toEqual([0, ["name: downloaded"]]);
  });

  test("a chart takes values from this repository, from a URL and from itself", async () => {
    const server = await startChartServer();
    onTestFinished(server.close);
    server.addChart("web", "1.0.0", { "templates/web.yaml": TEMPLATE, "small.yaml": "memory: 1Mi\n" });
    const url = server.addFile("values.yaml", "memory: 2Mi\n");
    const remote = (repoURL, ...valueFiles) => ({ repoURL, chart: "web", targetRevision: "1.*", helm: { valueFiles } });
    const files = {
      "env/prod.yaml": chart["env/prod.yaml"],
      "a.yaml": application("a", [remote(server.url, "small.yaml", "$own/env/prod.yaml"), { ref: "own" }]),
      "b.yaml": application("b", remote(server.url, url)),
      "c.yaml": application("c", remote(server.oci.replace("oci://", ""), "small.yaml")),
      "d.yaml": application("d", { ...remote(`${server.oci}/web`, "small.yaml"), chart: undefined, path: "." }),
    };
    expect((await render(files)).issues).toEqual([..."abcd"].map((name) => `${name}.yaml:1 error unchecked`));
    expect(server.requests).toEqual([]);
    expect(await render(files, "--render-fetch")).toMatchObject({
      rendered: [..."abcd"].map((name) => `Application ${name}: ${name}`),
      issues: [`env/prod.yaml:2 error ${MEMORY}`],
    });
  });

  test("another repository gives each type of source, and its faults are reported at the Application", async () => {
    const { root } = repositoryWith({ ...base, ...chart, "plain/a.yaml": configMap("A") });
    const repoURL = pathToFileURL(root).href;
    const helm = { releaseName: "chart", parameters: [{ name: "memory", value: "1Gi" }] };
    const sources = [{ path: "base" }, { path: "chart", helm }, { path: "plain" }].map((one) => ({ repoURL, ...one }));
    const files = { "app.yaml": application("web", sources) };
    expect(await render(files, "--render-fetch")).toMatchObject({
      rendered: ["web", "chart", "A"].map((name) => `Application web: ${name}`),
      issues: [`${placeOf(files, "app.yaml", "plain")} error metadata.name`],
    });
  });
});
