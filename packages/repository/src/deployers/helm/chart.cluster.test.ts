// Needs helm, but no server.
import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { loadYaml } from "@kubekinds/yaml";
import { describe, expect, test } from "vitest";
import { blocksOf } from "../../../../../test/support/markdown.js";
import { ROOT } from "../../../../../test/support/paths.js";
import { deployment, render } from "../../../../kubekinds/test/render.js";
import { configMap, folderWith, runCli, runCliIn, validateJson } from "../../../../kubekinds/test/run-cli.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

const chart = (folder, files) =>
  Object.fromEntries(
    Object.entries({ "Chart.yaml": `apiVersion: v2\nname: ${folder.split("/").at(-1)}\nversion: 1.0.0`, ...files }).map(
      ([path, text]) => [`${folder}/${path}`, text],
    ),
  );
const web = chart("web", {
  "values.yaml": "port: 80",
  "templates/web.yaml": deployment("web", "image: nginx\n        ports:\n        - containerPort: {{ .Values.port }}"),
});
const showing = (...expressions) => ({
  "templates/shown.yaml": configMap("shown", `data: {a: {{ list (${expressions.join(") (")}) | toJson | quote }}}`),
});
const crd = (kind) =>
  `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: ${kind.toLowerCase()}s.a.example}\nspec:\n  group: a.example\n  scope: Namespaced\n  names: {kind: ${kind}, plural: ${kind.toLowerCase()}s}\n  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]\n`;
const has = (version) => `.Capabilities.APIVersions.Has "${version}"`;

async function shown(files, ...args) {
  const { stdout, stderr } = await runCli(["render", ...args], files);
  const found = loadYaml(stdout).find((object) => object.metadata.name === "shown");
  expect(found, stderr).toBeDefined();
  return JSON.parse(found.data.a);
}

describe("a chart that nothing deploys", () => {
  test.each([
    ['{{ required "set a host" .Values.host }}', "unchecked", "set a host"],
    ["{{ .Values.image.tag }}", "unchecked", "nil pointer evaluating interface {}.tag"],
    ["{{ with $.Values }}{{ .image.tag }}{{ end }}", "unchecked", "nil pointer"],
    ["{{ if }}", "invalid", "missing value for if"],
    ["{{ if .Values.port }}{{ .Value.image.tag }}{{ end }}", "invalid", "<.Value.image.tag>: nil pointer"],
    ["{{ .Release.Nmae.a }}", "invalid", "nil pointer"],
    ['{{ include "web.nmae" . }}', "invalid", 'no template "web.nmae"'],
    ["{{ b64enc 1 2 }}", "invalid", "wrong number of args"],
  ])("a chart that fails on %s is %s, with helm's reason", async (template, code, reason) => {
    const files = { ...web, "web/templates/web.yaml": template, "a.yaml": configMap("a") };
    const { issues, messages } = await render(files);
    expect(issues).toEqual([`web/${code === "invalid" ? "templates/web" : "Chart"}.yaml:1 error ${code}`]);
    expect(messages).toContain(reason);
  });

  test("values that do not parse are an error, and those that its schema misses are not", async () => {
    expect((await render({ ...web, "web/values.yaml": "a: [" })).issues).toEqual(["web/values.yaml:1 error invalid"]);
    const malformed = { ...web, "web/values.schema.json": '{"type": 4}' };
    expect((await render(malformed)).issues).toEqual(["web/Chart.yaml:1 error invalid"]);
    const { issues, messages } = await render({ ...web, "web/values.schema.json": '{"required": ["host"]}' });
    expect(issues).toEqual(["web/Chart.yaml:1 error unchecked"]);
    expect(messages).toContain("host");
  });

  test("is checked with each file that chart-testing takes, and printed with none", async () => {
    const ci = { "web/ci/big-values.yaml": "# Big\nport: 80800", "web/ci/other.yaml": "port: 0" };
    const { issues } = await render({ ...web, ...ci });
    expect(issues).toEqual([expect.stringMatching(/^web\/ci\/big-values.yaml:2 error .*containerPort$/)]);
    const { status, stdout } = await runCli(["render", "web"], { ...web, "web/ci/a-values.yaml": "port: 81" });
    expect([status, stdout.match(/containerPort: \d+/g)]).toEqual([0, ["containerPort: 80"]]);
  });

  test("may leave a required value to its ci/ files, each of which must give it", async () => {
    const files = chart("web", {
      ...showing('required "set a host" .Values.host'),
      "ci/a-values.yaml": "host: a",
      "ci/b-values.yaml": "port: 1\nhost: ''",
    });
    expect((await render(files)).issues).toEqual([
      "web/Chart.yaml:1 warning unchecked",
      "web/ci/b-values.yaml:2 error invalid",
    ]);
  });
});

describe(".Capabilities", () => {
  test("follows the release and the gates, and has nothing that only helm knows", async () => {
    const asked = [
      "policy/v1beta1",
      "resource.k8s.io/v1/ResourceClaim",
      "storage.k8s.io/v1beta1",
      "route.openshift.io/v1",
    ];
    const files = chart("web", showing(...asked.map(has), ".Capabilities.KubeVersion.GitVersion"));
    expect(await shown(files, "web", "--kubernetes-version=1.34.2")).toEqual([false, true, false, false, "v1.34.2"]);
    const older = ["--kubernetes-version=1.32", "--feature-gates=VolumeAttributesClass=true"];
    expect(await shown(files, "web", ...older)).toEqual([false, false, true, false, "v1.32.0"]);
  });

  test("may be missing, and a field of the chart's own may have the name APIVersions", async () => {
    const fields = ["(.Absent).APIVersions", '(dict "APIVersions" "a").APIVersions', "(.Values).APIVersions"];
    const files = chart("web", { ...showing(...fields), "values.yaml": "APIVersions: [b]" });
    expect(await shown(files, "web")).toEqual([null, "a", ["b"]]);
  });

  test("has the CRDs of other charts, the context, --crd and crds/, and not those of its own templates", async () => {
    const kinds = ["Other", "Context", "Flag", "Own", "Late", "Absent"];
    const files = {
      ...chart("repo/web", {
        ...showing(...kinds.map((kind) => has(`a.example/v1/${kind}`))),
        "crds/a.yaml": crd("Own"),
        "templates/crd.yaml": `{{/* */}}${crd("Late")}`,
      }),
      ...chart("repo/operator", {
        "templates/crd.yaml": crd("Other").replace("kind: Other", "kind: {{ title `other` }}"),
      }),
      "context.yaml": crd("Context"),
      "flag.yaml": crd("Flag"),
    };
    const seen = await shown(files, "repo", "--context=context.yaml", "--crd=flag.yaml");
    expect(seen).toEqual([true, true, true, true, false, false]);
  });
});

describe("lookup", () => {
  const kept = {
    "templates/secret.yaml": `{{ $old := lookup "v1" "Secret" .Release.Namespace "seed" }}
apiVersion: v1\nkind: Secret\nmetadata: {name: seed}\nimmutable: true
data: {a: {{ dig "data" "a" (randAlphaNum 24 | b64enc) $old }}}`,
    "ci/a-values.yaml": "a: 1",
  };

  test("finds what each release made itself, so a random value is kept", async () => {
    const files = { ...chart("before/web", kept), ...chart("after/web", kept) };
    const { status, stdout } = await runCli(["validate", "--render", "--previous=before", "after"], files);
    expect([status, stdout]).toEqual([0, expect.stringContaining("valid")]);
    const forgetful = { "templates/secret.yaml": kept["templates/secret.yaml"].replace('"seed" }}', '"other" }}') };
    const changed = await runCli(["validate", "--render", "--previous=before", "after"], {
      ...files,
      ...chart("after/web", forgetful),
    });
    expect(changed.stdout).toContain("immutable");
  });

  test("gives the context's objects as they are stored", async () => {
    const secret = '(lookup "v1" "Secret" "shop" "a")';
    const files = {
      ...chart(
        "web",
        showing(`${secret}.data`, `${secret}.type`, 'lookup "v1" "Secret" "other" "a"', ".Release.IsUpgrade"),
      ),
      "context.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: a, namespace: shop}\nstringData: {b: c}",
    };
    expect(await shown(files, "web", "--context=context.yaml")).toEqual([{ b: "Yw==" }, "Opaque", {}, false]);
  });

  test.each([
    ['(lookup "v1" "Secret" "a" "b").data.c', "unchecked", "at <(lookup …)>: nil pointer"],
    ['lookup "v1" "Secret" .Values.absent "b"', "invalid", "at <lookup>: wrong type"],
    [".Capabilities.APIVersions.Hass 1", "invalid", "at <.Capabilities.APIVersions>: can't evaluate field Hass"],
  ])("the error of %s has its line, and nothing of what was rewritten", async (action, code, reason) => {
    const files = chart("web", { "templates/a.yaml": `\n{{ ${action} }}`, "ci/a-values.yaml": "a: 1" });
    const { issues, messages } = await render(files);
    expect(issues.at(-1)).toContain(`error ${code}`);
    expect(messages).toContain(reason);
    expect(messages).toContain("web/templates/a.yaml:2:");
    expect(messages).not.toContain("kubekinds");
  });

  test.each(["pretty", "json", "github"])("what it takes from a Secret is not in a report as %s", async (format) => {
    const word = '(lookup "v1" "Secret" "shop" "db").data.word | b64dec';
    const { status, stdout } = await runCli(["validate", "--render", "--context=context.yaml", "-o", format, "web"], {
      ...chart("web", {
        "templates/web.yaml": deployment("web", `image: nginx\n        imagePullPolicy: {{ ${word} }}`),
      }),
      "context.yaml":
        "apiVersion: v1\nkind: Secret\nmetadata: {name: db, namespace: shop}\nstringData: {word: hunter2}",
    });
    expect([status, stdout.includes("imagePullPolicy"), stdout.includes("hunter2")]).toEqual([1, true, false]);
  });

  test("a failure for want of an object is no fault of the chart's", async () => {
    const files = chart("web", {
      "templates/_a.tpl": '{{ define "a" }}{{ (lookup "v1" "Secret" "shop" "a").data.b }}{{ end }}',
      ...showing('include "a" .'),
      "ci/a-values.yaml": "a: 1",
    });
    const { issues, messages } = await render(files);
    expect(new Set(issues)).toEqual(new Set(["web/Chart.yaml:1 error unchecked"]));
    expect(messages).toContain("--context");
  });
});

test("a repeated key is only a warning in a template that the repository does not have", async () => {
  const repeating = chart("web", { "templates/a.yaml": configMap("a", "data:\n  b: c\n  b: d") });
  expect((await render(repeating)).issues).toEqual([expect.stringContaining("error data.b")]);
  const packed = spawnSync("tar", ["-cz", "web"], { cwd: folderWith(repeating) }).stdout;
  const files = chart("top", { "charts/web-1.0.0.tgz": packed });
  expect((await render(files)).issues).toEqual(["top/Chart.yaml:1 warning data.b"]);
  expect((await runCli(["validate", "--render", "--previous=top", "top"], files)).status).toBe(0);
});

test.each(["helm", "places"])("the example of %s.md runs", (page) => {
  const [{ code, output }] = blocksOf(`docs/${page}.md`);
  const PATH = join(ROOT, "test/node_modules/.bin") + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, TMPDIR: folderWith({}) };
  expect(spawnSync("sh", ["-ec", code], { env, encoding: "utf8" }).stdout).toBe(output);
});

test("helm 3 cannot install one object twice, and helm 4 can", async () => {
  const files = chart("web", { "templates/a.yaml": `${configMap("a")}---\n${configMap("{{ `a` }}")}` });
  const statusWith = async (bin) =>
    (await runCliIn(folderWith(files), ["validate", "--render", "web"], { PATH: bin })).status;
  expect(await statusWith(process.env.KUBEKINDS_DEPLOYERS_BIN)).toBe(1);
  expect(await statusWith(process.env.KUBEKINDS_CLUSTER_BIN)).toBe(0);
});

test("a CRD that is new in crds/ gets a warning at an upgrade", async () => {
  const old = { "crds/a.yaml": crd("Old") };
  const files = { ...chart("before/web", old), ...chart("after/web", { ...old, "crds/b.yaml": crd("New") }) };
  const { resources } = await validateJson(["--render", "--previous=before", "after"], files);
  const issues = resources.flatMap(({ name, issues }) => issues.map(({ severity }) => `${name} ${severity}`));
  expect(issues).toEqual(["news.a.example warning"]);
});
