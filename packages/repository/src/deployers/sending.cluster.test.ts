// How each deployer sends its objects. `pnpm conformance syncs` holds Argo CD's part to the real controller.
import { delimiter } from "node:path";
import { loadYaml, toYaml } from "@kubekinds/yaml";
import { describe, expect, test } from "vitest";
import { crd, integer, kiln, object } from "../../../../test/support/crds.js";
import { flux } from "../../../kubekinds/test/render.js";
import { runCli, validateJson } from "../../../kubekinds/test/run-cli.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

const frozen = (value, annotations = {}, metadata = { name: "web", namespace: "shop" }) =>
  toYaml({
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { ...metadata, annotations },
    immutable: true,
    data: { value },
  });
const unplaced = (annotations) => frozen("1", annotations, { name: "web" });
const CHART = { "chart/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0" };

const release = (spec = {}) =>
  toYaml({
    ...{ apiVersion: "helm.toolkit.fluxcd.io/v2", kind: "HelmRelease", metadata: { name: "web", namespace: "shop" } },
    spec: { chart: { spec: { chart: "./chart", sourceRef: { kind: "GitRepository", name: "flux-system" } } }, ...spec },
  });
const application = (spec = {}) =>
  toYaml({
    ...{ apiVersion: "argoproj.io/v1alpha1", kind: "Application", metadata: { name: "web", namespace: "argocd" } },
    spec: {
      ...{ project: "default", source: { repoURL: "https://git.example/shop.git", path: "apps" } },
      ...{ destination: { name: "in-cluster", namespace: "shop" }, ...spec },
    },
  });

async function issuesOf(args, files) {
  const { resources } = await validateJson(["--render", "--ignore-unknown-kinds", ...args], files);
  return resources.flatMap(({ kind, issues }) => issues.map(({ severity, field }) => `${severity} ${kind} ${field}`));
}

function issuesOfChange(filesOf) {
  const inFolder = (folder, value) => Object.entries(filesOf(value)).map(([name, text]) => [`${folder}/${name}`, text]);
  const files = Object.fromEntries([...inFolder("before", "1"), ...inFolder("after", "2")]);
  return issuesOf(["--previous", "before", "after"], files);
}

async function printed(files) {
  const { status, stdout } = await runCli(["render", "--ignore-unknown-kinds", "."], files);
  return [
    status,
    ...loadYaml(stdout).map(({ kind, metadata }) => `${kind} ${metadata.namespace ?? ""}/${metadata.name}`),
  ];
}

const IMMUTABLE = ["error ConfigMap data"];

describe("Flux", () => {
  const mark = (name, value) => ({ [`kustomize.toolkit.fluxcd.io/${name}`]: value });

  test.each([
    ["is refused", "", {}, IMMUTABLE],
    ["passes under force", "force: true", {}, []],
    ["passes with the mark of force", "", mark("force", "Enabled"), []],
    ["is not sent if the object is only to be created", "", mark("ssa", "IfNotPresent"), []],
    ["is not sent if the object is not reconciled", "", mark("reconcile", "disabled"), []],
    ["is refused in a hook of helm's", "", { "helm.sh/hook": "pre-upgrade" }, IMMUTABLE],
  ])("a change to what is immutable %s", async (_, spec, annotations, expected) => {
    const filesOf = (value) => ({
      "flux.yaml": flux("apps", `path: ./apps\n${spec}`),
      "apps/web.yaml": frozen(value, annotations),
    });
    expect(await issuesOfChange(filesOf)).toEqual(expected);
  });

  test.each([
    ["", ["error ConfigMap metadata.namespace"]],
    ["targetNamespace: shop", []],
  ])("only a kind that is known to have a namespace needs one: %s", async (spec, expected) => {
    const others = toYaml([kiln({}), { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } }]);
    const files = {
      "flux.yaml": flux("apps", `path: ./apps\n${spec}`),
      "apps/web.yaml": unplaced(),
      "apps/others.yaml": others,
    };
    expect(await issuesOf(["."], files)).toEqual(expected);
  });

  test.each([
    ["", ["error Secret sops"]],
    ["decryption: {provider: sops}", []],
  ])("an encrypted Secret needs decryption: %s", async (spec, expected) => {
    const encrypted = "ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]";
    const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "web", namespace: "shop" } };
    const text = toYaml({ ...secret, stringData: { word: encrypted }, sops: { mac: encrypted, version: "3.9.0" } });
    expect(
      await issuesOf(["."], { "flux.yaml": flux("apps", `path: ./apps\n${spec}`), "apps/web.yaml": text }),
    ).toEqual(expected);
  });

  test("what it ignores is neither judged nor printed", async () => {
    const files = { "flux.yaml": flux("apps", "path: ./apps"), "apps/web.yaml": unplaced(mark("ssa", "Ignore")) };
    expect(await printed(files)).toEqual([0, "Kustomization flux-system/apps"]);
  });
});

describe("Argo CD", () => {
  test("the destination's namespace is given to what has one, and a hook that never runs is not printed", async () => {
    const clusterKiln = crd(object({}));
    clusterKiln.spec.scope = "Cluster";
    const files = {
      "app.yaml": application(),
      "apps/a.yaml": `${unplaced()}---\n${toYaml([clusterKiln, kiln({})])}`,
      "apps/b.yaml": frozen("1", { "helm.sh/hook": "test" }, { name: "Test" }),
      "apps/c.yaml": frozen("1", { "argocd.argoproj.io/hook": "PostDelete" }, { name: "farewell" }),
    };
    expect(await printed(files)).toEqual([
      ...[0, "ConfigMap shop/web", "CustomResourceDefinition /kilns.pottery.example", "Kiln /big"],
      "Application argocd/web",
    ]);
  });

  test.each([
    [["CreateNamespace=true"], ["error Pod spec.hostNetwork"]],
    [[], []],
  ])("the labels of a namespace that it creates decide what is admitted: %s", async (syncOptions, expected) => {
    const managedNamespaceMetadata = { labels: { "pod-security.kubernetes.io/enforce": "baseline" } };
    const spec = { hostNetwork: true, containers: [{ name: "web", image: "web:1" }] };
    const files = {
      "app.yaml": application({ syncPolicy: { syncOptions, managedNamespaceMetadata } }),
      "apps/pod.yaml": toYaml({ apiVersion: "v1", kind: "Pod", metadata: { name: "web" }, spec }),
    };
    expect(await issuesOf(["."], files)).toEqual(expected);
  });
});

describe("helm", () => {
  const hook = (events, policy) => ({
    "helm.sh/hook": events,
    ...(policy && { "helm.sh/hook-delete-policy": policy }),
  });

  test.each([
    [{}, IMMUTABLE],
    [hook("pre-upgrade"), []],
    [hook("pre-upgrade", "hook-succeeded"), []],
    [hook("pre-upgrade", "hook-failed"), IMMUTABLE],
    [hook("pre-install", "hook-failed"), []],
  ])("a hook is made anew unless it stays after a success: %j", async (annotations, expected) => {
    const filesOf = (value) => ({
      ...CHART,
      "release.yaml": release(),
      "chart/templates/web.yaml": frozen(value, annotations),
    });
    expect(await issuesOfChange(filesOf)).toEqual(expected);
  });

  test.each([
    [{}, ["warning CustomResourceDefinition spec", "warning Kiln spec.heat2"]],
    [{ upgrade: { crds: "CreateReplace" } }, []],
  ])("a changed CRD of crds/ stays as it was: %j", async (spec, expected) => {
    const filesOf = (value) => ({
      ...{ ...CHART, "release.yaml": release(spec) },
      "chart/crds/kiln.yaml": toYaml(crd(object({ heat1: integer, [`heat${value}`]: integer }))),
      "chart/templates/kiln.yaml": toYaml(kiln({ [`heat${value}`]: 900 })),
    });
    expect(await issuesOfChange(filesOf)).toEqual(expected);
  });

  const templated = (annotations = {}) => ({
    ...CHART,
    "chart/templates/crd.yaml": toYaml(crd(object({}))),
    "chart/templates/kiln.yaml": toYaml({ ...kiln({}), metadata: { name: "big", annotations } }),
  });

  test("a templated CRD comes too late for a first install, but for a later hook", async () => {
    expect(await issuesOf(["."], templated())).toEqual(["warning Kiln kind"]);
    expect(await issuesOf(["."], templated(hook("post-install")))).toEqual([]);
    expect(await issuesOfChange(() => templated())).toEqual([]);
    const context = { ...templated(), "live.yaml": toYaml(crd(object({}))) };
    expect(await issuesOf(["--context", "live.yaml", "chart"], context)).toEqual([]);
  });

  test("only the hooks of an install or an upgrade are printed", async () => {
    const templates = ["pre-install", "test", "pre-delete"].map((name) => frozen("1", hook(name), { name }));
    const files = { ...CHART, "release.yaml": release(), "chart/templates/hooks.yaml": templates.join("---\n") };
    expect(await printed(files)).toEqual([0, "ConfigMap shop/pre-install", "HelmRelease shop/web"]);
  });
});
