// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadYaml } from "@kubekinds/yaml";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { configMap, folderWith, runCli, runCliIn, validateJson } from "../../../test/run-cli.js";
import { flagOf } from "./option.js";
import { OPTIONS } from "./table.js";

const SAMPLE = readFileSync(new URL("../../../test/samples/config-format-1.yaml", import.meta.url), "utf8");
const SCHEMA = JSON.parse(readFileSync(new URL("../../../dist/config.schema.json", import.meta.url), "utf8"));
const fitsSchema = (text) => new Ajv({ allowUnionTypes: true }).validate(SCHEMA, loadYaml(text)[0]);

test("a file of format 1 holds from a folder below it", async () => {
  const folder = folderWith({
    "kubekinds.yaml": SAMPLE,
    "apps/a.yaml": configMap("old-a", "colour: red\ndata: {a: b, a: c}\n"),
    "apps/b.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: b}\nspec:\n  ports:\n  - port: ${PORT}\n",
    "apps/c.yaml": "apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: c}\n",
    "apps/x/d.draft.yaml": configMap("_"),
    "apps/x/vendor/e.yaml": configMap("_"),
  });
  const { stdout } = await runCliIn(join(folder, "apps"), ["validate", "."]);
  expect(JSON.parse(stdout).summary).toMatchObject({
    files: 3,
    valid: 2,
    invalid: 0,
    skipped: 1,
    warnings: 1,
    ignored: 1,
  });
  expect(fitsSchema(SAMPLE)).toBe(true);
});

test.each([
  [[], 1],
  [["--no-warnings-as-errors"], 0],
  [["--unknown-fields", "ignore"], 0],
  [["--no-config", "--unknown-fields", "warning"], 0],
  [["--config", "other/lax.yaml"], 0],
])("flags win: %j", async (args, status) => {
  const files = {
    "kubekinds.yaml": "\uFEFFunknownFields: warning\r\nwarningsAsErrors: true\r\n",
    "other/lax.yaml": "unknownFields: ignore\ncrd:\n",
    "a.yaml": configMap("a", "x: 1"),
  };
  expect((await validateJson([...args, "a.yaml"], files)).status).toBe(status);
});

test("--exclude adds to the file's, and both hold for named files", async () => {
  const files = { "kubekinds.yaml": "exclude: ./a.yaml", "a.yaml": "[", "x/a.yaml": configMap("a"), "x/b.yml": "[" };
  const { resources } = await validateJson(["--exclude", "*.yml", "a.yaml", "x/a.yaml", "x/b.yml"], files);
  expect(resources).toMatchObject([{ file: "x/a.yaml" }]);
});

test("an ignore in the file is reported as unused only by a run on a folder", async () => {
  const files = { "kubekinds.yaml": "ignore:\n- code: type\n", "a.yaml": configMap("a") };
  expect((await validateJson(["."], files)).resources.at(-1)).toMatchObject({
    file: "kubekinds.yaml",
    issues: [{ line: 2 }],
  });
  expect((await validateJson(["a.yaml"], files)).summary.warnings).toBe(0);
});

test.each([
  ["\nexlude: [a]", '2:1: exlude is not an option; did you mean "exclude"?'],
  ["ignore-unknown-kinds: true", 'did you mean "ignoreUnknownKinds"?'],
  ["verbose: 1", "verbose must be true or false"],
  ["output: xml", "output must be one of pretty, json"],
  ["skip: [[a]]", "skip must be text"],
  ["set: [a]", "set must be a mapping"],
  ["ignore: [{feild: a}]", 'did you mean "field"?'],
  ["ignore: [{reason: a}]", "needs at least one of"],
  ["ignore: [{code: requierd}]", 'did you mean "required"?'],
  ["updateBaseline: true", "only as a flag"],
  ["format: 2", "a later release"],
  ["[verbose]", "must be a mapping"],
])("%j is refused, and by the schema too", async (text, message) => {
  const { status, stderr } = await runCli(["validate", "."], { "kubekinds.yaml": text });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^kubekinds: kubekinds\.yaml:\d+:\d+: .*\n$/)]);
  expect(stderr).toContain(message);
  expect(fitsSchema(text)).toBe(false);
});

test.each([
  ["kubernetesVersion: 1.20", '"1.20"'],
  ["verbose: true\nverbose: false", "repeated"],
  ["verbose: true\n---\nrender: true", "one document"],
])("%j is refused", async (text, message) => {
  expect(await runCli(["validate", "."], { "kubekinds.yaml": text })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("--config-schema prints the schema that is shipped", async () => {
  expect(JSON.parse((await runCli(["validate", "--config-schema"])).stdout)).toEqual(SCHEMA);
});

test("the manual lists every option", () => {
  const manual = readFileSync(new URL("../../../../../docs/cli.md", import.meta.url), "utf8");
  expect(Object.keys(OPTIONS).filter((key) => !new RegExp(`\`--${flagOf(key)}[ \`]`).test(manual))).toEqual([]);
});
