import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { toYaml } from "@kubekinds/yaml";
import { describe, expect, test } from "vitest";
import { application, placeOf, REPO_URL } from "../../../../kubekinds/test/argocd.js";
import { repositoryWith } from "../../../../kubekinds/test/changes.js";
import { deployment, render } from "../../../../kubekinds/test/render.js";
import { configMap, folderWith, runCli, runCliIn } from "../../../../kubekinds/test/run-cli.js";

const FLAGS = ["--render", "--ignore-unknown-kinds"];
const shop = (source, files = {}) => ({
  "app.yaml": application("shop", source),
  "shop/a.yaml": configMap("a"),
  ...files,
});
const namesIn = ({ rendered }) => rendered.map((line) => line.replace(/.*[ /]/, ""));

async function issuesIn(root, ...paths) {
  const { stdout } = await runCliIn(root, ["validate", ...FLAGS, "-o", "json", ...paths]);
  return JSON.parse(stdout).resources.flatMap(({ file, issues }) =>
    issues.map((issue) => `${issue.file ?? file} ${issue.severity} ${issue.code}`),
  );
}

describe("a directory", () => {
  const files = {
    "shop/b.json": '{\n\t"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b"}\n}',
    "shop/list.yml": "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}\n",
    "shop/skipped.yaml": `# +argocd:skip-file-rendering\n${configMap("skipped")}`,
    "shop/sub/d.yaml": `\uFEFF---\n${configMap("d")}---\n`.replaceAll("\n", "\r\n"),
    "shop/values.yaml": "replicas: 2\n",
  };

  test.each([
    [{}, "abc"],
    [{ recurse: true }, "abcd"],
    [{ recurse: true, include: "*.yaml" }, "ad"],
    [{ recurse: true, exclude: "{sub/*,*.json}" }, "ac"],
  ])("with %j", async (directory, names) => {
    const result = await render(shop({ path: "shop", directory }, files));
    expect([result.issues, namesIn(result)]).toEqual([[], [...names]]);
  });

  test("an issue is at its line, in a List too", async () => {
    const list = `${files["shop/list.yml"]}- apiVersion: v1\n  kind: ConfigMap\n  metadata: {name: No}\n`;
    const { issues } = await render(shop({ path: "shop" }, { "shop/list.yml": list, "shop/z.yaml": configMap("Z") }));
    expect(issues).toEqual(["shop/list.yml:7 error metadata.name", "shop/z.yaml:3 error metadata.name"]);
  });

  test.each([
    ["package.json", '{"name": "tools"}', 1, /has no kind/],
    ["b.json", configMap("b"), 1, /one JSON object/],
    ["b.yaml", `${configMap("b")}---\nowner: shop\n`, 5, /has no kind/],
    ["b.yaml", "apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: {name: b}\n", 4, /has no kind/],
    ["b.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: b\n  annotations:\n    a:\n", 6, /no value/],
    ["sub/kustomization.yaml", "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n", 1, /would send/],
  ])("%s with %j is refused", async (name, text, line, message) => {
    const result = await render(shop({ path: "shop", directory: { recurse: true } }, { [`shop/${name}`]: text }));
    expect(result.issues).toContain(`shop/${name}:${line} error invalid`);
    expect(result.messages).toMatch(message);
  });

  test("a comment in a file ignores its issue", async () => {
    const files = { "shop/a.yaml": configMap("a", "future: true # kubekinds-ignore unknown-field\n") };
    expect(await render(shop({ path: "shop" }, files))).toMatchObject({ status: 0, rendered: ["Application shop: a"] });
  });

  test("JSON that YAML cannot hold is unchecked", async () => {
    const text = JSON.stringify({
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: "b" },
      data: { a: "\ud800" },
    });
    expect((await render(shop({ path: "shop" }, { "shop/b.json": text }))).messages).toMatch(/YAML cannot hold/);
  });

  test("what git ignores is not read, unless it was committed", async () => {
    const { root, write } = repositoryWith(shop({ path: "shop" }, { "shop/kept.yaml": configMap("kept") }));
    write(".gitignore", "kept.yaml\n*.json\n");
    write("shop/local.json", "{}");
    const { status, stdout } = await runCliIn(root, ["render", "--ignore-unknown-kinds", "app.yaml"]);
    expect([status, stdout]).toEqual([0, expect.stringContaining("name: kept")]);
  });

  test.each([
    ["shop/", {}, "its path shop is ignored by git"],
    ["shop/*", {}, "its path shop is ignored by git"],
    ["Chart.yaml", { helm: { releaseName: "a" } }, "Chart.yaml is ignored by git"],
  ])("a source that %s keeps out of git is missing", async (rule, fields, words) => {
    const { root } = repositoryWith(shop({ path: "shop", ...fields }, { ".gitignore": rule, "shop/Chart.yaml": "" }));
    const { status, stdout } = await runCliIn(root, ["validate", ...FLAGS, "app.yaml"]);
    expect([status, stdout]).toEqual([1, expect.stringContaining(words)]);
  });

  test.each([
    [{ ".gitignore": "LOCAL/\nB.yaml" }, 1],
    [{ ".gitignore": "local/", "shop/.gitignore": "!*.yaml" }, 0],
    [{ ".git/info/exclude": "b.yaml" }, 0],
  ])("the rules %j are read as git reads them", async (rules, status) => {
    const { root, git, write } = repositoryWith(shop({ path: "shop", directory: { recurse: true } }));
    for (const [path, text] of Object.entries({ ...rules, "shop/local/b.yaml": configMap("B") })) write(path, text);
    git("config", "core.ignoreCase", "false");
    expect((await runCliIn(root, ["validate", ...FLAGS, "."])).status).toBe(status);
  });

  test("a file that git ignores is checked if it is named", async () => {
    const { root } = repositoryWith(shop({ path: "shop" }, { ".gitignore": "b.yaml", "shop/b.yaml": configMap("B") }));
    const { status, stdout } = await runCliIn(root, ["validate", ...FLAGS, "app.yaml", "shop/b.yaml"]);
    expect([status, stdout]).toEqual([1, expect.stringContaining("metadata.name")]);
  });

  test.each(["shop/link.yaml", "shop/.argocd-source.yaml", "out"])("%s cannot lead outside", async (link) => {
    const outside = folderWith({ "a.yaml": configMap("outside") });
    const root = folderWith(shop({ path: link === "out" ? link : "shop" }));
    symlinkSync(link === "out" ? outside : join(outside, "a.yaml"), join(root, link));
    const { status, stdout } = await runCliIn(root, ["render", "--ignore-unknown-kinds", "app.yaml"]);
    expect([status, stdout.includes("outside")]).toEqual([1, false]);
  });
});

describe("an Application", () => {
  test.each([
    [{ path: "/shop" }, "path:"],
    [{ path: 1 }, "path:"],
    [{ path: "shop", helm: { parameters: [{ name: "a", value: 1 }] } }, "value:"],
    [{ path: "shop", helm: { valueFiles: "a.yaml" } }, "valueFiles:"],
    [{ path: "shop", directory: { recurse: "yes" } }, "recurse:"],
    [{ path: "shop", kustomize: { namePrefix: "a" } }, "kustomize:"],
    [{ path: "shop", directory: { recurse: true }, plugin: {} }, "plugin:"],
    [{ chart: "web" }, "chart:"],
    [{}, "source:"],
    [[{ path: "shop" }, { ref: "a.b" }], "ref:"],
  ])("with the source %j is invalid", async (source, words) => {
    const files = shop(source);
    expect((await render(files)).issues).toEqual([`${placeOf(files, "app.yaml", words)} error invalid`]);
  });

  test.each([{}, null, { name: "a", server: "b" }])("with the destination %j is invalid", async (destination) => {
    const { messages } = await render({ ...shop({}), "app.yaml": application("a", { path: "shop" }, { destination }) });
    expect(messages).toMatch(/needs a server or a name/);
  });

  test.each([
    [{ path: "shop", plugin: { name: "a" } }, /does not run Argo CD's plugins/],
    [{ path: "net" }, /does not run jsonnet/],
    [{ repoURL: "https://charts.example.com", chart: "web", targetRevision: "1.0.0" }, /downloads/],
  ])("%j is unchecked, and hides no other source", async (source, message) => {
    const result = await render(shop([source, { path: "shop" }], { "net/a.jsonnet": "{}" }));
    expect(result).toMatchObject({ issues: ["app.yaml:1 error unchecked"], messages: expect.stringMatching(message) });
    expect(namesIn(result)).toEqual(["a"]);
  });

  test("of a repeated object, only the last is checked", async () => {
    const files = { "shop/a.yaml": configMap("a", "data: {a: 1}\n"), "later/a.yaml": configMap("a") };
    const result = await render(shop([{ path: "shop" }, { path: "later" }], files));
    expect([result.issues, namesIn(result)]).toEqual([["shop/a.yaml:1 warning duplicate"], ["a"]]);
  });

  test("that deploys itself and others is built once", async () => {
    const result = await render({
      "apps/root.yaml": application("root", { path: "apps" }),
      "apps/shop.yaml": application("shop", { path: "shop" }),
      "shop/a.yaml": configMap("A"),
    });
    expect(result.issues).toEqual(["shop/a.yaml:3 error metadata.name"]);
  });

  test("takes overrides for its own name, and a hydrator's dry source", async () => {
    const sourceHydrator = { drySource: { repoURL: REPO_URL, path: "shop" }, syncSource: { path: "out" } };
    const result = await render({
      "app.yaml": application("shop", [], { sourceHydrator }),
      "shop/.argocd-source.yaml": "directory: {Recurse: true}\npath: other\n",
      "shop/.argocd-source-shop.yaml": "directory: {exclude: a.yaml}\n",
      "shop/.argocd-source-other.yaml": "directory: {exclude: sub/*}\n",
      "shop/a.yaml": configMap("a"),
      "shop/sub/b.yaml": configMap("b"),
    });
    expect(namesIn(result)).toEqual(["b"]);
  });

  test.each([
    [{ values: "password: hunter2", valueFiles: ["absent.yaml"] }],
    [{ parameters: [{ name: "password", value: 20242024 }] }],
    [{ valuesObject: { password: "hunter2" }, version: "v2" }],
  ])("shows none of a chart's values around the fault in %j", async (helm) => {
    const files = shop({ path: "shop", helm }, { "shop/Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n" });
    const overridden = { ...files, ...shop({ path: "shop" }), "shop/.argocd-source.yaml": toYaml({ helm }) };
    for (const each of [files, overridden]) {
      const { stdout } = await runCli(["validate", ...FLAGS, "app.yaml"], each);
      expect(stdout).toMatch(/was not built.*\^/s);
      expect(stdout).not.toMatch(/hunter2|20242024/);
    }
  });

  test("shows no value of a Secret", async () => {
    const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata: {key: hunter2!}\n";
    const { stdout } = await runCli(["validate", ...FLAGS, "."], shop({ path: "shop" }, { "shop/s.yaml": secret }));
    expect([stdout.includes("shop/s.yaml:4"), stdout.includes("hunter2")]).toEqual([true, false]);
  });
});

describe("a source", () => {
  const FORK = "git@git.example.com:someone/deploy.git";
  test.each([
    [REPO_URL, { path: "shop" }, undefined],
    [REPO_URL, { path: "shops" }, "invalid"],
    [REPO_URL, { path: "shops", targetRevision: "v1" }, "unchecked"],
    [FORK, { path: "shop" }, undefined],
    [FORK, { path: "shops" }, "unchecked"],
    [FORK, [{ path: "shop" }, { path: "shops" }], "invalid"],
    ["https://git.example.com/team/other", { path: "shop" }, "unchecked"],
  ])("in a clone of %s, %j is %s", async (remote, source, code) => {
    const { root, git } = repositoryWith(shop(source));
    git("remote", "add", "origin", remote);
    const { stdout } = await runCliIn(root, ["validate", ...FLAGS, "-o", "json", "."]);
    const codes = JSON.parse(stdout).resources.flatMap(({ issues }) => issues.map((issue) => issue.code));
    expect(codes).toEqual(code ? [code] : []);
  });

  const OTHER = "https://git.example.com/other/deploy";
  test.each([
    ["a namesake, where the repository names itself", REPO_URL, { repoURL: OTHER, path: "more" }],
    ["the top of another repository, with no remote", undefined, { repoURL: `${OTHER}-more`, path: "." }],
  ])("is not %s", async (_, remote, source) => {
    const files = { "b.yaml": application("b", source), "more/a.yaml": configMap("more") };
    const { root, git } = repositoryWith(shop({ path: "shop" }, files));
    if (remote) git("remote", "add", "origin", remote);
    expect(await issuesIn(root, "app.yaml", "b.yaml")).toEqual(["b.yaml error unchecked"]);
  });

  test.each([
    ["../shop/a.yaml", "false", []],
    ["../../result", "false", ["app.yaml error invalid"]],
    ["/result", "false", ["app.yaml error invalid"]],
    ["/result", "true", []],
  ])("with a link elsewhere to %s, and reposerver.allow.oob.symlinks %s", async (target, allowed, issues) => {
    const flags = configMap("argocd-cmd-params-cm", `data: {reposerver.allow.oob.symlinks: "${allowed}"}\n`);
    const { root, git } = repositoryWith(shop({ path: "shop" }, { "other/flags.yaml": flags }));
    symlinkSync(target, join(root, "other/link"));
    git("add", ".");
    expect(await issuesIn(root, "app.yaml", "other/flags.yaml")).toEqual(issues);
  });

  describe("at a tag or a commit", () => {
    /** The file is faulty at v1.0.0, and has been mended since. */
    function released() {
      const repository = repositoryWith({ "shop/a.yaml": configMap("Old"), "gone/b.yaml": configMap("b") });
      const { git, write } = repository;
      git("remote", "add", "origin", REPO_URL);
      git("tag", "v1.0.0");
      write("shop/a.yaml", configMap("a"));
      git("rm", "-rq", "gone");
      git("commit", "-qam", "second", "--no-gpg-sign");
      return repository;
    }

    test("is read from git, and its faults are reported at the Application", async () => {
      const { root, git, write } = released();
      for (const targetRevision of ["v1.0.0", "refs/tags/v1.0.0", git("rev-parse", "--short", "HEAD~").trim()]) {
        write(
          "app.yaml",
          application("shop", [
            { path: "shop", targetRevision },
            { path: "gone", targetRevision },
          ]),
        );
        expect(await issuesIn(root, ".")).toEqual(["app.yaml error invalid"]);
        expect((await runCliIn(root, ["validate", ...FLAGS, "."])).stdout).toContain("ConfigMap Old");
      }
    });

    test("is all that is printed, and the work tree is checked beside it", async () => {
      const { root, git, write } = released();
      git("tag", "v1.1.0");
      write("app.yaml", application("shop", { path: "shop", targetRevision: "v1.1.0" }));
      write("shop/a.yaml", configMap("next"));
      const { status, stdout } = await runCliIn(root, ["render", "--ignore-unknown-kinds", "."]);
      expect([status, stdout.match(/name: (?:a|next)$/gm)]).toEqual([0, ["name: a"]]);
      write("shop/a.yaml", configMap("Next"));
      expect(await issuesIn(root, "app.yaml")).toEqual(["shop/a.yaml error invalid"]);
    });

    test.each(["v2.0.0", "1.*"])("is the work tree, with a warning, for %s", async (targetRevision) => {
      const { root, write } = released();
      write("app.yaml", application("shop", { path: "shop", targetRevision }));
      expect(await issuesIn(root, ".")).toEqual(["app.yaml warning unchecked"]);
    });

    test("gives a set the folders that it had", async () => {
      const { root, write } = released();
      const source = { repoURL: REPO_URL, path: "{{path}}", targetRevision: "v1.0.0" };
      const spec = {
        generators: [{ git: { repoURL: REPO_URL, revision: "v1.0.0", directories: [{ path: "g*" }] } }],
        template: {
          metadata: { name: "{{path}}" },
          spec: { project: "default", source, destination: { name: "in-cluster", namespace: "shop" } },
        },
      };
      const type = { apiVersion: "argoproj.io/v1alpha1", kind: "ApplicationSet" };
      write("set.json", JSON.stringify({ ...type, metadata: { name: "all" }, spec }));
      const { status, stdout } = await runCliIn(root, ["render", "--ignore-unknown-kinds", "set.json"]);
      expect([status, stdout]).toEqual([0, expect.stringContaining("kind: ConfigMap")]);
    });

    test.each([
      ["a chart and its values", "v1.0.0", ["HEAD"]],
      ["two refs", "main", ["main", "HEAD"]],
    ])("cannot differ for %s in one repository", async (_, targetRevision, revisions) => {
      const { root, git, write } = released();
      write("chart/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\n");
      git("add", ".");
      git("commit", "-qm", "chart", "--no-gpg-sign");
      git("tag", "-f", "v1.0.0");
      // Beside a tag, the work tree's chart would be rendered too, and that needs helm.
      if (targetRevision === "v1.0.0") git("rm", "-rq", "chart");
      git("commit", "-qm", "later", "--allow-empty", "--no-gpg-sign");
      const refs = revisions.map((each, index) => ({ ref: `r${index}`, targetRevision: each }));
      const helm = { valueFiles: refs.map(({ ref }) => `$${ref}/shop/a.yaml`) };
      write("app.yaml", application("shop", [{ path: "chart", targetRevision, helm }, ...refs]));
      const { stdout } = await runCliIn(root, ["validate", ...FLAGS, "app.yaml"]);
      expect(stdout).toMatch(/was not built.*are one repository/);
    });
  });

  test("is this repository at --base too", async () => {
    const { git, write, check } = repositoryWith(shop({ path: "shop" }, { "shop/web.yaml": deployment("web") }));
    git("remote", "add", "origin", REPO_URL);
    write("shop/web.yaml", deployment("web").replaceAll("app: web", "app: other"));
    expect(await check("app.yaml", ...FLAGS)).toEqual(["spec.selector"]);
  });
});
