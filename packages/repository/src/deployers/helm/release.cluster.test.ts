// Needs helm, but no server.
import { realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { loadYaml } from "@kubekinds/yaml";
import { expect, test } from "vitest";
import { configMap, folderWith } from "../../../../kubekinds/test/run-cli.js";
import { findManifests } from "../../documents/find-manifests.js";
import { NotBuilt } from "../deployer.js";
import { SourceFiles } from "../source-files.js";
import { isFromCrds, releaseRoot, STAND_IN } from "./release.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

const CHART = "apiVersion: v2\nname: web\nversion: 1.0.0\n";
const inline = (values, unknowns) => ({ values, unknowns, originOf: (path) => ({ file: path.join(".") }) });
const unknownAt = (path, text) => ({ path, standIns: [text], words: ["uabcdefg"] });

/** `asked` are the remote charts that were asked for, each of which is the folder of its name. */
async function build(files, release = {}, options = {}) {
  const top = realpathSync(folderWith({ "web/Chart.yaml": CHART, ...files }));
  const sources = new SourceFiles([{ name: join(top, "web/Chart.yaml"), text: CHART, top }]);
  const asked = [];
  const remotes = {
    chart: async (reference) => asked.push(reference) && join(top, reference.name),
    file: () => Promise.reject(new NotBuilt("fetch", "it downloads a file")),
  };
  const cluster = { kubernetesVersion: "v1.34.0", outcomes: new Map(), note() {} };
  const values = release.values?.map((layer) => (layer.file ? { file: join(top, layer.file) } : layer)) ?? [];
  const whole = { chart: join(top, "web"), name: "a", origin: { file: "release" }, ...release, values };
  const result = await releaseRoot(whole, sources, { remotes, cluster, ...options })
    .build()
    .catch((error) => error);
  return Object.assign(result, { asked, objects: loadYaml(result.text ?? "") });
}

const showing = (data) => ({ "web/templates/a.yaml": configMap("a", `data: ${data}`) });

test("a later layer wins, whatever its form", async () => {
  const set = (flag, argument) => ({ flag, argument });
  const files = { ...showing("{{ toJson .Values }}"), "web/values.yaml": "z: 1", "a,b.yaml": "a: 1\nb: 1\nc: 1" };
  const values = [{ file: "a,b.yaml" }, set("set-string", "a=2,b=2"), inline({ b: 3 }), set("set", "a=4")];
  expect((await build(files, { values })).objects[0].data).toEqual({ a: 4, b: 3, c: 1, z: 1 });
  const inOrder = { values: values.slice(0, 2), withoutDefaults: true };
  expect((await build(files, inOrder)).objects[0].data).toEqual({ a: "2", b: "2", c: 1 });
});

test.each([
  ['{{ required "set it" .Values.db.host }}', { db: { host: "" } }, "db.host"],
  ['{{ required "set it" .Values.host }}', {}, "release"],
  ['{{ if gt .Values.size 3.0 }}\n{{ fail "too big" }}{{ end }}', { size: 4 }, "size"],
  ["{{ .Values.image.tag }}", { image: "nginx" }, "image"],
  ["{}", { port: { number: "http" } }, "port.number"],
  ["{}", { port: { nubmer: 80 } }, "port.nubmer"],
])("%s with %j is invalid at %s", async (template, values, file) => {
  const port = { additionalProperties: false, properties: { number: { type: "integer" } } };
  const files = { ...showing(template), "web/values.schema.json": JSON.stringify({ properties: { port } }) };
  expect(await build(files, { values: [inline(values)] })).toMatchObject({ verdict: "invalid", place: { file } });
});

test("a values file that does not parse is named, and its values are not", async () => {
  const { message, place } = await build({ "v.yaml": "a: 1\nb: hunter2secret: c" }, { values: [{ file: "v.yaml" }] });
  expect(place).toEqual({ file: expect.stringMatching(/v\.yaml$/), line: 2 });
  expect(message).toMatch(/v\.yaml/);
  expect(message).not.toContain("hunter2");
});

test("helm's error does not show a short number from a Secret", async () => {
  const files = { ...showing("{}"), "web/values.schema.json": '{"properties": {"pin": {"maximum": 5}}}' };
  expect((await build(files, { values: [inline({ pin: 987 })] })).message).toContain("got 987, want 5");
  expect((await build(files, { values: [{ ...inline({ pin: 987 }), isSecret: true }] })).message).toContain(
    "got •••, want 5",
  );
});

test.each(["Web", "a".repeat(54), "--debug", ""])("%j is no name for a release", async (name) => {
  expect(await build({}, { name })).toMatchObject({ verdict: "invalid", message: expect.stringContaining("53") });
});

test("whatever a template makes of an unknown value is unknown", async () => {
  const data = ["host", "host | sha256sum", "host | b64enc", "host | upper", "port | int", "size"];
  const files = {
    ...showing(`[${data.map((each) => `{{ .Values.${each} }}`)}]`),
    "web/values.schema.json": '{"properties": {"port": {"type": "integer"}, "size": {"type": "integer"}}}',
  };
  const unknowns = [unknownAt(["host"], "a.uabcdefg"), unknownAt(["port"], "uabcdefg")];
  const layer = (size) => inline({ host: "a.uabcdefg", port: "uabcdefg", size }, unknowns);
  const { objects, omission } = await build(files, { values: [layer(3)] });
  expect(objects[0].data).toEqual([...Array(5).fill(expect.stringContaining(STAND_IN)), 3]);
  expect(omission.isLoss).toBe(true);
  expect(await build(files, { values: [layer("big")] })).toMatchObject({ verdict: "invalid", place: { file: "size" } });
});

test("helm's error does not show what stood in for an unknown value", async () => {
  const values = [inline({ tag: "v-uabcdefg" }, [unknownAt(["tag"], "v-uabcdefg")])];
  const { verdict, message } = await build(showing('{{ fail (print "no " (upper .Values.tag)) }}'), { values });
  expect([verdict, message]).toEqual(["unchecked", expect.stringContaining("no V-…;")]);
});

test("a key that a template makes of an unknown value is unknown", async () => {
  const values = [inline({ key: "a_uabcdefg" }, [unknownAt(["key"], "a_uabcdefg")])];
  const { objects } = await build(showing("{ {{ upper .Values.key }}: b, c: d}"), { values });
  expect(Object.keys(objects[0].data).sort()).toEqual(["c", expect.stringContaining(STAND_IN)]);
});

test("a key that is not known is not one that the chart never reads, and its neighbour is", async () => {
  const values = [inline({ uabcdefg: 1, other: 1 }, [unknownAt(["uabcdefg"], "uabcdefg")])];
  const { issues } = await build(showing("{a: b{{ .Values.a }} }"), { values }, { references: true });
  expect(issues.map(({ origin }) => origin.file)).toEqual(["other"]);
});

test("values that cannot be read at all may be what a chart lacks", async () => {
  const values = [{ unknown: [], reason: "they are encrypted" }];
  expect((await build(showing('{{ required "set it" .Values.a }}'), { values })).verdict).toBe("unchecked");
  expect((await build(showing("{{ nothing }}"), { values })).verdict).toBe("invalid");
  const { objects, issues } = await build(showing("{a: {{ .Values.a }}, b: c}"), { values });
  expect([objects[0].data, issues[0].message]).toEqual([{ a: STAND_IN, b: "c" }, expect.stringContaining("encrypted")]);
});

test("a remote dependency has the version of Chart.lock, and lends its schemas to its parent", async () => {
  const dependency = (version) =>
    `dependencies: [{name: common, version: ${version}, repository: "https://a.example"}]`;
  const id = "https://schemas.example/common/values.schema.json";
  const files = {
    "web/Chart.yaml": CHART + dependency("^1.0.0"),
    "web/Chart.lock": dependency("1.0.0"),
    "web/values.schema.json": JSON.stringify({ $ref: id }),
    "common/Chart.yaml": CHART.replace("web", "common"),
    "common/values.schema.json": JSON.stringify({ $id: id, properties: { a: { $ref: "more/a.json#/count" } } }),
    "common/more/a.json": '{"count": {"$ref": "#/integer"}, "integer": {"type": "integer"}}',
  };
  const { asked, issues } = await build(files, { values: [inline({ a: 1 })] });
  expect([asked, issues]).toEqual([[{ repository: "https://a.example", name: "common", version: "1.0.0" }], []]);
  expect((await build(files, { values: [inline({ a: "one" })] })).place.file).toBe("a");
  const open = await build({ "web/values.schema.json": files["web/values.schema.json"] });
  expect(open.issues).toMatchObject([{ code: "unchecked", severity: "warning" }]);
});

test("each document of a crds/ file is known as one, whatever its own comments say", async () => {
  const named = (name) => configMap(name).replace(/^/, "# Source: web/templates/a.yaml\n");
  const files = {
    ...showing("{}"),
    "web/crds/a.yaml": `\ufeff---\n${named("b")}--- # Next\r\n${named("c")}`,
    "web/crds/b.yaml": named("d"),
  };
  const { text } = await build(files, { includeCrds: true });
  const found = [...findManifests({ name: "", text })].filter(({ hasValue }) => hasValue);
  expect(found.map((manifest) => `${manifest.reference.name} ${isFromCrds(manifest)}`)).toEqual([
    "b true",
    "c true",
    "d true",
    "a false",
  ]);
});

test("a file:// dependency must have the version that is asked for", async () => {
  const files = (range) => ({
    "web/Chart.yaml": `${CHART}dependencies: [{name: common, version: ${range}, repository: "file://../common"}]`,
    "common/Chart.yaml": CHART.replace("web", "common"),
  });
  expect((await build(files("1.x"))).verdict).toBeUndefined();
  expect(await build(files("2.x"), { isSample: true })).toMatchObject({
    verdict: "invalid",
    message: expect.stringContaining("common"),
  });
});
