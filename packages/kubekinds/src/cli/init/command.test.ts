import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECTS } from "@kubekinds/repository/internal/lock";
import { afterAll, expect, test } from "vitest";
import { resource, sizedCrd } from "../../../test/custom-kinds.js";
import { localGitHub } from "../../../test/repositories.js";
import { configMap, folderWith, runCliIn } from "../../../test/run-cli.js";

const github = localGitHub(afterAll);
const schemaOf = (group, kind) => ({
  ...sizedCrd(group, kind).spec.versions[0].schema.openAPIV3Schema,
  "x-kubernetes-map-type": "granular",
});
github.release("kedacore/keda", PROJECTS.keda.tag, { "config/crd/bases/a.yaml": sizedCrd("keda.sh", "ScaledObject") });
github.release("metallb/metallb", PROJECTS.metallb.tag, {
  "config/crd/bases/a.yaml": sizedCrd("metallb.io", "BGPPeer"),
});
github.release("datreeio/CRDs-catalog", "v1", {
  "pottery.example/kiln_v1.json": schemaOf("pottery.example", "Kiln"),
  "pottery.example/wheel_v1.json": schemaOf("pottery.example", "Wheel"),
  "metallb.io/bgppeer_v1beta1.json": schemaOf("metallb.io", "BGPPeer"),
});

const OFFLINE = { PATH: "" };
const run = (folder, args, env = {}) => runCliIn(folder, args, { ...github.env, ...env });
const object = (apiVersion, kind) => resource(apiVersion, kind, { size: "big" });

function lockedKinds(folder) {
  const { projects } = JSON.parse(readFileSync(join(folder, "kubekinds.lock"), "utf8"));
  return Object.entries(projects).map(([name, [{ files }]]) => [name, ...files.flatMap(({ kinds }) => kinds)]);
}

test("takes each kind from its makers, or else from the public catalogue, and names the rest", async () => {
  const folder = folderWith({
    "a.json": object("keda.sh/v1", "ScaledObject"),
    "b.json": object("metallb.io/v1beta1", "BGPPeer"),
    "c.json": object("pottery.example/v1", "Kiln"),
    "d.json": object("secret.example/v1", "Vault"),
    "own/crd.json": JSON.stringify(sizedCrd("pottery.example", "Wheel")),
    "own/e.json": object("pottery.example/v1", "Wheel"),
  });
  const { status, stdout } = await run(folder, ["init"]);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/no schema for 1 kind.*\n {2}secret.example\/v1\/Vault\n/),
  ]);
  expect(lockedKinds(folder)).toEqual([
    ["crds-catalog", "metallb.io/v1beta1/BGPPeer", "pottery.example/v1/Kiln"],
    ["keda", "keda.sh/v1/ScaledObject"],
  ]);
  const { resources } = JSON.parse((await run(folder, ["validate", "-o", "json", "."], OFFLINE)).stdout);
  expect(resources.flatMap(({ issues }) => issues.map(({ code }) => code))).toEqual([
    "type",
    "type",
    "type",
    "unknown-kind",
    "type",
  ]);
});

test("a second run adds what is new, and keeps the user's config", async () => {
  const folder = folderWith({ "a.json": object("pottery.example/v1", "Kiln"), "kubekinds.yaml": "# Mine\n" });
  await run(folder, ["init"]);
  expect(await run(folder, ["init"], OFFLINE)).toMatchObject({ status: 0, stdout: "Nothing to add.\n" });
  writeFileSync(join(folder, "b.json"), object("pottery.example/v1", "Wheel"));
  await run(folder, ["init"]);
  expect(lockedKinds(folder)).toEqual([["crds-catalog", "pottery.example/v1/Kiln", "pottery.example/v1/Wheel"]]);
  expect(readFileSync(join(folder, "kubekinds.yaml"), "utf8")).toBe("# Mine\n");
});

test("built-in kinds need neither git nor a lock", async () => {
  const folder = folderWith({ "a.yaml": configMap("a") });
  expect((await run(folder, ["init"], OFFLINE)).status).toBe(0);
  expect(readdirSync(folder)).toEqual(["a.yaml", "kubekinds.yaml"]);
  expect((await run(folder, ["validate", "."], OFFLINE)).status).toBe(0);
});

test("a project that cannot be fetched is left for the next run, and the others are kept", async () => {
  github.release("datreeio/CRDs-catalog", "v2", { "velero.io/backup_v1.json": schemaOf("velero.io", "Backup") });
  const folder = folderWith({
    "a.json": object("keda.sh/v1", "ScaledObject") + object("velero.io/v1", "Backup"),
    "b.json": object("pottery.example/v1", "Kiln"),
  });
  const { status, stdout, stderr } = await run(folder, ["init"]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/1 download.*\n {2}velero: cannot fetch/)]);
  expect(stdout).not.toMatch(/no schema|Commit/);
  expect(readdirSync(folder)).toEqual([".kubekinds", "a.json", "b.json", "kubekinds.lock", "kubekinds.yaml"]);
  const kept = [
    ["crds-catalog", "pottery.example/v1/Kiln"],
    ["keda", "keda.sh/v1/ScaledObject"],
  ];
  expect(lockedKinds(folder)).toEqual(kept);

  const { repository, tag, paths } = PROJECTS.velero;
  const path = paths[0].replace(/\*+/g, "a");
  github.release(repository.replace("https://github.com/", ""), tag, { [path]: sizedCrd("velero.io", "Backup") });
  expect(await run(folder, ["init"])).toMatchObject({ status: 0, stdout: expect.stringContaining("Commit them") });
  expect(lockedKinds(folder)).toEqual([...kept, ["velero", "velero.io/v1/Backup"]]);
});

test("the config suits a Flux repository, and does without kustomize if that is not installed", async () => {
  const flux = "# kustomize.toolkit.fluxcd.io/v1 with postBuild\n";
  const folder = folderWith({ "kustomization.yaml": "resources: [a.yaml]\n", "a.yaml": flux + configMap("a") });
  expect((await run(folder, ["init"], OFFLINE)).stdout).toMatch(/^Leaving render off: .*kustomize/);
  expect(readFileSync(join(folder, "kubekinds.yaml"), "utf8")).toMatch(/\nformat: 1\nvariables: true\n$/);
});

test("what kustomize builds is surveyed", async () => {
  const folder = folderWith({
    "kustomization.yaml": "resources: [] # kustomize.toolkit.fluxcd.io/v1 with postBuild\n",
  });
  const programs = folderWith({});
  writeFileSync(join(programs, "kustomize"), `#!/bin/sh\necho '${object("keda.sh/v1", "ScaledObject")}'`, {
    mode: 0o755,
  });
  await run(folder, ["init"], { PATH: `${programs}:${process.env.PATH}` });
  expect(readFileSync(join(folder, "kubekinds.yaml"), "utf8")).toMatch(/\nrender: true\n$/);
  expect(lockedKinds(folder)).toEqual([["keda", "keda.sh/v1/ScaledObject"]]);
});

test("takes the release that the repository shows, and never the newest in its place", async () => {
  github.release("argoproj/argo-cd", "v2.9.0", { "manifests/crds/a-crd.yaml": sizedCrd("argoproj.io", "AppProject") });
  github.release("argoproj/argo-cd", PROJECTS["argo-cd"].tag, { README: "" });
  const showing = (version) =>
    folderWith({
      "a.json": object("argoproj.io/v1", "AppProject"),
      "values.yaml": `image: argoproj/argocd:${version}`,
    });
  expect((await run(showing("v2.9.0"), ["init"])).stdout).toContain("Fetched argo-cd v2.9.0 ");
  expect((await run(showing("v2.8.0"), ["init"])).stderr).toMatch(/shows 2.8.0, but .* has no tag v2.8.0/);
});
