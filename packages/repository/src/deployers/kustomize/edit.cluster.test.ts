// What Flux and Argo CD ask of kustomize.
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { deployment } from "../../../../kubekinds/test/render.js";
import { configMap, folderWith } from "../../../../kubekinds/test/run-cli.js";
import { findManifests } from "../../documents/find-manifests.js";
import { lineOfOrigin } from "../known-objects.js";
import { SourceFiles } from "../source-files.js";
import { kustomizeRoot, postRender } from "./index.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

/** The path in the deployer's object stands for its place. */
const originOf = (path) => ({ file: ["asker", ...path].join(".") });

function open(files) {
  const top = folderWith(files);
  const sources = new SourceFiles([{ name: join(top, "none"), text: "", top }]);
  const show = (origin) => {
    const { file, line } = lineOfOrigin(origin, sources);
    return file.startsWith(top) ? `${file.slice(top.length + 1)}:${line}` : origin.file;
  };
  const read = (output) =>
    [...findManifests({ name: "output", ...output })]
      .filter(({ hasValue }) => hasValue)
      .map((manifest) => ({
        ...manifest.reference,
        source: /^# Source: (.*)/m.exec(manifest.source.text)?.[1],
        value: manifest.read(),
        placeOf: (...path) => show(output.trace(manifest, path)),
      }));
  const build = (request) =>
    kustomizeRoot({ folder: join(top, "app"), originOf, ...request }, sources, {})
      .build()
      .then(read, ({ verdict, message, place }) => `${verdict} ${place && show(place)}: ${message}`);
  return {
    build,
    post: async (output, request) => read(await postRender(output, { originOf, ...request }, sources, {})),
  };
}

const IMAGE = ["spec", "template", "spec", "containers", 0, "image"];

test("an edit takes the place of the folder's own field, and what it keeps is still found", async () => {
  const { build } = open({
    "app/kustomization.yaml":
      "NAMEPREFIX: own-\nresources: [web.yaml]\nimages:\n- {name: other, newTag: a}\n- {name: nginx, newTag: b}",
    "app/web.yaml": deployment("web"),
  });
  const edit = (own, from) => ({
    ...own,
    namePrefix: from(["prefix"], own.namePrefix.toUpperCase()),
    images: own.images.toReversed(),
  });
  const [web] = await build({ edit });
  expect(web.name).toBe("OWN-web");
  expect([web.placeOf(), web.placeOf("metadata", "name"), web.placeOf(...IMAGE)]).toEqual([
    "app/web.yaml:1",
    "asker.prefix",
    "app/kustomization.yaml:5",
  ]);
});

test("the folder may be a component, or have a kustomization only by its deployer", async () => {
  const component = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [a.yaml]";
  const files = { "app/a.yaml": configMap("a"), "app/b.yaml": configMap("b") };
  const generated = { resources: ["b.yaml"] };
  expect(await open({ ...files, "app/kustomization.yaml": component }).build({ generated })).toMatchObject([
    { name: "a" },
  ]);
  expect(await open(files).build({ generated })).toMatchObject([{ name: "b" }]);
  expect(await open(files).build({ generated: { resources: [] } })).toEqual([]);
  expect(await open(files).build({})).toMatch(/^invalid .*app has no kustomization/);
});

test.each([
  ["resources: [../a.yaml]", { refuses: { outside: "a cause" } }, /^invalid app\/kustomization.yaml:1: .*a cause$/],
  [
    "helmCharts: [{name: c, repo: 'https://charts.example'}]",
    { refuses: { charts: "a cause" } },
    /^invalid .*a cause$/,
  ],
  ["generators: ['{apiVersion: a/v1, kind: A}']", { refuses: { plugins: "a cause" } }, /^invalid .*a cause$/],
  [
    "\nresources: [../a.yaml]",
    { lacks: (path) => (path.endsWith("a.yaml") ? "is ignored" : undefined) },
    /^invalid app\/kustomization.yaml:2: ..\/a.yaml is ignored/,
  ],
  [
    "resources: []",
    { edit: (own, from) => ({ ...own, components: [from(["a"], "../..")] }) },
    /^invalid asker.a: .* outside/,
  ],
  ["resources: []\nnamespce: a", { edit: (own) => own }, /^invalid app\/kustomization.yaml:2: .*"namespace"/],
])("%j is refused, case %#", async (kustomization, request, refusal) => {
  expect(await open({ "app/kustomization.yaml": kustomization, "a.yaml": configMap("a") }).build(request)).toMatch(
    refusal,
  );
});

test("a deployer may pass over unknown fields, and a base may lie outside a restricted folder", async () => {
  const { build } = open({
    "app/kustomization.yaml": "resources: [../base]\nnamespce: a\nimages: [{name: a, tag: a}]",
    "base/kustomization.yaml": "configMapGenerator: [{name: a, files: [values.yaml]}]",
    "base/values.yaml": "a: 1",
  });
  const [generated] = await build({ dropsUnknownFields: true, refuses: { outside: "a cause" } });
  expect([generated.placeOf(), generated.placeOf("data", "values.yaml")]).toEqual([
    "base/kustomization.yaml:1",
    "base/values.yaml:1",
  ]);
});

test("a post-renderer keeps each object's template and trace", async () => {
  const parts = {
    "crds/a.yaml": configMap("crd"),
    "templates/web.yaml": deployment("web"),
    "templates/a.yaml": configMap("a"),
  };
  const rendered = {
    text: Object.entries(parts)
      .map(([name, text]) => `---\n# Source: c/${name}\n${text}\n`)
      .join(""),
    trace: ({ reference }, path) => ({ file: ["helm", reference.name, ...path].join(".") }),
  };
  const patch =
    "kind: Deployment\napiVersion: apps/v1\nmetadata: {name: web}\nspec: {template: {spec: {containers: [{name: b}]}}}";
  const edit = (own, from) => ({ ...own, nameSuffix: "-x", patches: [from(["patches", 0], { patch })] });
  const objects = await open({}).post(rendered, { edit, skip: ({ reference }) => reference.name === "crd" });
  expect(objects.map(({ name, source }) => `${name} ${source}`)).toEqual([
    "crd c/crds/a.yaml",
    "web-x c/templates/web.yaml",
    "a-x c/templates/a.yaml",
  ]);
  const [crd, web] = objects;
  expect([crd.placeOf("metadata", "name"), web.placeOf(...IMAGE), web.placeOf(...IMAGE.with(4, 1))]).toEqual([
    "helm.crd.metadata.name",
    "asker.patches.0.patch",
    `helm.web.${IMAGE.join(".")}`,
  ]);
});
