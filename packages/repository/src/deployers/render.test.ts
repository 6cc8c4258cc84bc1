// What needs neither kustomize nor helm. render.cluster.test.ts has the rest.
import { beforeEach, expect, test, vi } from "vitest";
import { deployment, flux, render } from "../../../kubekinds/test/render.js";
import { configMap, runCli } from "../../../kubekinds/test/run-cli.js";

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
  [
    "a plugin",
    "resources: [web.yaml]\ngenerators:\n- |\n  apiVersion: viaduct.ai/v1\n  kind: ksops",
    1,
    "--render-plugins",
  ],
  [
    "a file that is kept out of git",
    "resources: [web.yaml]\nsecretGenerator:\n- envs: [.env]",
    3,
    ".env does not exist",
  ],
])("a root with %s is named and not built, and its files are checked", async (_, kustomization, line, hint) => {
  const { issues, messages } = await render({
    "app/kustomization.yaml": kustomization,
    "app/web.yaml": deployment("Web"),
  });
  expect(issues).toEqual([`app/kustomization.yaml:${line} warning unchecked`, "app/web.yaml:4 error metadata.name"]);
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
  expect(issues).toContain("edit.yaml:4 warning unchecked");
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
  expect({ status, issues }).toEqual({ status: 0, issues: ["flux.yaml:1 warning unchecked"] });
});

test("a chart whose dependency is not in the repository is named", async () => {
  const { issues, messages } = await render({
    "chart/Chart.yaml": "apiVersion: v2\nname: web\ndependencies: [{name: redis, repository: 'https://example.com'}]",
    "settings.yaml": configMap("settings"),
  });
  expect(issues).toEqual(["chart/Chart.yaml:1 warning unchecked"]);
  expect(messages).toContain("downloads the chart redis");
});

test.each([
  [{ "kustomization.yaml": "resources: [web.yaml]", "web.yaml": deployment("web") }, "neither kustomize nor kubectl"],
  [{ "Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0" }, "helm is not on the PATH"],
])("a missing program is named", async (files, message) => {
  const { status, stderr } = await runCli(["validate", "--render", "."], files);
  expect(status).toBe(2);
  expect(stderr).toContain(message);
});
