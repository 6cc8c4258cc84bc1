import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadYaml, toYaml } from "@kubekinds/yaml";
import fc from "fast-check";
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

test("any data becomes an expression with that value", () => {
  const values = fc.oneof(data, fc.constant(`\${process.exit()}\n\`\\\r\nx`));
  const property = fc.property(
    values,
    (value) => void expect(new Function(`return ${literal(value)}`)()).toEqual(value),
  );
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test.each([
  [`${configMap("a")}---\na: [`, "a.yaml:5:"],
  [configMap("a", "data: {a: b, a: c}"), "repeated"],
  ["a: 1", "apiVersion and a kind"],
  ["", "no manifests"],
])("prints nothing for %j", async (text, message) => {
  expect(await convert(text)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
