// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables.
// Which roots are built, and what each sees of the others.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { delimiter } from "node:path";
import { loadYaml, toYaml } from "@kubekinds/yaml";
import { describe, expect, test } from "vitest";
import { flux, render } from "../../../kubekinds/test/render.js";
import { configMap, folderWith, runCli, runCliIn } from "../../../kubekinds/test/run-cli.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

const REPOSITORY = "https://git.example/shop.git";
const object = (apiVersion, kind, name, namespace, rest) =>
  toYaml({ apiVersion, kind, metadata: { name, namespace }, ...rest });
const settings = (name, namespace, data, rest) => object("v1", "ConfigMap", name, namespace, { data, ...rest });
const frozen = (value) => settings("web", "shop", { value }, { immutable: true });
const chart = (folder, template, values = "{}") => ({
  [`${folder}/Chart.yaml`]: "apiVersion: v2\nname: web\nversion: 1.0.0",
  [`${folder}/values.yaml`]: values,
  [`${folder}/templates/all.yaml`]: template,
});
const specOf = (source, cluster = "in-cluster") => ({
  project: "default",
  source: { repoURL: REPOSITORY, ...source },
  destination: { name: cluster, namespace: "shop" },
});
const application = (name, source, cluster) =>
  object("argoproj.io/v1alpha1", "Application", name, "argocd", { spec: specOf(source, cluster) });
const release = (spec) =>
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", "shop", {
    spec: { chart: { spec: { chart: "./chart", sourceRef: { kind: "GitRepository", name: "flux-system" } } }, ...spec },
  });
const FROM_VARS = "postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}";
const CLUSTERS = ["production", "staging"];
const forClusters = (filesOf) => Object.assign({}, ...CLUSTERS.map(filesOf));
const bootstrap = (cluster) => ({
  [`clusters/${cluster}/flux-system/gotk-sync.yaml`]: flux("flux-system", `path: ./clusters/${cluster}`),
});

async function valuesPrinted(files, ...paths) {
  const { stdout } = await runCli(["render", "--ignore-unknown-kinds", ...paths], files);
  return loadYaml(stdout)
    .flatMap(({ data }) => data?.value ?? [])
    .sort();
}

describe("what only a generated Application deploys is not built by itself too", () => {
  const set = (source) =>
    object("argoproj.io/v1alpha1", "ApplicationSet", "all", "argocd", {
      spec: {
        generators: [{ list: { elements: [{ app: "web" }] } }],
        template: { metadata: { name: "{{app}}" }, spec: specOf(source) },
      },
    });
  const web = chart("web", configMap('{{ required "no name" .Values.name }}'));
  const helm = { valuesObject: { name: "a" } };

  test.each([
    ["a chart", { ...web, "set.yaml": set({ path: "{{app}}", helm }) }],
    ["a chart, by a chart of Applications", { ...web, ...chart("zoo", application("web", { path: "web", helm })) }],
    [
      "an overlay",
      {
        "web/kustomization.yaml": "resources: [a.yaml]",
        "web/a.yaml": configMap("a"),
        "zoo/kustomization.yaml": "resources: [set.yaml]",
        "zoo/set.yaml": set({ path: "{{app}}" }),
      },
    ],
  ])("%s", async (_, files) => {
    const { issues, rendered } = await render(files);
    expect([issues, rendered]).toEqual([[], ["Application web: a"]]);
  });
});

describe("an app of apps that manages itself is built once", () => {
  const all = [application("root", { path: "root" }), application("web", { path: "web" }), configMap("own")];
  test.each([
    ["a chart", chart("root", all.join("---\n"))],
    ["a kustomization", { "root/kustomization.yaml": "resources: [all.yaml]", "root/all.yaml": all.join("---\n") }],
    ["a folder", { "root/all.yaml": all.join("---\n") }],
    ["a chart with a copy to start from", { ...chart("root", all.join("---\n")), "start.yaml": all[0] }],
  ])("%s", async (_, files) => {
    const { issues, rendered } = await render({ ...files, "web/a.yaml": configMap("a") });
    expect([issues, rendered]).toEqual([[], ["Application root: own", "Application web: a"]]);
  });
});

describe("circles", () => {
  test("two Kustomizations that apply each other", async () => {
    const files = {
      "a/b.yaml": `${flux("b", "path: ./b")}---\n${settings("a", "shop", { value: "a" })}`,
      "b/a.yaml": `${flux("a", "path: ./a")}---\n${settings("b", "shop", { value: "b" })}`,
    };
    expect(await valuesPrinted(files, ".")).toEqual(["a", "b"]);
  });

  test("two kustomizations that use each other", async () => {
    const files = { "a/kustomization.yaml": "resources: [../b]", "b/kustomization.yaml": "resources: [../a]" };
    expect(await render(files)).toMatchObject({ status: 1, messages: expect.stringContaining("cycle") });
  });

  test("a Kustomization that changes its own variables each time is not passed", async () => {
    const files = {
      "a/a.yaml": flux("a", `path: ./a\n${FROM_VARS}`),
      "a/vars.yaml": settings("vars", "flux-system", { A: "x${A}" }),
    };
    expect((await render(files)).rendered).toHaveLength(1);
  });
});

describe("two clusters that share a folder each have their own ConfigMaps", () => {
  const shared = {
    "apps/a.yaml": settings("a", "shop", { value: "${CLUSTER}" }),
    "apps/web.yaml": release({ valuesFrom: [{ kind: "ConfigMap", name: "values" }] }),
    ...chart("chart", settings("b", "shop", { value: "helm {{ .Values.cluster }}" })),
  };
  const own = (folder, cluster) => ({
    [`${folder}/vars.yaml`]: settings("vars", "flux-system", { CLUSTER: cluster }),
    [`${folder}/values.yaml`]: settings("values", "shop", { "values.yaml": `cluster: ${cluster}` }),
  });
  const apps = (cluster) => ({ [`clusters/${cluster}/apps.yaml`]: flux("apps", `path: ./apps\n${FROM_VARS}`) });
  const generated = (cluster) => ({
    [`clusters/${cluster}/settings.yaml`]: flux("settings", `path: ./settings/${cluster}`),
    [`settings/${cluster}/kustomization.yaml`]: `generatorOptions: {disableNameSuffixHash: true}
configMapGenerator:
- {name: vars, namespace: flux-system, literals: [CLUSTER=${cluster}]}
- {name: values, namespace: shop, literals: ["values.yaml=cluster: ${cluster}"]}`,
  });

  test.each([
    ["beside their Kustomizations", (cluster) => own(`clusters/${cluster}`, cluster)],
    ["generated by a sibling", generated],
    ["generated by a sibling, after a bootstrap", (cluster) => ({ ...generated(cluster), ...bootstrap(cluster) })],
  ])("%s", async (_, filesOf) => {
    const files = { ...shared, ...forClusters(apps), ...forClusters(filesOf) };
    expect(await valuesPrinted(files, ".")).toEqual(["helm production", "helm staging", ...CLUSTERS]);
  });

  test("an optional one that only the other has is absent", async () => {
    const from = "postBuild: {substitute: {A: a}, substituteFrom: [{kind: ConfigMap, name: vars, optional: true}]}";
    const files = {
      ...forClusters((cluster) => ({
        ...bootstrap(cluster),
        [`clusters/${cluster}/apps.yaml`]: flux("apps", `path: ./apps\n${from}`),
      })),
      "clusters/staging/vars.yaml": settings("vars", "flux-system", { CLUSTER: "staging" }),
      "apps/a.yaml": settings("a", "shop", { value: "${CLUSTER:=production}" }),
    };
    expect(await valuesPrinted(files, ".")).toEqual(CLUSTERS);
  });
});

describe("a folder of a Flux repository is built as its parents leave it", () => {
  const patch = flux("any", "targetNamespace: shop\ndecryption: {provider: sops}");
  const files = {
    ".git/HEAD": "",
    ...bootstrap("production"),
    "clusters/production/apps.yaml": flux(
      "apps",
      `path: ./apps\n${toYaml({ patches: [{ target: { kind: "Kustomization" }, patch }] })}`,
    ),
    "apps/kustomization.yaml": "resources: [shop, other.yaml]",
    "apps/other.yaml": flux("other", "path: ./absent"),
    "apps/shop/kustomization.yaml": "resources: [web/ks.yaml]",
    "apps/shop/web/ks.yaml": flux("web", "path: ./apps/shop/web/app"),
    "apps/shop/web/app/a.yaml": configMap("a", "data: {value: a}"),
    "apps/shop/web/app/b.yaml": object("v1", "Secret", "b", undefined, { sops: { mac: "ENC[AES256_GCM,data:a]" } }),
  };
  const reportOn = async (path, files) => {
    const { stdout } = await runCli(["validate", "--render", "--ignore-unknown-kinds", "-o", "json", path], files);
    const { resources } = JSON.parse(stdout);
    return resources.flatMap(({ name, issues }) => issues.map(({ field, code }) => `${name} ${field || code}`));
  };

  test.each(["apps/shop", "apps/shop/web", "apps/shop/web/ks.yaml"])("%s", async (path) => {
    expect(await reportOn(path, files)).toEqual([]);
  });

  test("it is printed for each cluster, with that one's variables", async () => {
    const shared = {
      ".git/HEAD": "",
      "apps/web.yaml": flux("web", `path: ./web\n${FROM_VARS}`),
      "web/a.yaml": settings("a", "shop", { value: "${CLUSTER}" }),
      ...forClusters((cluster) => ({
        ...bootstrap(cluster),
        [`clusters/${cluster}/apps.yaml`]: flux("apps", "path: ./apps"),
        [`clusters/${cluster}/vars.yaml`]: settings("vars", "flux-system", { CLUSTER: cluster }),
      })),
    };
    expect(await valuesPrinted(shared, "apps")).toEqual(CLUSTERS);
  });

  test("a folder that is no git work tree is not searched", async () => {
    const { ".git/HEAD": _, ...loose } = files;
    expect(await reportOn("apps/shop/web", loose)).toEqual(["a metadata.namespace", "b sops"]);
  });

  test("what no parent gives is still missing", async () => {
    const bare = { ...files, "clusters/production/apps.yaml": flux("apps", "path: ./apps") };
    expect(await reportOn("apps/shop/web", bare)).toEqual(["a metadata.namespace", "b sops"]);
  });
});

describe("each object is compared with its earlier self in its own cluster", () => {
  const valued = chart("chart", frozen("{{ .Values.value }}").replace(/'(\{\{.*\}\})'/, '"$1"'));
  const layouts = {
    Kustomizations: (valueIn) => ({
      "apps/a.yaml": frozen("${VALUE}"),
      ...forClusters((cluster) => ({
        [`clusters/${cluster}/apps.yaml`]: flux(
          "apps",
          `path: ./apps\npostBuild: {substitute: {VALUE: ${valueIn(cluster)}}}`,
        ),
      })),
    }),
    HelmReleases: (valueIn) => ({
      ...valued,
      "apps/web.yaml": release({ values: { value: "${VALUE}" } }),
      ...forClusters((cluster) => ({
        ...bootstrap(cluster),
        [`clusters/${cluster}/apps.yaml`]: flux(
          "apps",
          `path: ./apps\npostBuild: {substitute: {VALUE: ${valueIn(cluster)}}}`,
        ),
      })),
    }),
    Applications: (valueIn) => ({
      ...valued,
      ...forClusters((cluster) => ({
        [`${cluster}/web.yaml`]: application("web", {
          path: "chart",
          helm: { valuesObject: { value: valueIn(cluster) } },
        }),
      })),
    }),
    "Applications in one file": (valueIn) => ({
      ...valued,
      "web.yaml": CLUSTERS.map((cluster) =>
        application(cluster, { path: "chart", helm: { valuesObject: { value: valueIn(cluster) } } }, cluster),
      ).join("---\n"),
    }),
  };
  const before = (cluster) => cluster;
  const after = (cluster) => (cluster === "staging" ? "changed" : cluster);
  const refused = async (folder, ...args) => {
    const flags = ["--render", "--ignore-unknown-kinds", "-o", "json"];
    const { resources } = JSON.parse((await runCliIn(folder, ["validate", ...flags, ...args])).stdout);
    return resources.flatMap(({ issues }) => issues.map(({ code, field }) => `${code} ${field}`));
  };

  function refusedSince(earlier, files, path = ".") {
    const folder = folderWith(earlier);
    const identity = ["-c", "user.name=a", "-c", "user.email=a@example.test"];
    for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "a"], ["rm", "-r", "."]])
      execFileSync("git", args, { cwd: folder, stdio: "ignore" });
    cpSync(folderWith(files), folder, { recursive: true });
    return refused(folder, "--base", "HEAD", path);
  }

  test.each(Object.entries(layouts))("%s, under --base", async (_, layout) => {
    expect(await refusedSince(layout(before), layout(after))).toEqual(["forbidden data"]);
  });

  const { Kustomizations, HelmReleases } = layouts;
  const moved = (files, from, to) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name.replace(from, to), text]));
  const without = (files, name) => Object.fromEntries(Object.entries(files).filter(([each]) => each !== name));
  const STAGING = "clusters/staging/apps.yaml";
  const broken = { ...Kustomizations(before), [STAGING]: flux("apps", "path: ./absent") };

  test.each([
    ["a new cluster", without(Kustomizations(before), STAGING), Kustomizations(after), []],
    ["a moved file", Kustomizations(before), moved(Kustomizations(after), STAGING, "b.yaml"), ["forbidden data"]],
    ["clusters that become alike", Kustomizations(before), Kustomizations(() => "production"), ["forbidden data"]],
    ["clusters that were alike", Kustomizations(() => "production"), Kustomizations(before), ["forbidden data"]],
    ["one that was not built", broken, Kustomizations(before), ["unchecked "]],
  ])("%s", async (_, earlier, files, expected) => {
    expect(await refusedSince(earlier, files)).toEqual(expected);
  });

  test("a release that is named alone", async () => {
    expect(await refusedSince(HelmReleases(before), HelmReleases(after), "apps")).toEqual(["forbidden data"]);
  });

  test.each(Object.entries(layouts))("%s, under --previous", async (_, layout) => {
    const [earlier, folder] = [folderWith(layout(before)), folderWith(layout(after))];
    expect(await refused(folder, "--previous", earlier, ".")).toEqual(["forbidden data"]);
  });
});

test("a release whose own output keeps changing its values is unchecked", async () => {
  const template = configMap("count", "data: {values.yaml: 'count: {{ add .Values.count 1 }}'}");
  const { issues, messages } = await render({
    ...chart("chart", template, "count: 0"),
    "release.yaml": release({ valuesFrom: [{ kind: "ConfigMap", name: "count", optional: true }] }),
  });
  expect(issues).toEqual(["release.yaml:1 error unchecked"]);
  expect(messages).toContain("change each time");
});

describe("a variable", () => {
  const claim = object("v1", "PersistentVolumeClaim", "data", "shop", {
    spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: `\${SIZE}` } } },
  });
  const files = (postBuild) => ({
    "ks.yaml": flux("apps", `path: ./apps\n${postBuild}`),
    "apps/kustomization.yaml": "resources: [settings.yaml]",
    "apps/settings.yaml": settings("web", "shop", {}),
    "spare/kustomization.yaml":
      "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [claim.yaml]",
    "spare/claim.yaml": claim,
  });

  test("in a file that no root applies is unknown, where a root substitutes", async () => {
    expect((await render(files("postBuild: {substitute: {ZONE: a}}"))).issues).toEqual([]);
    expect((await render(files(""))).messages).toContain("pass --variables");
  });

  test("that its Kustomization leaves as it is gets no advice to pass variables", async () => {
    const { issues, messages } = await render({ "ks.yaml": flux("apps", "path: ./apps"), "apps/claim.yaml": claim });
    expect(issues).toEqual([expect.stringMatching(/^apps\/claim.yaml:\d+ error spec.resources.requests.storage$/)]);
    expect(messages).not.toContain("--variables");
  });
});
