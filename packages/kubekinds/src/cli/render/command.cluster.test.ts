// What kubectl and a real server make of what `render` prints.
import { execFileSync, spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { findProgram, startCluster } from "@kubekinds/conformance";
import { loadYaml } from "@kubekinds/yaml";
import { afterAll, expect, test } from "vitest";
import { deployment } from "../../../test/render.js";
import { runBin } from "../../../test/run-bin.js";
import { configMap, folderWith, runCliIn } from "../../../test/run-cli.js";
import { TRICKY } from "../../../test/tricky-set.js";

const cluster = await startCluster();
afterAll(() => cluster.stop());
process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

test("kubectl applies a module's objects, and the server stores them as they were made", async () => {
  const made = JSON.stringify(JSON.stringify(TRICKY.toReversed()));
  const { stdout: input } = await runBin(["render", "app.ts"], { "app.ts": `export default JSON.parse(${made});` });
  const env = { HOME: folderWith({}), KUBECONFIG: cluster.kubeconfig };
  const { items } = JSON.parse(
    execFileSync(findProgram("kubectl"), ["apply", "-f", "-", "-o", "json"], { input, env }),
  );
  const [namespace, settings, service] = TRICKY;
  expect(items).toMatchObject([namespace, { ...service, spec: { ports: service.spec.ports } }, settings]);
});

test("the objects of a new CRD need a second apply", async () => {
  const schema = { openAPIV3Schema: { type: "object" } };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "kilns.example.test" },
    spec: {
      group: "example.test",
      names: { kind: "Kiln", plural: "kilns" },
      scope: "Cluster",
      versions: [{ name: "v1", served: true, storage: true, schema }],
    },
  };
  const objects = [{ apiVersion: "example.test/v1", kind: "Kiln", metadata: { name: "a" } }, crd];
  const { stdout: input } = await runBin(["render", "app.ts"], {
    "app.ts": `export default ${JSON.stringify(objects)};`,
  });
  const kubectl = (...args) =>
    spawnSync(findProgram("kubectl"), args, { input, env: { HOME: folderWith({}), KUBECONFIG: cluster.kubeconfig } })
      .status;
  const apply = () => kubectl("apply", "-f", "-");
  expect([apply(), kubectl("wait", "--for=condition=Established", "crd/kilns.example.test"), apply()]).toEqual([
    1, 0, 0,
  ]);
});

test("a root's output is that of kustomize or helm, and one that is not built hides no other", async () => {
  const folder = folderWith({
    "base/kustomization.yaml": "resources: [web.yaml]",
    "base/web.yaml": deployment("web"),
    "prod/kustomization.yaml":
      "resources: [../base]\nnamespace: prod\nconfigMapGenerator: [{name: a, literals: [b=on]}]",
    "broken/kustomization.yaml": "resources: [absent.yaml]",
    "chart/Chart.yaml": "{apiVersion: v2, name: chart, version: 1.0.0}",
    "chart/templates/a.yaml": configMap("{{ .Chart.Name }}"),
  });
  const { status, stdout, stderr } = await runCliIn(folder, ["render", "."]);
  const built = String(execFileSync(findProgram("kustomize"), ["build", "prod"], { cwd: folder }));
  expect(loadYaml(stdout)).toEqual(loadYaml(`${configMap("chart")}---\n${built}`));
  expect([status, stderr]).toEqual([1, expect.stringContaining("broken was not built")]);
});

test("an object that is made from a file that git ignores is left out", async () => {
  const folder = folderWith({
    ".gitignore": ".env",
    ".env": "a=b",
    "kustomization.yaml": "secretGenerator: [{name: a, envs: [.env]}]\nconfigMapGenerator: [{name: b}]",
  });
  execFileSync("git", ["init", "-q"], { cwd: folder });
  const { status, stdout, stderr } = await runCliIn(folder, ["render", "."]);
  expect(loadYaml(stdout).map(({ kind }) => kind)).toEqual(["ConfigMap"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/Secret a-.* is left out/)]);
});
