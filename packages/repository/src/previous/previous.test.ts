import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fieldsOf, repositoryWith } from "../../../kubekinds/test/changes.js";
import { runCli, validateJson } from "../../../kubekinds/test/run-cli.js";

const binding = (role, metadata = "", apiVersion = "v1") =>
  `apiVersion: rbac.authorization.k8s.io/${apiVersion}\nkind: RoleBinding\nmetadata: {name: read${metadata}}\n` +
  `roleRef: {kind: Role, name: ${role}}\n`;
const deployment = (strategy) =>
  "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  selector: {matchLabels: {app: web}}\n" +
  `  strategy: ${strategy}\n  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}\n`;
const LIVE = ", uid: a1, resourceVersion: '7'";

describe("--previous", () => {
  test.each([
    ["the same object", binding("a"), binding("b"), true],
    ["an older API version", binding("a", "", "v1beta1"), binding("b"), true],
    [
      "an item of a List",
      `{apiVersion: v1, kind: List, items: [{${binding("a").trim().split("\n").join(", ")}}]}`,
      binding("b"),
      true,
    ],
    ["a file with a BOM and CRLF", `\uFEFF---\n${binding("a")}---\n`.replaceAll("\n", "\r\n"), binding("b"), true],
    ["the default namespace, written out", binding("a", ", namespace: default"), binding("b"), true],
    ["a live object in the only namespace listed", binding("a", `, namespace: shop${LIVE}`), binding("b"), true],
    ["another namespace", binding("a", ", namespace: shop"), binding("b", ", namespace: till"), false],
    ["a manifest for some namespace", binding("a", ", namespace: shop"), binding("b"), false],
    ["another name", binding("a", "er"), binding("b"), false],
    ["another group", binding("a").replace("rbac.", "other."), binding("b"), false],
    ["a Helm hook", binding("a"), binding("b", ", annotations: {helm.sh/hook: pre-upgrade}"), false],
    [
      "an object that Flux replaces",
      binding("a"),
      binding("b", ", labels: {kustomize.toolkit.fluxcd.io/force: enabled}"),
      false,
    ],
    ["an empty List", "{apiVersion: v1, kind: List, items: []}", binding("b"), false],
  ])("with %s", async (_, before, after, isPaired) => {
    const files = { "before.yaml": before, "after.yaml": after };
    expect(await fieldsOf(["--previous", "before.yaml", "after.yaml"], files)).toEqual(isPaired ? ["roleRef"] : []);
  });

  test("of one object for each cluster, the one at the same place is taken", async () => {
    const files = {
      "old/dev/app.yaml": binding("dev"),
      "old/prod/app.yaml": binding("prod"),
      "new/dev/app.yaml": binding("dev"),
      "new/prod/app.yaml": binding("changed"),
      "new/stage/app.yaml": binding("stage"),
    };
    const { resources } = await validateJson(["--previous", "old", "new"], files);
    expect(resources.filter(({ status }) => status === "invalid").map(({ file }) => file)).toEqual([
      "new/prod/app.yaml",
    ]);
  });

  test.each([
    [[], ["spec.strategy.rollingUpdate"]],
    [["--apply", "client"], []],
    [["--apply", "replace"], []],
  ])("a change to Recreate with %j", async (flags, fields) => {
    const files = { "before.yaml": deployment("{}"), "after.yaml": deployment("{type: Recreate}") };
    expect(await fieldsOf([...flags, "--previous", "before.yaml", "after.yaml"], files)).toEqual(fields);
  });

  test.each(["pretty", "json", "junit", "sarif", "github"])(
    "no value of a Secret is in the %s report",
    async (output) => {
      const secret = (value) =>
        `apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nimmutable: true\nstringData: {key: ${value}}\n`;
      const files = { "before.yaml": secret("hunter2old"), "after.yaml": secret("hunter2new") };
      const { status, stdout } = await runCli(
        ["validate", "-o", output, "--previous", "before.yaml", "after.yaml"],
        files,
      );
      expect(status).toBe(1);
      expect(stdout).not.toMatch(/hunter2|aHVudGVy/);
    },
  );

  test.each([
    [["--previous", "missing.yaml", "a.yaml"], /cannot read missing\.yaml/],
    [["--previous", "broken.yaml", "a.yaml"], /broken\.yaml:\d+:\d+/],
    [["--previous", "a.yaml", "--base", "HEAD", "a.yaml"], /exclude each other/],
    [["--apply", "kubectl", "a.yaml"], /server, client, replace/],
  ])("%j is a usage error", async (args, message) => {
    const { status, stderr } = await runCli(["validate", ...args], {
      "a.yaml": binding("a"),
      "broken.yaml": "kind: [\n",
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});

describe("--base", () => {
  test("finds a change, and leaves the repository as it was", async () => {
    const { git, write, check } = repositoryWith({
      "my apps/é.yaml": binding("a"),
      ".gitattributes": "*.yaml export-ignore\n",
    });
    expect(await check()).toEqual([]);
    write("my apps/é.yaml", binding("b"));
    const status = git("status", "--porcelain");
    expect(await check()).toEqual(["roleRef"]);
    expect(git("status", "--porcelain")).toBe(status);
  });

  test("follows an object to a file whose old place is not among those given", async () => {
    const { root, write, check } = repositoryWith({ "old/a.yaml": binding("a") });
    rmSync(join(root, "old"), { recursive: true });
    write("new/b.yaml", binding("b"));
    expect(await check("new/b.yaml")).toEqual(["roleRef"]);
  });

  test("a copy for another cluster is a new object, until the original goes", async () => {
    const { root, write, check } = repositoryWith({ "prod/a.yaml": binding("a") });
    write("stage/a.yaml", binding("b"));
    expect(await check()).toEqual([]);
    write("prod/a.yaml", `# edited\n${binding("a")}`);
    expect(await check("stage")).toEqual([]);
    renameSync(join(root, "prod/a.yaml"), join(root, "prod/a.txt"));
    expect(await check()).toEqual(["roleRef"]);
  });

  test("an object in a submodule is compared with the commit that the submodule was at", async () => {
    const common = repositoryWith({ "a.yaml": binding("a", "er") });
    const { root, git, write, check } = repositoryWith({ "web/a.yaml": binding("a") });
    git("-c", "protocol.file.allow=always", "submodule", "add", "-q", common.root, "common");
    git("commit", "-qm", "second", "--no-gpg-sign");
    expect(await check()).toEqual([]);
    write("web/a.yaml", binding("b"));
    expect(await check()).toEqual(["roleRef"]);
    write("common/a.yaml", binding("b", "er"));
    git("-C", join(root, "common"), "commit", "-qam", "changed", "--no-gpg-sign");
    expect([await check(), await check("common")]).toEqual([["roleRef", "roleRef"], ["roleRef"]]);
  });

  test("each of several repositories has its own commit", async () => {
    const both = [repositoryWith({ "a.yaml": binding("a") }), repositoryWith({ "a.yaml": binding("c") })];
    for (const { write } of both) write("a.yaml", binding("b"));
    expect(await fieldsOf(["--base", "HEAD", ...both.map(({ root }) => root)])).toEqual(["roleRef", "roleRef"]);
  });

  test("a variable in a name pairs with itself", async () => {
    const { write, check } = repositoryWith({ "a.yaml": binding("a").replace("{name: read}", `\n  name: \${APP}`) });
    write("a.yaml", binding("b").replace("{name: read}", `\n  name: \${APP}`));
    expect([await check("", "--variables"), await check("", "--set", "APP=web")]).toEqual([["roleRef"], ["roleRef"]]);
  });

  test("a file that was broken in the commit is new", async () => {
    const { write, check } = repositoryWith({ "a.yaml": `${binding("a")}: [` });
    write("a.yaml", binding("b"));
    expect(await check()).toEqual([]);
  });

  test.each(["no-such-branch", "--output=x"])("the commit %s is a usage error", async (ref) => {
    const { root } = repositoryWith({ "a.yaml": binding("a") });
    const { status, stderr } = await runCli(["validate", `--base=${ref}`, root]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(`git knows no commit "${ref}"`)]);
  });

  test("a folder outside any repository is a usage error", async () => {
    const { status, stderr } = await runCli(["validate", "--base", "HEAD", "a.yaml"], { "a.yaml": binding("a") });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/not a git repository/)]);
  });
});
