// Needs no server, but the kustomize, kubectl and helm that are installed with it.
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { deployment, flux, render } from "../../../kubekinds/test/render.js";
import { configMap, folderWith, runCli, runCliIn } from "../../../kubekinds/test/run-cli.js";

const BIN = process.env.KUBEKINDS_CLUSTER_BIN;
const CONTAINER = "spec.template.spec.containers";
process.env.PATH = BIN + delimiter + process.env.PATH;

const base = { "base/kustomization.yaml": "resources: [web.yaml]", "base/web.yaml": deployment("web") };
const overlay = (rest) => ({ ...base, "prod/kustomization.yaml": `resources: [../base]\n${rest}` });
const patch = (containers) =>
  `apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  template:\n    spec:\n      containers:\n${containers.replace(/^/gm, "      ")}\n`;

describe("kustomize", () => {
  test("each overlay is built, and the base that they complete is not", async () => {
    const files = {
      "base/kustomization.yaml": "resources: [web.yaml]",
      "base/web.yaml": deployment("web", "args: []"),
      ...Object.fromEntries(
        ["dev", "prod"].flatMap((name) => [
          [`${name}/kustomization.yaml`, `resources: [../base]\nnamespace: ${name}\npatches: [{path: image.yaml}]`],
          [`${name}/image.yaml`, patch("- {name: web, image: nginx}")],
        ]),
      ),
      "loose.yaml": configMap("Loose"),
    };
    expect(await render(files)).toMatchObject({
      rendered: ["dev: dev/web", "prod: prod/web"],
      issues: ["loose.yaml:3 error metadata.name"],
    });
  });

  test("kubectl stands in for kustomize", async () => {
    const folder = folderWith({});
    symlinkSync(join(BIN, "kubectl"), join(folder, "kubectl"));
    vi.stubEnv("PATH", folder);
    expect((await render(overlay("namePrefix: a-"))).rendered).toEqual(["prod: a-web"]);
  });

  test.each([
    [
      "the base, though a patch moved the container and the name has a prefix",
      {
        ...overlay("namePrefix: a-\npatches: [{path: proxy.yaml}]"),
        "base/web.yaml": deployment("web", "image: nginx\n        workingDir: 1"),
        "prod/proxy.yaml": patch("- {name: proxy, image: envoy}"),
      },
      `base/web.yaml:13 error ${CONTAINER}[1].workingDir`,
    ],
    [
      "a patch file",
      {
        ...overlay("patches: [{path: port.yaml}]"),
        "prod/port.yaml": patch("- name: web\n  ports:\n  - containerPort: 80800"),
      },
      `prod/port.yaml:10 error ${CONTAINER}[0].ports[0].containerPort`,
    ],
    [
      "a JSON patch in the kustomization",
      overlay(
        "patches:\n- target: {kind: Deployment}\n  patch: |\n    - op: add\n      path: /spec/replicas\n      value: -1",
      ),
      "prod/kustomization.yaml:7 error spec.replicas",
    ],
    ["the kustomization's namespace", overlay("namespace: Prod"), "prod/kustomization.yaml:2 error metadata.namespace"],
  ])("an issue points at %s", async (_, files, issue) => {
    expect((await render(files)).issues).toEqual([issue]);
  });

  test("the origin that is asked for does not count among an object's annotations", async () => {
    const full = `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  annotations: {a: ${"x".repeat(256 * 1024 - 1)}}`;
    expect((await render({ "kustomization.yaml": "resources: [a.yaml]", "a.yaml": full })).issues).toEqual([]);
  });

  test("a root that kustomize refuses is an error, whose message quotes no Secret", async () => {
    const broken = "patches:\n- patch: |\n    kind: Secret\n    stringData: {password: hunter2";
    const { status, issues, messages } = await render(overlay(broken));
    expect({ status, issues }).toEqual({ status: 1, issues: ["prod/kustomization.yaml:3 error invalid"] });
    expect(messages).not.toContain("hunter2");
    expect((await render(overlay("namespce: prod"))).messages).toContain('did you mean "namespace"');
  });

  test("fields count in any case, and a folder may gather the configurations of built-in plugins", async () => {
    const files = {
      ...overlay("Transformers: [../edits]\nNAMEPREFIX: a-"),
      "edits/kustomization.yaml": "resources: [edit.yaml]",
      "edits/edit.yaml": "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: edit}\nPath: port.yaml",
      "prod/port.yaml": patch("- name: web\n  ports:\n  - containerPort: 80800"),
    };
    expect(await render(files)).toMatchObject({
      rendered: ["prod: a-web"],
      issues: [`prod/port.yaml:10 error ${CONTAINER}[0].ports[0].containerPort`],
    });
  });

  test("a base above its overlay is refused, as kustomize refuses it", async () => {
    const files = { ...base, "base/prod/kustomization.yaml": "resources: [..]" };
    expect((await render(files)).messages).toMatch(/cycle detected: candidate root 'base'/);
  });

  test("a plugin finds the repository's files where they are", async () => {
    const folder = folderWith({
      ...overlay(
        "generators:\n- |\n  apiVersion: example.com/v1\n  kind: Maker\n  metadata:\n    name: maker\n    annotations: {config.kubernetes.io/function: 'exec: {path: ../tools/make.sh}'}",
      ),
      "tools/make.sh": "#!/bin/sh\ncat >/dev/null\ncat made.txt",
      "prod/made.txt": configMap("made"),
    });
    chmodSync(join(folder, "tools/make.sh"), 0o755);
    expect((await runCliIn(folder, ["validate", "--render", "--render-plugins", "."])).stdout).toContain("2 valid");
  });

  test("a remote base is cloned if asked", async () => {
    const remote = folderWith(base);
    const identity = ["-c", "user.name=a", "-c", "user.email=a@example.com"];
    for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "a"]])
      execFileSync("git", args, { cwd: remote, stdio: "ignore" });
    const files = { "kustomization.yaml": `resources: ['file://${remote}//base']\nnamePrefix: a-` };
    expect((await render(files, "--render-fetch")).rendered).toEqual([".: a-web"]);
  });

  test("a plugin runs only if asked", async () => {
    const folder = folderWith({ "make.sh": `#!/bin/sh\ncat >/dev/null\necho '${configMap("made")}'` });
    chmodSync(join(folder, "make.sh"), 0o755);
    const files = {
      ...overlay("generators: [plugin.yaml]"),
      "prod/plugin.yaml": `apiVersion: example.com/v1\nkind: Maker\nmetadata:\n  name: maker\n  annotations:\n    config.kubernetes.io/function: |\n      exec: {path: ${folder}/make.sh}`,
    };
    expect((await render(files)).rendered).toEqual([]);
    expect((await render(files, "--render-plugins")).rendered).toEqual(["prod: made", "prod: web"]);
  });
});

describe("a generator's file that git ignores", () => {
  const uses = "image: nginx\n        env: [{name: A, valueFrom: {secretKeyRef: {name: keys, key: tls.key}}}]";
  const files = {
    ".gitignore": "*.env\n*.pem",
    "app/web.yaml": deployment("web", uses),
    "app/kustomization.yaml": `resources: [web.yaml]
generatorOptions: {disableNameSuffixHash: true}
configMapGenerator: [{name: settings, envs: [a.env, b.env], literals: [MODE=fast]}]
secretGenerator:
- {name: keys, type: kubernetes.io/tls, envs: [a.env]}
- {name: pull, type: kubernetes.io/dockerconfigjson, files: [.dockerconfigjson=auth.pem]}
replacements:
- source: {kind: ConfigMap, fieldPath: data.POLICY}
  targets: [{select: {kind: Deployment}, fieldPaths: [spec.strategy.type], options: {create: true}}]
- source: {kind: ConfigMap, fieldPath: data.MODE}
  targets: [{select: {kind: Deployment}, fieldPaths: [metadata.labels.mode], options: {create: true}}]`,
  };

  test("gives unknown keys and values, and the rest is checked", async () => {
    expect(await render(files, "--references")).toMatchObject({
      rendered: ["app: settings", "app: keys", "app: pull", "app: web"],
      issues: [],
    });
    const broken = { ...files, "app/web.yaml": deployment("Web", uses) };
    expect((await render(broken)).issues).toEqual(["app/web.yaml:4 error metadata.name"]);
  });

  test.each([
    [{ ".gitignore": "*.ENV" }, 1],
    [{ ".gitignore": "local/", "app/.gitignore": "!*.env" }, 0],
  ])("is told by %j as git would tell it, though it is absent", async (rules, status) => {
    const folder = folderWith({
      ...rules,
      "app/kustomization.yaml": "configMapGenerator: [{name: a, envs: [local/a.env]}]",
    });
    expect((await runCliIn(folder, ["validate", "--render", "."])).status).toBe(status);
  });

  test("is not read where it is, unless it was committed all the same", async () => {
    const folder = folderWith({ ...files, "app/b.env": "bad key=1" });
    execFileSync("git", ["init", "--quiet"], { cwd: folder });
    expect((await runCliIn(folder, ["validate", "--render", "."])).status).toBe(0);
    execFileSync("git", ["add", "--force", "app/b.env"], { cwd: folder });
    expect((await runCliIn(folder, ["validate", "--render", "."])).stdout).toContain("bad key");
  });
});

describe("Helm", () => {
  const chart = (name, rest = "") => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${rest}`;
  const web = {
    "web/Chart.yaml": chart("web"),
    "web/values.yaml": "port: 80800",
    "web/templates/web.yaml": deployment(
      "web",
      "image: nginx\n        ports:\n        - containerPort: {{ .Values.port }}",
    ),
  };

  test.each(["web/templates", "web/templates/web.yaml"])("naming %s builds its chart", async (path) => {
    const { status, stdout } = await runCliIn(folderWith(web), ["validate", "--render", path]);
    expect(stdout).toContain("containerPort: found 80800");
    expect(status).toBe(1);
  });

  test("a chart's .helmignore does not reach into a packed subchart", async () => {
    const folder = folderWith({
      "app/Chart.yaml": chart("app"),
      "app/.helmignore": "tests/",
      "sub/Chart.yaml": chart("sub"),
      "sub/templates/tests/a.yaml": configMap("Packed"),
    });
    execFileSync("helm", ["package", "sub", "--destination", "app/charts"], { cwd: folder });
    expect((await runCliIn(folder, ["validate", "--render", "app"])).stdout).toContain("error ConfigMap Packed");
  });

  test("a chart sees the release that is checked against, and the charts beside it", async () => {
    const files = {
      "app/Chart.yaml": chart("app", "dependencies: [{name: common, version: 1.0.0, repository: 'file://../common'}]"),
      "app/templates/a.yaml": configMap("'{{ include \"name\" . }}-{{ .Capabilities.KubeVersion.Minor }}'"),
      "common/Chart.yaml": chart("common", "type: library"),
      "common/templates/_name.tpl": '{{ define "name" }}shared{{ end }}',
    };
    expect((await render(files, "--kubernetes-version", "1.32")).rendered).toEqual(["app: shared-32"]);
  });

  test("what a chart renders may be another deployer's root", async () => {
    const files = { ...web, ...base, "web/templates/web.yaml": flux("apps", "path: ./{{ lower `BASE` }}") };
    expect((await render(files)).rendered).toContain("base (Flux Kustomization apps): web");
  });

  test("charts are downloaded only if asked, and never into the repository", async () => {
    const served = folderWith({
      "cache/Chart.yaml": chart("cache"),
      "cache/values.yaml": "{}",
      "cache/templates/a.yaml": configMap("cache"),
    });
    const requests = [];
    const server = createServer((request, response) => {
      requests.push(request.url);
      response.end(readFileSync(join(served, request.url)));
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => server.close());
    const url = `http://127.0.0.1:${server.address().port}`;
    execFileSync("helm", ["package", "cache"], { cwd: served });
    execFileSync("helm", ["repo", "index", "."], { cwd: served });
    const repository = folderWith({
      "app/Chart.yaml": chart("app", `dependencies: [{name: cache, version: 1.0.0, repository: '${url}'}]`),
      "inflated/kustomization.yaml": `helmCharts: [{name: cache, version: 1.0.0, repo: '${url}', releaseName: a}]`,
      "a.yaml": configMap("a"),
    });
    const before = readdirSync(repository, { recursive: true });
    const summary = async (...flags) => {
      vi.stubEnv("HELM_CACHE_HOME", join(served, "helm"));
      return JSON.parse((await runCli(["validate", "--render", "-o", "json", ...flags, repository])).stdout).summary;
    };
    expect(await summary()).toMatchObject({ valid: 1, unchecked: 2 });
    expect(requests).toEqual([]);
    expect(await summary("--render-fetch")).toMatchObject({ valid: 3, warnings: 0 });
    expect(readdirSync(repository, { recursive: true })).toEqual(before);
  });
});
