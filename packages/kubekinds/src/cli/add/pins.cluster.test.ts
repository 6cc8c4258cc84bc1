import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { startChartServer } from "../../../../../test/support/chart-server.js";
import { issuesOf, resource, sizedCrd } from "../../../test/custom-kinds.js";
import { localGitHub } from "../../../test/repositories.js";
import { configMap, folderWith, runCliIn } from "../../../test/run-cli.js";

const github = localGitHub(afterAll);
const server = await startChartServer();
afterAll(server.close);

const PATH = [process.env.KUBEKINDS_CLUSTER_BIN, process.env.PATH].join(delimiter);
const env = {
  ...github.env,
  PATH,
  KUBEKINDS_CACHE: "off",
  HELM_CONFIG_HOME: github.root,
  HELM_CACHE_HOME: github.root,
};
const run = (folder, ...args) => runCliIn(folder, args, env);
const lockOf = (folder) => JSON.parse(readFileSync(join(folder, "kubekinds.lock"), "utf8"));
const pinsOf = (folder) => Object.entries(lockOf(folder).pins ?? {}).map(([key, { resolved }]) => `${key} ${resolved}`);

/** Fails if the server is asked anything. */
async function verdict(folder, ...args) {
  const before = server.requests.length;
  const { stdout, stderr } = await run(folder, "validate", "-o", "json", ".", ...args);
  expect([server.requests.length, stderr]).toEqual([before, ""]);
  return JSON.parse(stdout);
}

const frozen = (value) => configMap("frozen", `immutable: true\ndata: {a: "${value}"}\n`);
const publish = (name, version) => server.addChart(name, version, { "templates/map.yaml": frozen(version) });
const umbrella = (...dependencies) => JSON.stringify({ apiVersion: "v2", name: "app", version: "1.0.0", dependencies });
const needing = (name, version, repository = server.url) => umbrella({ name, version, repository });
publish("web", "1.0.0");
publish("web", "2.0.0");

test("init pins a dependency, a bump is unchecked until add pins it, and --base renders with the earlier pin", async () => {
  const folder = folderWith({ "app/Chart.yaml": needing("web", "1.0.0", server.oci) });
  const key = `chart ${server.oci}/web`;
  expect(await run(folder, "init")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Pinned the ${key}@1.0.0\n`),
    stderr: `kubekinds: downloading the ${key}@1.0.0\n`,
  });
  expect((await verdict(folder)).summary).toMatchObject({ valid: 1, invalid: 0 });
  expect((await run(folder, "add", "--check")).status).toBe(0);
  for (const args of ["-c init.defaultBranch=main init", "add .", "commit -m first"])
    execFileSync("git", args.split(" "), { cwd: folder, env });

  writeFileSync(join(folder, "app/Chart.yaml"), needing("web", "2.0.0", server.oci));
  expect((await verdict(folder)).resources.flatMap(({ issues }) => issues)).toMatchObject([
    { code: "unchecked", message: expect.stringContaining(`${key}@2.0.0, which "kubekinds add" pins`) },
  ]);
  expect([(await run(folder, "add", "--check")).status, pinsOf(folder)]).toEqual([1, [`${key}@1.0.0 1.0.0`]]);
  expect((await run(folder, "add")).stdout).toBe(`Pinned the ${key}@2.0.0\nDropped the ${key}@1.0.0\n`);
  expect(readdirSync(join(folder, ".kubekinds"))).toHaveLength(1);
  expect(issuesOf(await verdict(folder, "--base", "HEAD"))).toEqual([expect.stringMatching(/ data$/)]);

  writeFileSync(join(folder, "app/Chart.yaml"), umbrella());
  await run(folder, "add");
  expect([lockOf(folder), readdirSync(folder).includes(".kubekinds")]).toEqual([{ format: 1, projects: {} }, false]);
});

test("a range stays where it is until --update, also when its file is restored", async () => {
  publish("moving", "1.0.0");
  const folder = folderWith({ "app/Chart.yaml": needing("moving", "^1") });
  await run(folder, "add");
  const before = lockOf(folder);
  publish("moving", "1.1.0");
  rmSync(join(folder, ".kubekinds"), { recursive: true });
  expect((await verdict(folder, "--render")).resources.at(0).issues[0].message).toContain("stored copy is missing");
  expect((await run(folder, "render", ".", "--render-fetch")).stderr).toContain("downloading");
  expect([(await run(folder, "add")).status, lockOf(folder)]).toEqual([0, before]);
  expect(issuesOf(await verdict(folder, "--render"))).toEqual([]);
  expect((await run(folder, "add", "--update", "other")).stderr).toContain('no pin with "other"');
  expect((await run(folder, "add", "--update", "moving")).stdout).toMatch(/^Updated the chart .*@\^1 at 1.1.0\n$/);
});

test("a changed copy is refused, and so is a chart that was published again", async () => {
  publish("fickle", "1.0.0");
  const folder = folderWith({ "app/Chart.yaml": needing("fickle", "1.0.0") });
  await run(folder, "add");
  const before = lockOf(folder);
  writeFileSync(join(folder, ".kubekinds", readdirSync(join(folder, ".kubekinds"))[0]), gzipSync("other"));
  expect(await run(folder, "validate", "--render", "--render-fetch", ".")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("does not have the checksum"),
  });
  server.addChart("fickle", "1.0.0", { "templates/map.yaml": frozen("other") });
  expect(await run(folder, "add")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no longer has the checksum"),
  });
  expect(lockOf(folder)).toEqual(before);
  expect((await run(folder, "add", "--update")).status).toBe(0);
  expect(issuesOf(await verdict(folder, "--render"))).toEqual([]);
});

test("add goes on past a download that fails, says so, and then drops nothing", async () => {
  const folder = folderWith({ "a/Chart.yaml": needing("web", "1.0.0"), "b/Chart.yaml": umbrella() });
  await run(folder, "add");
  writeFileSync(join(folder, "a/Chart.yaml"), needing("web", "9.0.0"));
  writeFileSync(join(folder, "b/Chart.yaml"), needing("web", "2.0.0"));
  expect(await run(folder, "add")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/left out 1 download.*\n.*web@9.0.0: its repository has no such chart or version/),
  });
  expect(pinsOf(folder).map((pin) => pin.split(" ").at(-1))).toEqual(["1.0.0", "2.0.0"]);
});

test("while a root is broken, add says so, and drops only a version that was replaced", async () => {
  const file = server.addFile("kept.yaml", configMap("kept"));
  const folder = folderWith({
    "a/Chart.yaml": needing("web", "1.0.0"),
    "b/kustomization.yaml": `resources: ["${file}"]`,
  });
  await run(folder, "add");
  writeFileSync(join(folder, "a/Chart.yaml"), needing("web", "2.0.0"));
  writeFileSync(join(folder, "b/kustomization.yaml"), "resources: [");
  expect((await run(folder, "add")).stderr).toContain("a broken root");
  expect(Object.keys(lockOf(folder).pins)).toEqual([`chart ${server.url}/web@2.0.0`, `file ${file}`]);
});

test("without helm, init leaves rendering off, and keeps the pins that there are", async () => {
  const folder = folderWith({ "app/Chart.yaml": needing("web", "1.0.0") });
  const without = (...args) => runCliIn(folder, args, { ...env, PATH: "" });
  expect(await without("init")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Leaving render off: helm/),
  });
  await run(folder, "add");
  const before = lockOf(folder);
  expect([(await without("init")).status, (await without("add")).stdout, lockOf(folder)]).toEqual([0, "", before]);
  expect((await without("add", "--check")).status).toBe(2);
  rmSync(join(folder, ".kubekinds"), { recursive: true });
  expect((await without("add")).status).toBe(2);
});

test("add does not pass over a fault in the config or in a named pin", async () => {
  const lock = JSON.stringify({ format: 2, projects: {}, pins: { odd: { sha256: "a".repeat(64), named: true } } });
  expect((await run(folderWith({ "kubekinds.yaml": "rendr: true" }), "add")).status).toBe(2);
  expect((await run(folderWith({ "kubekinds.lock": lock }), "add")).stderr).toContain('has the pin "odd"');
});

test.each(["hunter2'x", "hunter2 x", "hunter2/x"])("no message has the password %s", async (password) => {
  const folder = folderWith({ "Chart.yaml": needing("web", "1.0.0", server.url.replace("//", `//ann:${password}%@`)) });
  expect((await run(folder, "add")).stderr).toMatch(/^(?!.*hunter2).*cannot get the chart/s);
});

test("--render-fetch downloads an exact version once for all roots and runs", async () => {
  const folder = folderWith({ "a/Chart.yaml": needing("web", "1.0.0"), "b/Chart.yaml": needing("web", "1.0.0") });
  const [cached, start] = [{ ...env, KUBEKINDS_CACHE: folderWith({}) }, server.requests.length];
  for (const _ of [1, 2])
    expect((await runCliIn(folder, ["validate", "--render", "--render-fetch", "."], cached)).status).toBe(0);
  expect(server.requests.slice(start)).toEqual(["/index.yaml", "/web-1.0.0.tgz"]);
});

test("a base's own remotes are pinned, and of a large tree only what is read", async () => {
  github.release("acme/bases", "v1.0.0", {
    "one/kustomization.yaml": `resources: [a.yaml, "${server.addFile("b.yaml", configMap("b"))}"]`,
    "one/a.yaml": configMap("a"),
    "two/kustomization.yaml": "resources: [c.yaml]",
    "two/c.yaml": configMap("c"),
    "picture.txt": randomBytes(2 ** 19).toString("hex"),
  });
  const using = (...bases) =>
    JSON.stringify({ resources: bases.map((base) => `https://github.com/acme/bases//${base}?ref=v1.0.0`) });
  const folder = folderWith({ "kustomization.yaml": using("one") });
  expect((await run(folder, "init")).status).toBe(0);
  expect(Object.keys(lockOf(folder).pins)).toEqual([
    `file ${server.url}/b.yaml`,
    "tree https://github.com/acme/bases@v1.0.0",
  ]);
  const sizes = readdirSync(join(folder, ".kubekinds")).map((name) => statSync(join(folder, ".kubekinds", name)).size);
  expect(Math.max(...sizes)).toBeLessThan(1000);
  expect((await verdict(folder)).summary).toMatchObject({ valid: 2, invalid: 0 });

  writeFileSync(join(folder, "kustomization.yaml"), using("one", "two"));
  expect((await verdict(folder)).resources.flatMap(({ issues }) => issues)).toMatchObject([
    {
      code: "unchecked",
      message: expect.stringContaining("github.com/acme/bases@v1.0.0/two/kustomization.yaml is not stored"),
    },
  ]);
  github.release("acme/bases", "v1.0.0", { "two/c.yaml": configMap("Moved") });
  expect((await run(folder, "add")).status).toBe(0);
  expect((await verdict(folder)).summary).toMatchObject({ valid: 3, invalid: 0 });
});

test("a remote base cannot use the user's files, and init pins no folder of this machine", async () => {
  const folder = folderWith({ "own/a.yaml": configMap("own") });
  github.release("acme/prying", "v1.0.0", { "kustomization.yaml": `resources: ["${join(folder, "own/a.yaml")}"]` });
  const write = (url) => writeFileSync(join(folder, "kustomization.yaml"), `resources: ["${url}?ref=v1.0.0"]`);
  write("https://github.com/acme/prying");
  expect((await run(folder, "validate", "--render", "--render-fetch", ".")).stdout).toContain("leads outside");
  write(`file://${github.root}/acme/prying`);
  expect(await run(folder, "init")).toMatchObject({ status: 2, stderr: expect.stringContaining("only https") });
});

const scaledObject = (size) => JSON.stringify(sizedCrd("keda.sh", "ScaledObject", size));
server.addChart("keda", "1.0.0", {
  "crds/a.yaml": scaledObject({ type: "string" }),
  "templates/b.yaml": JSON.stringify(sizedCrd("keda.sh", "ScaledJob")).replace(
    '"metadata":{',
    '$&"labels":{"a":"a{{ randAlpha 9 }}"},',
  ),
});
const KEDA_OBJECTS = [
  resource("keda.sh/v1", "ScaledObject", { size: "big" }),
  resource("keda.sh/v1", "ScaledJob", { size: "big" }),
].join("");

test("the CRDs that a chart installs are the repository's kinds, with or without rendering", async () => {
  const folder = folderWith({ "app/Chart.yaml": needing("keda", "1.0.0"), "a.json": KEDA_OBJECTS });
  expect((await run(folder, "init")).status).toBe(0);
  expect(lockOf(folder).projects).toEqual({});
  expect((await run(folder, "init")).stdout).toBe("Nothing to add.\n");
  github.release("kedacore/keda", "v9.0.0", { "config/crd/bases/a.yaml": scaledObject({ type: "boolean" }) });
  expect((await run(folder, "add", "keda@9.0.0")).status).toBe(0);
  for (const flags of [[], ["--no-config"]])
    expect(issuesOf(await verdict(folder, ...flags))).toEqual(["type spec.size"]);
});

test("the lock is the same from any folder, and for a chart that leaves out a CRD which the cluster has", async () => {
  const crd = `{{ if not (.Capabilities.APIVersions.Has "keda.sh/v1") }}${scaledObject({ type: "string" })}{{ end }}`;
  const folder = folderWith({ "app/Chart.yaml": umbrella(), "app/templates/crd.yaml": crd });
  await run(folder, "add");
  expect(Object.keys(lockOf(folder).installed)).toEqual(["app"]);
  expect((await run(join(folder, "app"), "add", "--check")).stdout).toBe("kubekinds.lock is up to date.\n");
});

test("an object goes by the CRD that its own cluster installs", async () => {
  const applying = (name, path) =>
    resource(
      "kustomize.toolkit.fluxcd.io/v1",
      "Kustomization",
      { path, targetNamespace: "a", sourceRef: { kind: "GitRepository", name: "flux-system" } },
      { metadata: { name, namespace: "flux-system" } },
    );
  const cluster = (name, type) => ({
    [`clusters/${name}/crds.json`]: applying("crds", `crds/${name}`),
    [`clusters/${name}/apps.json`]: applying("apps", `apps/${name}`),
    [`crds/${name}/a.yaml`]: scaledObject({ type }),
    [`apps/${name}/a.yaml`]: resource("keda.sh/v1", "ScaledObject", { size: "big" }),
  });
  const folder = folderWith({ ...cluster("production", "integer"), ...cluster("staging", "string") });
  const { resources } = await verdict(folder, "--render", "--ignore-unknown-kinds");
  expect(resources.filter(({ issues }) => issues.length > 0)).toMatchObject([
    { file: "apps/production/a.yaml", issues: [{ field: "spec.size" }] },
  ]);
});

test("a chart that is named stays pinned for its CRDs, and no other is touched", async () => {
  const folder = folderWith({ "app/Chart.yaml": needing("web", "1.0.0"), "a.json": KEDA_OBJECTS });
  expect((await run(folder, "add", `${server.oci}/keda`)).status).toBe(0);
  expect(pinsOf(folder)).toEqual([`chart ${server.oci}/keda 1.0.0`]);
  await run(folder, "add", `${server.oci}/keda:1.0.0`, `${server.url}/web`);
  await run(folder, "add");
  expect(pinsOf(folder)).toEqual([`chart ${server.url}/web@1.0.0 1.0.0`, `chart ${server.oci}/keda@1.0.0 1.0.0`]);
  expect(issuesOf(await verdict(folder))).toEqual(["type spec.size"]);
  expect((await run(folder, "add", "https://ann:hunter2@charts.example/web")).stderr).toMatch(
    /^(?!.*hunter2).*credentials/,
  );
});

test("a lock of format 2 opens", async () => {
  const folder = folderWith({
    "app/Chart.yaml": needing("kilns", "^1", "oci://registry.example/charts"),
    "kustomization.yaml":
      "resources:\n- https://git.example/acme/bases.git//one?ref=v1.0.0\n- https://files.example/b.yaml",
    "a.json": resource("pottery.example/v1", "Kiln", { size: "" }),
  });
  cpSync(new URL("../../../test/lock-format-2", import.meta.url), folder, { recursive: true });
  expect(issuesOf(await verdict(folder))).toEqual(["type spec.size"]);
  expect((await verdict(folder, "--render")).summary).toMatchObject({ valid: 3, invalid: 1 });
});

test("what an Application and a HelmRelease deploy is pinned, and init turns rendering on for them", async () => {
  github.release("acme/apps", "v1.0.0", { "maps/a.yaml": configMap("a") });
  const inNamespace = { metadata: { name: "a", namespace: "a" } };
  const source = { repoURL: "https://github.com/acme/apps", path: "maps", targetRevision: "v1.*" };
  const chart = { spec: { chart: "web", version: "1.x", sourceRef: { kind: "HelmRepository", name: "a" } } };
  const folder = folderWith({
    "a.json": resource("argoproj.io/v1alpha1", "Application", {
      project: "a",
      source,
      destination: { namespace: "a", name: "in-cluster" },
    }),
    "b.json": resource("helm.toolkit.fluxcd.io/v2", "HelmRelease", { chart }, inNamespace),
    "c.json": resource("source.toolkit.fluxcd.io/v1", "HelmRepository", { url: server.url }, inNamespace),
  });
  // The makers of these three kinds cannot be reached.
  expect((await run(folder, "init")).stderr).toMatch(/left out 2 downloads.*\n {2}argo-cd: .*\n {2}flux: /s);
  expect(Object.keys(lockOf(folder).pins)).toEqual([
    `chart ${server.url}/web@1.x`,
    "tree https://github.com/acme/apps@v1.*",
  ]);
  expect((await verdict(folder, "--ignore-unknown-kinds")).summary).toMatchObject({ valid: 2, invalid: 0 });
});
