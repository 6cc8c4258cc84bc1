// What needs neither kustomize nor helm. render.cluster.test.ts has the rest.
import { beforeEach, describe, expect, test, vi } from "vitest";
import { deployment, flux, render } from "../../../kubekinds/test/render.js";
import { configMap, folderWith, runCli, runCliIn, validateJson } from "../../../kubekinds/test/run-cli.js";

beforeEach(() => void vi.stubEnv("PATH", ""));

test.each([
  ["a remote base", "resources:\n- web.yaml\n- github.com/example/app//base?ref=v1", 3, "--render-fetch"],
  ["a remote file", "resources:\n- web.yaml\n- https://user:hunter2@example.com/app.yaml", 3, "--render-fetch"],
  [
    "a generator's URL",
    "resources: [web.yaml]\nconfigMapGenerator:\n- files:\n  - a=https://example.com/a",
    4,
    "--render-fetch",
  ],
  [
    "a remote chart",
    "resources: [web.yaml]\nhelmCharts:\n- {name: redis, repo: 'oci://example.com'}",
    3,
    "--render-fetch",
  ],
  ["a field in capitals", "resources: [web.yaml]\nBASES: [https://example.com/a.yaml]", 2, "--render-fetch"],
  ["a letter that Go folds", "resources: [web.yaml]\nbaſes: [https://example.com/a.yaml]", 2, "--render-fetch"],
  [
    "a URL of values",
    "resources: [web.yaml]\nhelmCharts:\n- additionalValuesFiles: [https://example.com/a]\n  name: a\n  repo: b",
    3,
    "--render-fetch",
  ],
  [
    "a plugin",
    "resources: [web.yaml]\ngenerators:\n- |\n  apiVersion: viaduct.ai/v1\n  kind: ksops",
    4,
    "--render-plugins",
  ],
])("a root with %s is named and not built, and its files are checked", async (_, kustomization, line, hint) => {
  const { issues, messages } = await render({
    "app/kustomization.yaml": kustomization,
    "app/web.yaml": deployment("Web"),
  });
  expect(issues).toEqual([`app/kustomization.yaml:${line} error unchecked`, "app/web.yaml:4 error metadata.name"]);
  expect(messages).toContain(hint);
  expect(messages).not.toContain("hunter2");
});

test("a URL in the configuration of a built-in plugin stops the build too", async () => {
  const { issues } = await render({
    "kustomization.yaml": "resources: [web.yaml]\ntransformers: [edit.yaml]",
    "edit.yaml":
      "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: edit}\npath: https://example.com/patch.yaml",
    "web.yaml": deployment("web"),
  });
  expect(issues).toContain("edit.yaml:4 error unchecked");
});

test("a resource that does not exist is an error at its line", async () => {
  const files = { "kustomization.yaml": "resources:\n- web.yaml\n- wbe.yaml", "web.yaml": deployment("web") };
  expect(await render(files)).toMatchObject({ status: 1, issues: ["kustomization.yaml:3 error invalid"] });
});

test("a Flux Kustomization of another repository is named, even if its path exists here", async () => {
  const source =
    "apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: other}\nspec: {url: 'https://example.com/other.git'}";
  const { status, issues } = await render({
    "flux.yaml": `${flux("other", "path: ./deploy").replace("name: flux-system}", "name: other}")}---\n${source}`,
    "deploy/settings.yaml": configMap("settings"),
  });
  expect({ status, issues }).toEqual({ status: 1, issues: ["flux.yaml:1 error unchecked"] });
});

test("a chart whose dependency is not in the repository is named", async () => {
  const { issues, messages } = await render({
    "chart/Chart.yaml": "apiVersion: v2\nname: web\ndependencies: [{name: redis, repository: 'https://example.com'}]",
    "settings.yaml": configMap("settings"),
  });
  expect(issues).toEqual(["chart/Chart.yaml:3 error unchecked"]);
  expect(messages).toContain("downloads the chart https://example.com/redis");
});

test.each([
  [{ "kustomization.yaml": "resources: [web.yaml]", "web.yaml": deployment("web") }, "neither kustomize nor kubectl"],
  [{ "Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0" }, "helm is not on the PATH"],
])("a missing program is named", async (files, message) => {
  const { status, stderr } = await runCli(["validate", "--render", "."], files);
  expect(status).toBe(2);
  expect(stderr).toContain(message);
});

test("a generator's file that is absent, and that git does not ignore, is an error", async () => {
  const { issues } = await render({ "kustomization.yaml": "secretGenerator:\n- envs: [.env]" });
  expect(issues).toEqual(["kustomization.yaml:2 error invalid"]);
});

test("a path that this repository's own Flux source lacks is an error", async () => {
  expect((await render({ "flux.yaml": flux("apps", "path: ./apps/wbe") })).issues).toEqual([
    "flux.yaml:6 error invalid",
  ]);
});

describe("what is deployed and not rendered", () => {
  const object = (apiVersion, kind, spec = "{}") =>
    `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: web}\nspec: ${spec}\n`;
  const release = object(
    "helm.toolkit.fluxcd.io/v2",
    "HelmRelease",
    "{chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: charts}}}}",
  );
  const source = "{repoURL: 'https://charts.example', chart: web, targetRevision: 1.0.0}";
  const files = {
    "release.yaml": release,
    "argo.yaml": [
      object("argoproj.io/v1alpha1", "Application", `{destination: {name: a}, source: ${source}}`),
      object("argoproj.io/v1alpha1", "ApplicationSet", "{generators: [{pullRequest: {}}]}"),
    ].join("---\n"),
    "k3s.yaml": object("helm.cattle.io/v1", "HelmChart"),
    "deploy/helmfile.yaml.gotmpl": "releases:\n{{ range .Values.names }}",
    "app/kustomization.yaml": "resources: [https://example.com/app.yaml]",
    "history.yaml": "releases:\n- name: first\n  date: today",
  };
  const flags = ["--render", "--ignore-unknown-kinds", "."];

  test("is an error on what asks for it", async () => {
    const { status, resources, summary } = await validateJson(flags, files);
    const unchecked = resources.filter(({ issues }) => issues.some(({ code }) => code === "unchecked"));
    expect(unchecked.map(({ kind, name }) => `${kind} ${name}`).sort()).toEqual([
      ...["Application web", "ApplicationSet web", "HelmChart web", "HelmRelease web"],
      ...["Helmfile deploy", "Kustomization app"],
    ]);
    expect({ status, summary }).toMatchObject({ status: 1, summary: { invalid: 6, unchecked: 6 } });
  });

  test.each([
    ["pretty", "6 unchecked"],
    ["github", "6 unchecked"],
    ["sarif", "6 unchecked"],
    ["junit", 'name="unchecked" value="6"'],
  ])("is counted in %s, and without --render, one line tells of it", async (format, count) => {
    expect((await runCli(["validate", "-o", format, ...flags], files)).stdout).toContain(count);
    const { status, stdout } = await runCli(["validate", "-o", format, ...flags.slice(1)], files);
    expect(stdout).toMatch(
      /--render would.*1 Kustomization, 1 Helmfile, 1 Application, 1 ApplicationSet.*1 HelmRelease/,
    );
    expect(status).toBe(0);
  });

  test("is accepted by an ignore, a comment or the baseline", async () => {
    const ignores = ["kind=Application*", "kind=HelmChart", "name=deploy", "kind=Kustomization,name=app"];
    const commented = { ...files, "release.yaml": `# kubekinds-ignore-object unchecked\n${release}` };
    const args = [...ignores.flatMap((rule) => ["--ignore", `code=unchecked,${rule}`]), ...flags];
    expect(await validateJson(args, commented)).toMatchObject({ status: 0, summary: { ignored: 6, warnings: 0 } });
    const folder = folderWith(files);
    await runCliIn(folder, ["validate", "--baseline", "accepted", "--update-baseline", ...flags]);
    expect((await runCliIn(folder, ["validate", "--baseline", "accepted", ...flags])).status).toBe(0);
  });

  test("a helmfile of any name is known by its keys", async () => {
    const { issues } = await render({ "boot/apps.yaml": "releases:\n- name: web\n  chart: example/web" });
    expect(issues).toEqual(["boot/apps.yaml:1 error unchecked"]);
  });

  test("a patch of a release is no second release", async () => {
    const { issues } = await render({
      "kustomization.yaml": "resources: [release.yaml, https://example.com/a.yaml]\npatches: [{path: edit.yaml}]",
      "release.yaml": release,
      "edit.yaml": release,
    });
    expect(issues).toEqual(["kustomization.yaml:1 error unchecked", "release.yaml:1 error unchecked"]);
  });
});
