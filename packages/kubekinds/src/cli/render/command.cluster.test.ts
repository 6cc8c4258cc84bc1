// What kubectl and a real server make of what `render` prints.
import { execFileSync, spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { findProgram, startCluster } from "@kubekinds/conformance";
import { loadYaml, toYaml } from "@kubekinds/yaml";
import { afterAll, expect, test } from "vitest";
import { deployment } from "../../../test/render.js";
import { runBin } from "../../../test/run-bin.js";
import { configMap, folderWith, runCli, runCliIn } from "../../../test/run-cli.js";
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

const names = (text) => loadYaml(text).map(({ metadata }) => metadata.name);
const BASE = { "base/kustomization.yaml": "resources: [web.yaml]", "base/web.yaml": deployment("web") };

function flux(path, rest) {
  const spec = {
    interval: "1m",
    prune: true,
    path,
    targetNamespace: "shop",
    sourceRef: { kind: "GitRepository", name: "flux-system" },
    ...rest,
  };
  return toYaml({
    apiVersion: "kustomize.toolkit.fluxcd.io/v1",
    kind: "Kustomization",
    metadata: { name: "flux" },
    spec,
  });
}

test("an overlay's output is that of kustomize, with nothing that only lies in its folder", async () => {
  const folder = folderWith({
    ...BASE,
    "prod/kustomization.yaml":
      "resources: [../base]\nnamespace: prod\nconfigMapGenerator: [{name: a, literals: [b=on]}]",
    "prod/retired/old.yaml": configMap("old"),
    "prod/flux.yaml": flux("./off"),
    "off/a.yaml": configMap("off-a"),
    "component/kustomization.yaml": "{kind: Component, resources: [a.yaml]}",
    "component/a.yaml": configMap("unused"),
    ".sourceignore": "/hidden.yaml",
    "hidden.yaml": configMap("hidden"),
  });
  const { status, stdout, stderr } = await runCliIn(folder, ["render", ".", "--ignore-unknown-kinds"]);
  const built = String(execFileSync(findProgram("kustomize"), ["build", "prod"], { cwd: folder }));
  expect(loadYaml(stdout)).toEqual(loadYaml(built));
  expect([status, stderr]).toEqual([0, expect.stringContaining("prod/retired/old.yaml is left out")]);
  expect(names((await runCliIn(folder, ["render", "prod", "prod/retired/old.yaml"])).stdout)).toContain("old");
});

test.each([
  ["a misspelt base", { "prod/kustomization.yaml": "resources: [../bsae]" }],
  ["malformed YAML", { "prod/kustomization.yaml": "resources: [../base" }],
  ["a misspelt path for Flux", { "flux.yaml": flux("./bsae") }],
])("a base is not taken for a root when its user has %s", async (_title, files) => {
  const stderr = expect.stringContaining("a root is broken");
  expect(await runCli(["render", "."], { ...BASE, ...files })).toEqual({ status: 1, stdout: "", stderr });
});

test("what a Flux Kustomization deploys is left out with it", async () => {
  const { stdout } = await runCli(["render", "."], {
    ...BASE,
    "prod/kustomization.yaml": "resources: [flux.yaml, https://example.test/a.yaml]",
    "prod/flux.yaml": flux("./base"),
  });
  expect(stdout).toBe("");
});

test.each([
  ["is built", configMap("{{ .Release.Name }}"), 0, ["web", "release-name"], "nothing here installs it"],
  ["needs values", '{{ required "a" .Values.a }}', 1, ["web"], "chart was not built"],
])(
  "of a chart that %s, only what its defaults would install is printed",
  async (_title, template, exit, printed, note) => {
    const { status, stdout, stderr } = await runCli(["render", "."], {
      ...BASE,
      "chart/Chart.yaml": "{apiVersion: v2, name: chart, version: 1.0.0}",
      "chart/templates/a.yaml": template,
      "chart/templates/hook.yaml": configMap("b, annotations: {helm.sh/hook: pre-delete}"),
      "chart/files/c.yaml": configMap("c"),
    });
    expect([status, names(stdout), stderr]).toEqual([exit, printed, expect.stringContaining(note)]);
  },
);

test.each([
  ["by a name with a hash", false, ["b"]],
  ["by its own name", true, ["b", "web"]],
])("an object from a file that git ignores is left out, and a Pod refers to it %s", async (_title, isPlain, kept) => {
  const containers = [{ name: "a", image: "a", envFrom: [{ secretRef: { name: "a" } }] }];
  const folder = folderWith({
    ".gitignore": ".env",
    ".env": "a=b",
    "pod.yaml": toYaml({ apiVersion: "v1", kind: "Pod", metadata: { name: "web" }, spec: { containers } }),
    "kustomization.yaml": toYaml({
      resources: ["pod.yaml"],
      secretGenerator: [{ name: "a", envs: [".env"], options: { disableNameSuffixHash: isPlain } }],
      configMapGenerator: [{ name: "b" }],
    }),
  });
  execFileSync("git", ["init", "-q"], { cwd: folder });
  const { status, stdout, stderr } = await runCliIn(folder, ["render", "."]);
  const built = loadYaml(String(execFileSync(findProgram("kustomize"), ["build", "."], { cwd: folder })));
  expect(loadYaml(stdout)).toEqual(built.filter(({ metadata }) => kept.includes(metadata.name.split("-")[0])));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/Secret a.* is left out/)]);
  expect(/Pod web .* is left out/.test(stderr)).toBe(!isPlain);
});

const [A, B] = ["A", "B"].map((name) => `\${${name}:=default}`);

test.each([
  ["no Secret", undefined, { a: "set", b: "default" }],
  ["a Secret that is not here", "absent", { a: "set", b: B }],
  ["a Secret that has one of them", "vars", { a: "hidden", b: "default" }],
])("a Flux variable's value is printed only if it is known: %s", async (_title, name, data) => {
  const substituteFrom = [{ kind: "ConfigMap", name: "vars" }, ...(name ? [{ kind: "Secret", name }] : [])];
  const { stdout, stderr } = await runCli(["render", "."], {
    "flux.yaml": flux("./apps", { postBuild: { substituteFrom } }),
    "vars.yaml": configMap("vars", "data: {A: set}"),
    "secret.yaml": "{apiVersion: v1, kind: Secret, metadata: {name: vars}, stringData: {A: hidden}}",
    "apps/a.yaml": configMap("a", `data: {a: "${A}", b: "${B}"}`),
  });
  expect(loadYaml(stdout)[0].data).toEqual(data);
  expect(/ConfigMap shop\/a .* keeps a variable/.test(stderr)).toBe(name === "absent");
});

test.each(["a", "z"])("a Kustomization that nothing applies takes nothing from one of its path: %s", async (old) => {
  const { status, stdout } = await runCli(["render", ".", "--ignore-unknown-kinds"], {
    "prod/kustomization.yaml": "resources: [live.yaml]",
    "prod/live.yaml": flux("./apps"),
    [`prod/${old}.yaml`]: flux("./apps"),
    "apps/flux.yaml": flux("./base"),
    ...BASE,
  });
  expect([status, names(stdout).sort()]).toEqual([0, ["flux", "flux", "web"]]);
});

test.each([
  ["a remote base", flux("./apps")],
  ["another source", flux("./a/b", { sourceRef: { kind: "GitRepository", name: "other" } })],
  ["a chart", "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: flux}}"],
])("what an object deploys from %s is missing, though the issue is ignored", async (_title, object) => {
  const { status, stdout, stderr } = await runCli(["render", "prod", "--ignore-unknown-kinds"], {
    "kubekinds.yaml": "format: 1\nignore: [{code: unchecked, name: flux, reason: It is remote}]",
    ".git/HEAD": "",
    "prod/flux.yaml": object,
    "apps/kustomization.yaml": "resources: [https://example.test/a.yaml]",
  });
  expect([status, names(stdout), stderr]).toEqual([1, ["flux"], expect.stringMatching(/^kubekinds: .* was not built/)]);
});

test("a broken Kustomization that nothing applies does not stop the rest", async () => {
  const { status, stdout } = await runCli(["render", "."], { ...BASE, "base/old.yaml": flux("./gone") });
  expect([status, names(stdout)]).toEqual([1, ["web"]]);
});
