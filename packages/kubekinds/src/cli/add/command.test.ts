import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { PROJECTS } from "@kubekinds/repository/internal/lock";
import { afterAll, describe, expect, test } from "vitest";
import { issuesOf, resource, sizedCrd } from "../../../test/custom-kinds.js";
import { localGitHub } from "../../../test/repositories.js";
import { folderWith, runCliIn } from "../../../test/run-cli.js";

const github = localGitHub(afterAll);
const { tag } = PROJECTS["cert-manager"];
const certificates = (size) => ({
  "deploy/crds/certificates.yaml": sizedCrd("cert-manager.io", "Certificate", size),
  "deploy/crds/kustomization.yaml": "resources: []",
  LICENSE: "Some licence\r\n",
});
github.release("cert-manager/cert-manager", "v0.1.0", {
  "deploy/crds/broken.yaml": sizedCrd("cert-manager.io", "Issuer", { type: "int" }),
});
github.release("cert-manager/cert-manager", "v1.2.0", {
  ...certificates({ type: "string" }),
  "deploy/crds/broken.yaml": "",
});
const commit = github.release(
  "cert-manager/cert-manager",
  tag,
  certificates({ type: "integer", description: "In bits.", "x-kubernetes-validations": [{ rule: "self % 8 == 0" }] }),
);

const OFFLINE = { PATH: "" };
const run = (folder, args, env = {}) => runCliIn(folder, args, { ...github.env, ...env });
const verdict = async (folder) => JSON.parse((await run(folder, ["validate", "-o", "json", "."], OFFLINE)).stdout);
const lockOf = (folder) => JSON.parse(readFileSync(join(folder, "kubekinds.lock"), "utf8"));
const snapshot = (folder) => [readdirSync(folder, { recursive: true }).sort(), lockOf(folder)];

async function withCertManager() {
  const folder = folderWith({ "apps/a.json": resource("cert-manager.io/v1", "Certificate", { size: 7 }) });
  expect(await run(folder, ["add", "cert-manager"])).toMatchObject({ status: 0, stderr: "" });
  return folder;
}

test("an unknown kind's message names the command, which pins the CRDs for offline runs", async () => {
  const before = await verdict(folderWith({ "a.json": resource("cert-manager.io/v1", "Certificate", {}) }));
  expect(before.resources[0].issues[0].message).toContain('"kubekinds add cert-manager"');
  const folder = await withCertManager();
  const files = [
    { path: "deploy/crds/certificates.yaml", type: "crds", kinds: ["cert-manager.io/v1/Certificate"] },
    { path: "LICENSE", type: "notice" },
  ];
  expect(lockOf(folder)).toMatchObject({ format: 1, projects: { "cert-manager": [{ tag, commit, files }] } });
  expect(issuesOf(await verdict(folder))).toEqual(["invalid spec.size"]);
  expect(issuesOf(await verdict(join(folder, "apps")))).toEqual(["invalid spec.size"]);
});

test("a misspelt kind or version of a locked project gets a suggestion", async () => {
  const folder = await withCertManager();
  writeFileSync(
    join(folder, "apps/a.json"),
    resource("cert-manager.io/v1", "Certifcate", {}) + resource("cert-manager.io/v1alpha2", "Certificate", {}),
  );
  const messages = (await verdict(folder)).resources.map(({ issues }) => issues[0].message);
  expect(messages).toEqual([
    expect.stringMatching(/mean "?Certificate/),
    expect.stringMatching(/mean "?cert-manager.io\/v1/),
  ]);
});

test("a kind that a locked project lacks is not told to add the same again", async () => {
  const folder = await withCertManager();
  writeFileSync(join(folder, "apps/a.json"), resource("cert-manager.io/v1", "Bundle", {}));
  expect((await verdict(folder)).resources[0].issues[0].message).toContain("kubekinds add cert-manager@VERSION");
});

test("another version replaces the files, and stays until a third is named", async () => {
  const folder = await withCertManager();
  expect((await run(folder, ["add", "cert-manager@1.2.0"])).stdout).toMatch(/^Updated to cert-manager v1.2.0 /);
  expect((await run(folder, ["add", "cert-manager"], OFFLINE)).stdout).toMatch(/^Kept cert-manager v1.2.0 /);
  expect(issuesOf(await verdict(folder))).toEqual(["type spec.size"]);
  expect(readdirSync(join(folder, ".kubekinds"))).toHaveLength(2);
});

test("--out writes classes with the makers' descriptions and licence", async () => {
  const folder = folderWith({});
  expect((await run(folder, ["add", "cert-manager", "--out", "kinds"])).status).toBe(0);
  expect(readFileSync(join(folder, "kinds/cert-manager.io/v1/types.ts"), "utf8")).toContain("In bits.");
  expect(readFileSync(join(folder, "kinds/licenses/cert-manager/LICENSE"), "utf8")).toBe("Some licence\n");
  expect((await run(folder, ["generate", "--locked", "--out", "kinds", "--check"], OFFLINE)).status).toBe(0);
});

test("Flux's version picks those of its controllers", async () => {
  const list = "resources:\n- https://github.com/fluxcd/helm-controller/releases/download/v1.1.0/crds.yaml\n";
  github.release("fluxcd/flux2", "v2.4.0", { "manifests/crds/kustomization.yaml": list });
  github.release("fluxcd/helm-controller", "v1.1.0", {
    "config/crd/bases/a.yaml": sizedCrd("helm.toolkit.fluxcd.io", "HelmRelease"),
  });
  const folder = folderWith({ "a.json": resource("helm.toolkit.fluxcd.io/v1", "HelmRelease", { size: "" }) });
  await run(folder, ["add", "flux@v2.4.0"]);
  expect(lockOf(folder).projects.flux.map((source) => source.tag)).toEqual(["v2.4.0", "v1.1.0"]);
  expect(issuesOf(await verdict(folder))).toEqual(["type spec.size"]);
});

test("a project outside the catalogue is restored by commit, though its tag has moved", async () => {
  const release = (version, size) =>
    github.release(
      "acme/kilns",
      version,
      { "api/kiln.yml": sizedCrd("pottery.example", "Kiln", size) },
      { canFilter: false },
    );
  release("1.0.0", { type: "integer" });
  const folder = folderWith({ "a.json": resource("pottery.example/v1", "Kiln", { size: 1 }) });
  await run(folder, ["add", "kilns@1.0.0", "--repository", "https://github.com/acme/kilns", "--path", "api/*.yml"]);
  const before = snapshot(folder);
  release("1.0.0", { type: "string" });
  rmSync(join(folder, ".kubekinds"), { recursive: true });
  expect(await run(folder, ["validate", "."])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/is missing.*run kubekinds add/),
  });
  expect((await run(folder, ["add"])).stdout).toContain("Restored 1 file");
  expect(snapshot(folder)).toEqual(before);
  release("2.0.0", { type: "boolean" });
  await run(folder, ["add", "kilns@v2.0.0"]);
  expect(issuesOf(await verdict(folder))).toEqual(["type spec.size"]);
});

describe("bad input gets a clear error and changes nothing", () => {
  test.each([
    [["cert-manager@1.2.9"], "has no tag v1.2.9; it has v1.2.0"],
    [["cert-manager@v1:refs/x"], "is not a version or a tag"],
    [["cert-manager@0.1.0"], "deploy/crds/broken.yaml of https://github.com/cert-manager/cert-manager, CRD"],
    [["cert-manager", "--path", "crds/*"], "has no CRD at crds/*"],
    [["cert-manager@1.2.0", "keda"], "cannot fetch v"],
    [["certmanager"], 'did you mean "cert-manager"'],
    [["monitoring.coreos.com"], 'did you mean "prometheus-operator"'],
    [["a@v1", "--repository", "https://ann:hunter2@github.com/a", "--path", "*"], "has credentials"],
    [["../a@v1", "--repository", "https://github.com/a", "--path", "*"], "lower-case letters"],
    [["cert-manager@1.2.0"], "git is not installed", OFFLINE],
  ])("%j", async (args, complaint, env) => {
    const folder = await withCertManager();
    const before = snapshot(folder);
    const { status, stderr } = await run(folder, ["add", ...args], env);
    expect([status, stderr]).toEqual([2, expect.stringContaining(complaint)]);
    expect(stderr).not.toMatch(/\n\s+at |hunter2/);
    expect(snapshot(folder)).toEqual(before);
  });

  test("a stored file that was changed is refused, and then restored", async () => {
    const folder = await withCertManager();
    const [{ sha256 }] = lockOf(folder).projects["cert-manager"][0].files;
    writeFileSync(
      join(folder, `.kubekinds/${sha256}.gz`),
      gzipSync(JSON.stringify(sizedCrd("cert-manager.io", "Certificate"))),
    );
    expect(await run(folder, ["validate", "."])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("does not have the checksum"),
    });
    await run(folder, ["add"]);
    expect(issuesOf(await verdict(folder))).toEqual(["invalid spec.size"]);
  });

  test("a wrong checksum in the lock", async () => {
    const folder = await withCertManager();
    const path = join(folder, "kubekinds.lock");
    writeFileSync(path, readFileSync(path, "utf8").replace(/[0-9a-f]{64}/, "0".repeat(64)));
    const before = snapshot(folder);
    expect(await run(folder, ["add"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("but kubekinds.lock says 0000"),
    });
    expect(snapshot(folder)).toEqual(before);
  });

  test.each([
    ["<<<<<<< HEAD", "is damaged"],
    ['{"format": 3}', "newer kubekinds"],
    [
      '{"format": 1, "projects": {"a": [{"repository": "a", "commit": "--upload-pack=x", "files": []}]}}',
      'the entry of "a"',
    ],
  ])("a lock that holds %s", async (text, complaint) => {
    const folder = folderWith({ "kubekinds.lock": text });
    expect(await run(folder, ["add", "cert-manager"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(complaint),
    });
    expect(existsSync(join(folder, ".kubekinds"))).toBe(false);
  });
});

test.each([
  ["as it was written", (text) => text],
  ["with a byte order mark and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("a lock of format 1 opens %s", async (_, resave) => {
  const manifests =
    resource("pottery.example/v1", "Kiln", { size: "" }) + resource("glass.example/v1", "Furnace", { size: "" });
  const folder = folderWith({ "a.json": manifests });
  cpSync(new URL("../../../test/lock-format-1", import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, "kubekinds.lock"), resave(readFileSync(join(folder, "kubekinds.lock"), "utf8")));
  expect(issuesOf(await verdict(folder))).toEqual(["type spec.size", "type spec.size"]);
});

describe("beside other runs", () => {
  const names = ["one", "two", "three"];
  for (const name of names) github.release(`kilns/${name}`, "v1", { "crd.yaml": sizedCrd(`${name}.example`, "Kiln") });
  const argsFor = (name) => ["add", `${name}@v1`, `--repository=https://github.com/kilns/${name}`, "--path=crd.yaml"];

  test("no run loses another's project or files", async () => {
    const folder = folderWith({ "a.json": names.map((name) => resource(`${name}.example/v1`, "Kiln", {})).join("") });
    const bin = join(import.meta.dirname, "../../../bin/kubekinds.js");
    const options = { cwd: folder, env: { ...process.env, ...github.env } };
    await Promise.all(names.map((name) => promisify(execFile)(process.execPath, [bin, ...argsFor(name)], options)));
    expect(Object.keys(lockOf(folder).projects)).toEqual(names.toSorted());
    expect((await run(folder, ["validate", "."], OFFLINE)).status).toBe(0);
    expect(readdirSync(folder)).toEqual([".kubekinds", "a.json", "kubekinds.lock"]);
  });

  test("the claim of a run that was killed runs out", async () => {
    const folder = folderWith({});
    const [claim, made] = [join(folder, ".kubekinds-claim-killed"), new Date(Date.now() - 9000)];
    mkdirSync(claim);
    utimesSync(claim, made, made);
    expect((await run(folder, argsFor("one"))).status).toBe(0);
    expect(readdirSync(folder)).toEqual([".kubekinds", "kubekinds.lock"]);
  });
});

describe("an older release", () => {
  const crd = (kind, size) => sizedCrd("argoproj.io", kind, size);
  const template = `{{- if .Values.crds }}\n${JSON.stringify(crd("Workflow"))}\n{{- end }}\n`;
  const [FULL, MINIMAL] = ["manifests/base/crds/full", "manifests/base/crds/minimal"];
  test.each([
    ["has another sort of tag", "3.0.0", { [`${FULL}/a.yaml`]: crd("Workflow") }, [`${FULL}/a.yaml`]],
    [
      "keeps its CRDs elsewhere",
      "v3.0.0",
      {
        "crds/a.yaml": crd("Workflow"),
        "crds/b.yaml": sizedCrd("other.example", "Kiln"),
        "test/crd.yaml": crd("Kiln"),
      },
      ["crds/a.yaml"],
    ],
    ["has them only as templates", "v3.0.0", { "chart/templates/crd.yaml": template }, ["chart/templates/crd.yaml"]],
    [
      "has some that no server accepts",
      "v3.0.0",
      {
        [`${FULL}/a.yaml`]: crd("Workflow", {}),
        [`${FULL}/b.yaml`]: crd("CronWorkflow"),
        [`${MINIMAL}/a.yaml`]: crd("Workflow"),
        [`${MINIMAL}/b.yaml`]: crd("CronWorkflow"),
        "docs/crd.yaml": crd("Workflow", { type: "string" }),
      },
      [`${FULL}/b.yaml`, `${MINIMAL}/a.yaml`],
    ],
  ])("that %s is found", async (_, tag, files, paths) => {
    rmSync(join(github.root, "argoproj"), { recursive: true, force: true });
    github.release("argoproj/argo-workflows", tag, files);
    const folder = folderWith({ "a.json": resource("argoproj.io/v1", "Workflow", { size: "" }) });
    expect(await run(folder, ["add", "argo-workflows@3.0.0"])).toMatchObject({ status: 0, stderr: "" });
    expect(lockOf(folder).projects["argo-workflows"]).toMatchObject([{ tag, files: paths.map((path) => ({ path })) }]);
    expect(issuesOf(await verdict(folder))).toEqual(["type spec.size"]);
  });
});

test("nothing is written or removed through a .kubekinds that leads out of the repository", async () => {
  const stored = `${"a".repeat(64)}.gz`;
  const [folder, other] = [folderWith({}), folderWith({ [stored]: "" })];
  symlinkSync(other, join(folder, ".kubekinds"));
  expect((await run(folder, ["add", "cert-manager"])).stderr).toContain(".kubekinds leads outside the repository");
  expect(readdirSync(other)).toEqual([stored]);
});
