import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadYaml, toYaml } from "@kubekinds/yaml";
import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { data } from "../../../../yaml/test/arbitraries.js";
import { configMap, folderWith, runCli } from "../../../test/run-cli.js";
import { literal } from "./literal.js";

/** Inside the package, where the module's imports resolve. */
const SCRATCH = fileURLToPath(new URL("../../../.cache", import.meta.url));
const WEB = readFileSync(new URL("../../../../../examples/manifests/web.yaml", import.meta.url), "utf8");

const convert = (text) => runCli(["convert", "a.yaml"], { "a.yaml": text });
const load = (code) => import(join(folderWith({ "objects.ts": code }, SCRATCH), "objects.ts"));

test("prints imports, constants and a list, and counts the comments", async () => {
  expect(await convert(`# one\n${configMap("web-1", 'data:\n  a: "#b" # two\n  c: |\n    d\n    e\n')}`)).toEqual({
    status: 0,
    stdout: `import { ConfigMap } from "@kubekinds/core-v1";

export const web1ConfigMap = new ConfigMap({
  metadata: { name: "web-1" },
  data: {
    a: "#b",
    c: \`d
e
\`,
  },
});

export default [web1ConfigMap];
`,
    stderr: "The module imports @kubekinds/core-v1\nConverted 1 object; 2 comments could not be carried over.\n",
  });
});

test("the module gives back the same data, whatever the names", async () => {
  const scaler = (version) =>
    `{apiVersion: autoscaling/${version}, kind: HorizontalPodAutoscaler, metadata: {name: a}}`;
  const others = [
    scaler("v1"),
    scaler("v2"),
    configMap("1"),
    "{apiVersion: x.test/v1, kind: 'a*/b', n: 9007199254740993}",
  ];
  const text = [WEB, ...others].join("\n---\n");
  const { stdout, stderr } = await convert(text);
  const { default: objects } = await load(stdout);
  expect(loadYaml(toYaml(objects))).toEqual(loadYaml(text));
  expect(objects.map((object) => "validate" in object)).toEqual([...Array(8).fill(true), false]);
  expect(stderr).toContain("No package has x.test/v1 a*/b");
});

test("any data becomes an expression with that value", async () => {
  const values = [...fc.sample(data, { seed: 3, numRuns: 500 }), `\${process.exit()}\n\`\\\r\nx`];
  expect((await load(`export default ${literal(values)}`)).default).toEqual(values);
});

test("the module compiles, nulls included", async () => {
  const { stdout, stderr } = await convert(`${WEB}---\n${configMap("a, creationTimestamp: null")}`);
  const file = join(folderWith({ "objects.ts": stdout }, SCRATCH), "objects.ts");
  const options = {
    strict: true,
    skipLibCheck: true,
    types: [],
    lib: ["lib.es2022.d.ts"],
    module: ts.ModuleKind.NodeNext,
  };
  const program = ts.createProgram([file], options);
  expect(ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText)).toEqual([]);
  expect(stderr).toContain("Kept 1 null");
});

test.each([
  [`${configMap("a")}---\na: [`, "a.yaml:5:"],
  [configMap("a", "data: {a: b, a: c}"), "repeated"],
  ["a: 1", "apiVersion and a kind"],
  ["", "no manifests"],
])("prints nothing for %j", async (text, message) => {
  expect(await convert(text)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
