import { delimiter } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { repositoryWith } from "../../../kubekinds/test/changes.js";
import { runCliIn, validateJson } from "../../../kubekinds/test/run-cli.js";

beforeEach(() => {
  vi.stubEnv("PATH", [process.env.KUBEKINDS_CLUSTER_BIN, process.env.PATH].join(delimiter));
});

const deployment = (label) =>
  `apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  selector: {matchLabels: {app: ${label}}}\n` +
  `  template:\n    metadata: {labels: {app: ${label}}}\n    spec: {containers: [{name: web, image: web}]}\n`;
const overlay = (tier) => `resources: [../base]\nlabels: [{pairs: {tier: ${tier}}, includeSelectors: true}]\n`;

test("--base --render finds a selector that an overlay changes, in that overlay alone", async () => {
  const { write, check } = repositoryWith({
    "base/kustomization.yaml": "resources: [web.yaml]\n",
    "base/web.yaml": deployment("web"),
    "dev/kustomization.yaml": overlay("dev"),
    "prod/kustomization.yaml": overlay("prod"),
  });
  write("prod/kustomization.yaml", overlay("live"));
  write("stage/kustomization.yaml", overlay("stage"));
  expect(await check("", "--render")).toEqual(["spec.selector"]);
});

test("and one that a chart's values change", async () => {
  const { write, check } = repositoryWith({
    "chart/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
    "chart/values.yaml": "app: web\n",
    "chart/templates/web.yaml": deployment("{{ .Values.app }} "),
  });
  write("chart/values.yaml", "app: shop\n");
  expect(await check("", "--render")).toEqual(["spec.selector"]);
});

test("a base that is named alone is compared with itself, though its overlay has changed too", async () => {
  const { write, check } = repositoryWith({
    "base/kustomization.yaml": "resources: [web.yaml]\n",
    "base/web.yaml": deployment("web"),
    "prod/kustomization.yaml": `${overlay("prod")}namePrefix: prod-\n`,
  });
  write("base/web.yaml", deployment("shop"));
  write("prod/kustomization.yaml", overlay("live"));
  expect(await check("base", "--render")).toEqual(["spec.selector"]);
});

test("an earlier object has the variables of its own time", async () => {
  const flux = (app) =>
    "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: web}\n" +
    `spec: {path: ./apps/web, targetNamespace: shop, sourceRef: {kind: GitRepository, name: flux-system}, postBuild: {substitute: {APP: ${app}}}}\n`;
  const { write, check } = repositoryWith({
    "cluster/web.yaml": flux("web"),
    "apps/web/web.yaml": deployment(`"\${APP}"`),
  });
  expect(await check("", "--render", "--ignore-unknown-groups")).toEqual([]);
  write("cluster/web.yaml", flux("shop"));
  expect(await check("", "--render", "--ignore-unknown-groups")).toEqual(["spec.selector"]);
});

test("an earlier root that cannot be built is unchecked, and one that is new is not", async () => {
  const { root, write } = repositoryWith({
    "web/kustomization.yaml": "resources: [gone.yaml]\n",
    "web/web.yaml": deployment("web"),
  });
  write("web/kustomization.yaml", "resources: [web.yaml]\n");
  write("new/web/kustomization.yaml", "resources: [web.yaml]\n");
  write("new/web/web.yaml", deployment("shop"));
  const args = ["validate", "--render", "--base", "HEAD", "-o", "json", "."];
  const { status, stdout } = await runCliIn(root, args);
  expect([status, JSON.parse(stdout).resources.filter(({ issues }) => issues.length > 0)]).toMatchObject([
    1,
    [{ file: "web/kustomization.yaml", issues: [{ code: "unchecked" }] }],
  ]);
  expect((await runCliIn(root, [...args, "--ignore", "code=unchecked,name=web"])).status).toBe(0);
});

test.each([
  ["--previous", "unchecked"],
  ["--context", "invalid"],
])("a root of %s that cannot be built is no pass", async (flag, code) => {
  const files = {
    "old/web/kustomization.yaml": "resources: [gone.yaml]\n",
    "new/web/kustomization.yaml": "resources: [web.yaml]\n",
    "new/web/web.yaml": deployment("web"),
  };
  const { status, resources } = await validateJson(["--render", flag, "old", "new"], files);
  expect([status, resources.flatMap(({ issues }) => issues)]).toMatchObject([1, [{ code }]]);
});
