// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables.
// What the comparison with `flux build` cannot show: places, warnings, other releases of Flux, and other sources.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { loadYaml, toYaml } from "@kubekinds/yaml";
import { describe, expect, test } from "vitest";
import { repositoryWith } from "../../../../kubekinds/test/changes.js";
import { deployment, flux, render } from "../../../../kubekinds/test/render.js";
import { configMap, folderWith, runCli, runCliIn } from "../../../../kubekinds/test/run-cli.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

const apps = (spec = "") => flux("apps", `path: ./apps\ntargetNamespace: shop\n${spec}`);
const object = (apiVersion, kind, name, rest, namespace = "flux-system") =>
  toYaml({ apiVersion, kind, metadata: { name, namespace }, ...rest });
const source = (name, spec, kind = "GitRepository") => object("source.toolkit.fluxcd.io/v1", kind, name, { spec });
const instance = (version, gate) =>
  object("fluxcd.controlplane.io/v1", "FluxInstance", "flux", {
    spec: {
      distribution: { version },
      kustomize: { patches: [{ patch: `- {op: add, value: --feature-gates=${gate}}` }] },
    },
  });
const controller = (tag) => deployment("kustomize-controller", `image: registry.example/kustomize-controller:${tag}`);

async function printed(files, kind = "ConfigMap", ...flags) {
  const { stdout } = await runCli(["render", "--ignore-unknown-kinds", ...flags, "."], files);
  return loadYaml(stdout).find((each) => each.kind === kind && each.metadata.namespace === "shop");
}

test("an issue points at the Kustomization's own patch, label or namespace", async () => {
  const spec = `path: ./apps
targetNamespace: Shop
commonMetadata:
  labels:
    team: a b
patches:
- target: {kind: Deployment}
  patch: |
    - {op: add, path: /spec/minReadySeconds, value: -5}`;
  expect((await render({ "flux.yaml": flux("apps", spec), "apps/web.yaml": deployment("web") })).issues).toEqual([
    "flux.yaml:7 error metadata.namespace",
    "flux.yaml:10 error metadata.labels.team",
    "flux.yaml:14 error spec.minReadySeconds",
  ]);
});

test("commonMetadata leaves alone what the kustomization has put into a pod template", async () => {
  const { metadata, spec } = await printed(
    {
      "flux.yaml": apps("commonMetadata: {labels: {team: b}, annotations: {team: b}}"),
      "apps/kustomization.yaml": "resources: [web.yaml]\ncommonLabels: {team: a}\ncommonAnnotations: {team: a}",
      "apps/web.yaml": deployment("web"),
    },
    "Deployment",
  );
  expect(metadata).toMatchObject({ labels: { team: "b" }, annotations: { team: "b" } });
  expect(spec.template.metadata).toMatchObject({ labels: { team: "a" }, annotations: { team: "a" } });
});

describe("a variable that is set nowhere", () => {
  const GATE = "StrictPostBuildSubstitutions";
  test.each([
    ["no known release", "", "${DOMIAN}", "warning"],
    ["2.8", controller("v1.8.5"), "${DOMIAN}", "warning"],
    ["2.9", controller("v1.9.0"), "${DOMIAN^^}", "error"],
    ["an instance of 2.9", instance("2.9.x", "A=true"), "${DOMIAN}", "error"],
    ["2.9 without the gate", instance("2.9.x", `${GATE}=false`), "${DOMIAN}", "warning"],
    ["2.8 with the gate", instance("2.8.x", `A=true,${GATE}=true`), "${DOMIAN}", "error"],
    ["2.8 with the gate, in another form", instance("2.8.x", `${GATE}=true`), "${DOMIAN^^}", "warning"],
  ])("with %s", async (_, installed, variable, severity) => {
    const { issues, messages } = await render({
      "flux.yaml": `${apps("postBuild: {substitute: {DOMAIN: a}}")}---\n${installed}`,
      "apps/a.yaml": configMap("a", `data:\n  a: x${variable}`),
    });
    expect(issues).toEqual([expect.stringMatching(`^apps/a.yaml:5 ${severity}`)]);
    expect(messages).toContain('did you mean "DOMAIN"');
  });

  test("may be in a Secret that is not here, or be given by --set", async () => {
    const files = (postBuild) => ({
      "flux.yaml": `${apps(postBuild)}---\n${controller("v1.9.0")}`,
      "apps/a.yaml": configMap("'${A:=-}'"),
    });
    const absent = files("postBuild: {substituteFrom: [{kind: Secret, name: vars}]}");
    expect((await render(absent)).issues).toEqual([]);
    expect((await render(absent, "--references")).issues).toEqual(["flux.yaml:8 warning not-found"]);
    expect((await render(absent, "--set", "A=B")).issues).toEqual(["apps/a.yaml:3 error metadata.name"]);
    expect((await render(files("postBuild: {substituteStrategy: Always}"))).status).toBe(1);
  });
});

test("a Secret's variable goes over a ConfigMap's, is printed, and is in no report", async () => {
  const files = {
    "flux.yaml": apps("postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}, {kind: Secret, name: vars}]}"),
    "vars.yaml": object("v1", "ConfigMap", "vars", { data: { A: "Bad" } }),
    "secret.yaml": object("v1", "Secret", "vars", { stringData: { A: "hunter2!", B: "hunter2: a" } }),
    "apps/a.yaml": configMap("a", "data:\n  ${A}: a\n  b: ${A}"),
  };
  expect((await render(files)).issues).toEqual([]);
  expect((await printed(files)).data.b).toBe("hunter2!");
  const broken = await runCli(["validate", "--render", "--ignore-unknown-kinds", "."], {
    ...files,
    "apps/b.yaml": configMap("b", "data:\n  ${A}: ${B}"),
  });
  expect(broken.stdout).toContain("breaks the YAML");
  expect(broken.stdout).not.toContain("hunter2");
});

test.each([
  ["31337", true],
  ["true", true],
  ["{hunter2: a}", true],
  ["[hunter2]", true],
  ["hunter2", false],
])("that a Secret's variable %s is no text is %s, and no report shows it", async (A, fails) => {
  const { issues, messages } = await render({
    "flux.yaml": apps("postBuild: {substituteFrom: [{kind: Secret, name: vars}]}"),
    "secret.yaml": object("v1", "Secret", "vars", { stringData: { A, N: "2" } }),
    "apps/a.yaml": configMap("a", "data:\n  a: ${A}"),
    "apps/web.yaml": `${deployment("web")}  replicas: \${N}\n`,
  });
  expect(issues).toEqual(fails ? ["apps/a.yaml:5 error data.a"] : []);
  expect(messages).not.toMatch(/hunter2|true|\d{4}/);
});

test.each([
  ["in another namespace", { "vars.yaml": object("v1", "ConfigMap", "vars", {}, "other") }, "namespace other"],
  [
    "with a hash",
    { "vars/kustomization.yaml": "configMapGenerator: [{name: vars, literals: [A=a]}]" },
    "nameReference",
  ],
])("a ConfigMap %s is not the one that Flux reads", async (_, files, reason) => {
  const { issues, messages } = await render({
    ...files,
    "flux.yaml": apps("postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}"),
    "apps/a.yaml": configMap("'${A}'"),
  });
  expect([issues, messages]).toEqual([["flux.yaml:8 warning not-found"], expect.stringContaining(reason)]);
});

test.each([
  ["external-secrets.io/v1", "ExternalSecret", { spec: { target: { name: "vars" } } }],
  ["isindir.github.com/v1alpha3", "SopsSecret", { spec: { secretTemplates: [{ name: "a" }, { name: "vars" }] } }],
  ["v1", "Secret", { metadata: { name: "vars", namespace: "a", annotations: { "replicator.example/to": "*" } } }],
])("a Secret that comes of a %s %s is neither missed nor taken to be absent", async (apiVersion, kind, rest) => {
  const files = (optional) => ({
    "flux.yaml": apps(`postBuild: {substitute: {B: b}, substituteFrom: [{kind: Secret, name: vars, ${optional}}]}`),
    "maker.yaml": object(apiVersion, kind, "maker", rest),
    "apps/a.yaml": configMap("a", "data:\n  a: ${A:=b}"),
  });
  expect((await render(files(""), "--references")).issues).toEqual([]);
  expect((await printed(files("optional: true"))).data.a).toBe("${A:=b}");
});

test("buildMetadata notes where an object is from", async () => {
  const files = { "flux.yaml": apps("buildMetadata: [originAnnotations]"), "apps/a.yaml": configMap("a") };
  expect((await printed(files)).metadata.annotations).toEqual({ "config.kubernetes.io/origin": "path: a.yaml\n" });
});

test("a variable of the cluster under a Kustomization with no postBuild is a warning", async () => {
  const files = {
    "cluster.yaml": flux("cluster", "path: ./settings\npostBuild: {substituteFrom: [{kind: Secret, name: values}]}"),
    "settings/values.yaml": object("v1", "Secret", "values", { stringData: { NAME: "hunter2" } }),
    "apps.yaml": apps(),
  };
  const issuesWith = async (name) => (await render({ ...files, "apps/a.yaml": configMap(`"\${${name}}"`) })).issues;
  expect(await issuesWith("NAME")).toEqual(["apps.yaml:1 warning unchecked"]);
  expect(await issuesWith("OTHER")).toEqual(["apps/a.yaml:3 error metadata.name"]);
});

test("an unknown value in a child's patch stays unknown", async () => {
  const patches = "patches: [{target: {kind: Deployment}, patch: '- {op: add, path: /spec/replicas, value: ${N}}'}]";
  const files = {
    "flux.yaml": flux("top", "path: ./top\npostBuild: {substituteFrom: [{kind: Secret, name: vars}]}"),
    "top/apps.yaml": apps(patches),
    "apps/web.yaml": deployment("web"),
  };
  expect(await render(files)).toMatchObject({ issues: [], rendered: ["apps (Flux Kustomization apps): shop/web"] });
  expect(await printed(files, "Deployment")).toBeUndefined();
});

test.each([
  ["v1.9.3", "mirror.example/nginx"],
  ["v1.9.4", "mirror.example/nginx:2"],
])("kustomize-controller %s makes the image %s", async (tag, image) => {
  const files = {
    "flux.yaml": `${apps("images: [{name: nginx, newName: mirror.example/nginx}]")}---\n${controller(tag)}`,
    "apps/kustomization.yaml": "resources: [web.yaml]\nimages: [{name: nginx, newTag: '2'}]",
    "apps/web.yaml": deployment("web"),
  };
  expect((await printed(files, "Deployment")).spec.template.spec.containers[0].image).toBe(image);
});

test.each([
  ["v2.8.0", "", "mirror.example/nginx"],
  ["v2.9.3", "", "mirror.example/nginx:2"],
  ["v2.9.3", controller("v1.8.5"), "mirror.example/nginx"],
])("the locked release %s holds unless an object shows one, and is never strict", async (tag, installed, image) => {
  const locked = { repository: "https://git.example/flux", tag, commit: "a".repeat(40), files: [] };
  const spec = "images: [{name: nginx, newName: mirror.example/nginx}]\npostBuild: {substitute: {A: a}}";
  const files = {
    "kubekinds.lock": JSON.stringify({ format: 1, projects: { flux: [locked] } }),
    "flux.yaml": `${apps(spec)}---\n${installed}`,
    "apps/kustomization.yaml": "resources: [web.yaml]\nimages: [{name: nginx, newTag: '2'}]",
    "apps/web.yaml": deployment("web${B}"),
  };
  expect((await printed(files, "Deployment")).spec.template.spec.containers[0].image).toBe(image);
  expect((await render(files)).issues).toEqual(["apps/web.yaml:4 warning not-found"]);
});

describe("what stops a Kustomization is reported at its line", () => {
  const listed = { "apps/kustomization.yaml": "resources:\n- a.yaml" };
  test.each([
    ["a stray file", apps(), { "apps/more/values.yaml": "replicas: 1" }, "apps/more/values.yaml:1"],
    [
      "a tool's settings, once there is a rule",
      apps(),
      { "apps/.sops.yaml": "a: b", "docs/.sourceignore": "*.md" },
      "apps/.sops.yaml:1",
    ],
    ["an ignored resource", apps(), { ...listed, ".sourceignore": "a.yaml" }, "apps/kustomization.yaml:2"],
    ["a path that the source ignores", `${apps()}---\n${source("flux-system", { ignore: "/*" })}`, {}, "flux.yaml:6"],
    ["a long name", apps().replace("apps", "a".repeat(64)), {}, "flux.yaml:3"],
    ["a variable's name", apps("postBuild:\n  substitute:\n    a-b: c"), {}, "flux.yaml:10"],
    ["a number for a variable", apps("postBuild:\n  substitute: {A: 1}"), {}, "flux.yaml:9"],
    ["a field of the wrong type", apps("patches: [a]"), {}, "flux.yaml:8"],
    ["a remote component", apps("components: [https://git.example/a]"), {}, "flux.yaml:8"],
  ])("%s", async (_, declared, files, place) => {
    const { issues } = await render({ "flux.yaml": declared, "apps/a.yaml": configMap("a"), ...files });
    expect(issues).toEqual([`${place} error invalid`]);
  });

  test("a link, which no artifact has", async () => {
    const folder = folderWith({ "flux.yaml": apps(), ...listed, "a.yaml": configMap("a") });
    symlinkSync("../a.yaml", join(folder, "apps/a.yaml"));
    expect((await runCliIn(folder, ["validate", "--render", "--ignore-unknown-kinds", "."])).stdout).toContain(
      "is a link",
    );
  });

  test("a manifest that does not parse, though it is not among the inputs", async () => {
    const files = { "flux.yaml": apps(), "apps/b.yaml": `${configMap("b")}\ndata: [` };
    const { status, stdout } = await runCli(["validate", "--render", "--ignore-unknown-kinds", "flux.yaml"], files);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/was not built.*b\.yaml/s)]);
  });
});

test.each([
  ["", 1],
  ["kind: Kustomization", 1],
  ["resources: []", 0],
])("Flux builds the kustomization %j, for which kustomize alone gives the status %i", async (text, status) => {
  const files = { "apps/kustomization.yaml": text };
  expect((await render({ ...files, "flux.yaml": flux("apps", "path: ./apps") })).issues).toEqual([]);
  for (const command of [["validate", "--render"], ["render"]])
    expect((await runCli([...command, "."], files)).status).toBe(status);
});

describe("what git ignores", () => {
  async function renderedWith(local) {
    const { root, write } = repositoryWith({ "flux.yaml": apps(), "apps/kept.yaml": configMap("kept") });
    for (const [path, text] of Object.entries(local)) write(path, text);
    return runCliIn(root, ["render", "--ignore-unknown-kinds", "."]);
  }

  test("is not found in a folder, unless git tracks it", async () => {
    const { status, stdout } = await renderedWith({
      "apps/.gitignore": "*.yaml",
      "apps/kustomization.yaml": "resources: [local.yaml]",
      "apps/local.yaml": configMap("local"),
      "apps/values.yaml": "a: b",
    });
    expect([
      status,
      loadYaml(stdout)
        .map(({ metadata }) => metadata.name)
        .sort(),
    ]).toEqual([0, ["apps", "kept"]]);
  });

  test("is checked if it is named", async () => {
    const files = { ".gitignore": "b.yaml", "apps/a.yaml": configMap("a"), "apps/b.yaml": configMap("B") };
    const { root } = repositoryWith({ ...files, "flux.yaml": apps() });
    const args = ["validate", "--render", "--ignore-unknown-kinds", "flux.yaml", "apps/b.yaml"];
    const { status, stdout } = await runCliIn(root, args);
    expect([status, stdout]).toEqual([1, expect.stringContaining("metadata.name")]);
  });

  test("cannot be a resource", async () => {
    const { status, stderr } = await renderedWith({
      ".gitignore": "local.yaml",
      "apps/kustomization.yaml": "resources: [local.yaml]",
      "apps/local.yaml": configMap("local"),
    });
    expect([status, stderr]).toEqual([1, expect.stringContaining("local.yaml is ignored by git")]);
  });
});

describe("sources", () => {
  const from = (kind, name, path) =>
    apps().replace("GitRepository, name: flux-system", `${kind}, name: ${name}`).replace("./apps", path);

  test("a path in a generated artifact leads to the folder that was copied", async () => {
    const spec = {
      sources: [{ alias: "repo", kind: "GitRepository", name: "flux-system" }],
      artifacts: [{ name: "apps", copy: [{ from: "@repo/apps/live/**", to: "@artifact/" }] }],
    };
    const generator = object("source.extensions.fluxcd.io/v1beta1", "ArtifactGenerator", "all", { spec });
    const files = {
      "flux.yaml": `${generator}---\n${from("ExternalArtifact", "apps", "./web")}`,
      "apps/live/web/a.yaml": configMap("a"),
    };
    expect((await render(files)).rendered).toEqual(["apps/live/web (Flux Kustomization apps): shop/a"]);
  });

  test("an OCI artifact may be a folder of the repository", async () => {
    const files = {
      "live/cluster/flux.yaml": `${source("live", { url: "oci://registry.example/live" }, "OCIRepository")}---\n${from("OCIRepository", "live", "./web")}`,
      "live/web/a.yaml": configMap("a"),
    };
    expect((await render(files)).rendered).toEqual(["live/web (Flux Kustomization apps): shop/a"]);
  });

  test.each([
    ["https://git.example/team/fleet.git", []],
    ["https://git.example/team/cluster", ["cluster/app.yaml:1 error unchecked"]],
  ])("a path that exists here is built only if %s is what Flux was bootstrapped from", async (url, issues) => {
    const files = {
      "cluster/sources.yaml": `${source("flux-system", { url: "ssh://git@git.example/team/fleet" })}---\n${source("app", { url })}`,
      "cluster/app.yaml": from("GitRepository", "app", "./config/default"),
      "config/default/web.yaml": deployment("web"),
    };
    expect((await render(files)).issues).toEqual(issues);
  });

  test.each([
    ["./live/web", { branch: "team" }, undefined],
    ["./web", { branch: "main" }, "live/flux.yaml:6:"],
    ["./web", { branch: "team" }, "downloads the tree https://git.example/team/fleet@team"],
  ])("in this repository, the path %s at %j starts at the top", async (path, ref, fault) => {
    const url = "https://git.example/team/fleet";
    const folder = folderWith({
      "live/flux.yaml": `${from("GitRepository", "app", path)}---\n${source("app", { url, ref })}`,
      "live/web/a.yaml": configMap("a"),
    });
    for (const args of [["init"], ["remote", "add", "origin", url]])
      execFileSync("git", args, { cwd: folder, stdio: "ignore" });
    const { status, stdout } = await runCliIn(folder, ["validate", "--render", "--ignore-unknown-kinds", "."]);
    expect([status, stdout]).toEqual([fault ? 1 : 0, expect.stringContaining(fault ?? "")]);
  });

  describe("this repository at a tag or a commit", () => {
    const url = "https://git.example/team/fleet";

    /** The ConfigMap is `old` at v1.0.0, and `new` at v2.0.0, which is checked out. */
    async function renderedAt(refOf, name = "app") {
      const { root, git, write } = repositoryWith({ "web/a.yaml": configMap("old") });
      git("remote", "add", "origin", url);
      git("tag", "v1.0.0");
      const ref = refOf(git("rev-parse", "HEAD").trim());
      write("web/a.yaml", configMap("new"));
      write("flux.yaml", `${from("GitRepository", name, "./web")}---\n${source(name, { url, ref })}`);
      git("commit", "-qam", "second", "--no-gpg-sign");
      git("tag", "v2.0.0");
      const { stdout, stderr } = await runCliIn(root, ["render", "--ignore-unknown-kinds", "."]);
      const maps = loadYaml(stdout).filter(({ kind }) => kind === "ConfigMap");
      return [maps.map(({ metadata }) => `${metadata.namespace ?? ""}/${metadata.name}`), /work tree was/.test(stderr)];
    }

    test.each([
      ["a tag", () => ({ branch: "main", tag: "v1.0.0" })],
      ["a tag's whole name", () => ({ name: "refs/tags/v1.0.0" })],
      ["a commit", (commit) => ({ tag: "v2.0.0", commit })],
    ])("%s is read from git", async (_, refOf) => {
      expect(await renderedAt(refOf)).toEqual([["shop/old"], false]);
    });

    const named = (name) => configMap(`'${name}'`);
    const child = (variable) =>
      `${from("GitRepository", "app", "./web").replace("name: apps", "name: web")}  postBuild: {substitute: {${variable}: a}}\n`;

    /** The tag is the commit that is checked out, and `edits` are not committed. */
    async function afterEdits(edits, ...command) {
      const { root, git, write } = repositoryWith({ "apps/web.yaml": child("A"), "web/a.yaml": named("old-${A}") });
      git("remote", "add", "origin", url);
      git("tag", "v0.1.0");
      git("tag", "v1.0.0");
      write(
        "flux.yaml",
        `${from("GitRepository", "app", "./apps").replace("  targetNamespace: shop\n", "")}---\n${source("app", { url, ref: { tag: "v1.0.0" } })}`,
      );
      for (const [file, text] of Object.entries(edits)) write(file, text);
      return runCliIn(root, [...command, "--ignore-unknown-kinds", "."]);
    }

    test("the work tree is built with its own settings, and is not printed", async () => {
      const { status, stdout } = await afterEdits(
        { "apps/web.yaml": child("B"), "web/a.yaml": named("new-${B}") },
        "render",
      );
      const maps = loadYaml(stdout).filter(({ kind }) => kind === "ConfigMap");
      expect([status, maps.map(({ metadata }) => metadata.name)]).toEqual([0, ["old-a"]]);
    });

    test("an object of the work tree that names another tag is built at that too", async () => {
      const other = `${child("A").replace("name: app}", "name: other}")}---\n${source("other", { url, ref: { tag: "v0.1.0" } })}`;
      const edits = { "apps/web.yaml": other.replace("./web", "./new"), "new/a.yaml": configMap("a") };
      const { status, stdout } = await afterEdits(edits, "validate", "--render");
      expect([status, stdout]).toEqual([1, expect.stringContaining("web at v0.1.0 was not built: its path ./new")]);
    });

    test("a fault in the work tree is found", async () => {
      const { status, stdout } = await afterEdits({ "web/a.yaml": named("New-${A}") }, "validate", "--render");
      expect([status, stdout]).toEqual([1, expect.stringMatching(/web\/a\.yaml.*New-a/s)]);
    });

    test.each([
      [{ tag: "v2.0.0" }, "app", false],
      [{ tag: "v1.0.0" }, "flux-system", false],
      [{ branch: "v1.0.0" }, "app", false],
      [{ tag: "stable" }, "app", true],
      [{ commit: "a".repeat(40) }, "app", true],
      [{ semver: "1.x" }, "app", true],
    ])("the work tree stands for %j of %s, with a warning: %s", async (ref, name, warns) => {
      expect(await renderedAt(() => ref, name)).toEqual([["shop/new"], warns]);
    });
  });

  test("another repository is downloaded if asked, and cannot name this one's files", async () => {
    const remote = folderWith({
      "web/a.yaml": configMap("a"),
      "out/kustomization.yaml": `resources: [${import.meta.filename}]`,
    });
    const identity = ["-c", "user.name=a", "-c", "user.email=a@example.test"];
    for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "a"], ["tag", "v1"]])
      execFileSync("git", args, { cwd: remote, stdio: "ignore" });
    const files = (path) => ({
      "flux.yaml": `${from("GitRepository", "app", path)}---\n${source("app", { url: `file://${remote}`, ref: { branch: "gone", tag: "v1" } })}`,
    });
    expect((await render(files("./web"))).issues).toEqual(["flux.yaml:1 error unchecked"]);
    expect((await render(files("./web"), "--render-fetch")).rendered).toEqual(["Flux Kustomization apps: shop/a"]);
    expect((await render(files("./wbe"), "--render-fetch")).issues).toEqual(["flux.yaml:6 error invalid"]);
    expect((await render(files("./out"), "--render-fetch")).messages).toContain("outside");
  });
});
