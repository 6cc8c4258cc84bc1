// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables.
// The work tree beside a tag that Flux deploys. Needs no server, but helm and kustomize.
import { delimiter } from "node:path";
import { toYaml } from "@kubekinds/yaml";
import { expect, test } from "vitest";
import { repositoryWith } from "../../../kubekinds/test/changes.js";
import { deployment, flux } from "../../../kubekinds/test/render.js";
import { runCliIn } from "../../../kubekinds/test/run-cli.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

const url = "https://git.example/team/fleet";
const object = (apiVersion, kind, name, rest) =>
  toYaml({ apiVersion, kind, metadata: { name, namespace: "flux-system" }, ...rest });
const pinned = (name, spec = "") =>
  flux(name, `path: ./${name}\ntargetNamespace: flux-system\n${spec}`).replace("name: flux-system}", "name: tagged}");

/** The files are tagged, and each of `changes` but the last is committed. Gives the errors and warnings of the last. */
async function issuesAfter(files, changes, ...flags) {
  const source = object("source.toolkit.fluxcd.io/v1", "GitRepository", "tagged", {
    spec: { url, ref: { tag: "v1" } },
  });
  const { root, git, write } = repositoryWith({ ...files, "source.yaml": source });
  git("remote", "add", "origin", url);
  git("tag", "v1");
  for (const change of changes) {
    git("add", "-A");
    git("commit", "-qm", "earlier", "--allow-empty", "--no-gpg-sign");
    for (const [file, text] of Object.entries(change)) write(file, text);
  }
  const command = ["validate", "--render", "--ignore-unknown-kinds", "--output", "json", ...flags, "."];
  const { resources } = JSON.parse((await runCliIn(root, command)).stdout);
  return resources.flatMap(({ file, issues }) =>
    issues.map((issue) => `${issue.file ?? file} ${issue.severity} ${issue.field || issue.code}`),
  );
}

test("a root of the work tree takes its variables from the work tree", async () => {
  const variables = (data) => ({ "config/vars.yaml": object("v1", "ConfigMap", "vars", { data }) });
  const named = (name) => ({ "app/a.yaml": object("v1", "ConfigMap", name) });
  const files = {
    "flux.yaml": `${pinned("config")}---\n${pinned("app", "postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}")}`,
    ...variables({ A: "a" }),
    ...named("${A}"),
  };
  expect(await issuesAfter(files, [{ ...variables({ B: "b" }), ...named("${B}") }])).toEqual([]);
  expect(await issuesAfter(files, [variables({ A: "A" })])).toEqual(["app/a.yaml error metadata.name"]);
});

const crd = (field, folder = "crds") => {
  const spec = { type: "object", properties: { [field]: { type: "string" } } };
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  const versions = [{ name: "v1", served: true, storage: true, schema }];
  const names = { kind: "Oven", plural: "ovens" };
  return {
    [`${folder}/oven.yaml`]: toYaml({
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: "ovens.example.com" },
      spec: { group: "example.com", scope: "Namespaced", names, versions },
    }),
  };
};
const oven = (file, field) => ({ [file]: object("example.com/v1", "Oven", "a", { spec: { [field]: "a" } }) });

test("each cluster's work tree is held to that cluster's CRD", async () => {
  const cluster = (name) => ({
    [`clusters/${name}/flux.yaml`]: ["crds", "app"]
      .map((root) => pinned(root).replace(`./${root}`, `./${root}/${name}`))
      .join("---\n"),
    [`clusters/${name}/sync.yaml`]: flux("flux-system", `path: ./clusters/${name}`),
    ...crd(name, `crds/${name}`),
    ...oven(`app/${name}/a.yaml`, name),
  });
  const files = { ...cluster("east"), ...cluster("west") };
  expect(await issuesAfter(files, [oven("app/east/a.yaml", "west")])).toEqual(["app/east/a.yaml error spec.west"]);
});

test("the tag's objects are held to the tag's CRD, and the work tree's to its own", async () => {
  const files = {
    "flux.yaml": [pinned("crds"), pinned("app"), flux("live", "path: ./live")].join("---\n"),
    ...crd("old"),
    ...oven("app/a.yaml", "old"),
    ...oven("live/a.yaml", "old"),
  };
  expect(
    await issuesAfter(files, [{ ...crd("new"), ...oven("app/a.yaml", "new"), ...oven("example.yaml", "new") }]),
  ).toEqual([]);
  expect((await issuesAfter(files, [{ ...crd("new"), ...oven("live/a.yaml", "new") }])).sort()).toEqual([
    "app/a.yaml error spec.old",
    "live/a.yaml error spec.new",
  ]);
});

test("a work tree that a release's settings do not suit is unchecked, and one with a broken template invalid", async () => {
  const chart = { spec: { chart: "./chart", sourceRef: { kind: "GitRepository", name: "tagged" } } };
  const template = (name) => ({
    "chart/templates/a.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`,
  });
  const files = {
    "flux.yaml": object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", { spec: { chart, values: { a: "a" } } }),
    "chart/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}",
    ...template('{{ required "no a" .Values.a }}'),
  };
  expect(await issuesAfter(files, [{}])).toEqual([]);
  expect(await issuesAfter(files, [template('{{ required "no b" .Values.b }}')])).toEqual([
    "flux.yaml error unchecked",
  ]);
  expect(await issuesAfter(files, [template("{{ nothing }}")])).toEqual(["chart/templates/a.yaml error invalid"]);
});

test("--base compares an edited object with the deployed one, and passes over one that only waits for its tag", async () => {
  const selecting = (app) => ({ "app/a.yaml": deployment("web").replaceAll("app: web", `app: ${app}`) });
  const files = { "flux.yaml": pinned("app"), ...selecting("deployed") };
  const since = (...changes) => issuesAfter(files, changes, "--base", "HEAD");
  expect(await since(selecting("other"))).toEqual(["app/a.yaml error spec.selector"]);
  expect(await since(selecting("other"), {})).toEqual([]);
  expect(await since(selecting("other"), selecting("deployed"))).toEqual([]);
});
