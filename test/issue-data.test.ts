import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { ConfigMap, Secret } from "@kubekinds/core-v1";
import { edited } from "@kubekinds/testing";
import { loadYaml } from "@kubekinds/yaml";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { describe, expect, test } from "vitest";
import { crd, kiln } from "./support/crds.js";
import { configMap, deployment, pod } from "./support/objects.js";

const dataOf = (issues) => issues.map(({ path, field, code, message, severity, source, ...data }) => data);
const found = (value) => ({ value, quoted: [value] });

test.each([
  ["a name", edited(configMap, { "metadata.name": "A_" }), { rule: "dnsSubdomain", params: {}, ...found("A_") }],
  [
    "a bound",
    edited(pod, { "spec.containers.0.ports": [{ containerPort: 70000 }] }),
    { rule: "maximum", params: { limit: 65535 }, ...found(70000) },
  ],
  [
    "an enum",
    edited(pod, { "spec.restartPolicy": "never" }),
    { rule: "enum", params: { allowed: ["Always", "Never", "OnFailure"] }, ...found("never") },
  ],
  [
    "the width of an integer",
    edited(deployment, { "spec.replicas": 2 ** 31 }),
    { rule: "integer", params: { bits: 32 }, ...found(2 ** 31) },
  ],
  [
    "a comparison of two fields",
    edited(pod, { "spec.containers.0.resources": { requests: { cpu: "2" }, limits: { cpu: 1 } } }),
    { value: "2", quoted: [1, "2"] },
  ],
  ["a missing field", edited(pod, { "spec.containers.0.image": undefined }), {}],
])("the data of an issue about %s", (_, object, data) => {
  expect(dataOf(check(object))).toStrictEqual([data]);
});

test("a refused change quotes both sides", () => {
  const moved = { matchLabels: { app: "shop" } };
  const next = edited(deployment, { "spec.selector": moved, "spec.template.metadata.labels": moved.matchLabels });
  const [issue] = check(next, { previous: deployment });
  expect(issue).toMatchObject({ rule: "immutable", quoted: expect.arrayContaining(["web", "shop"]) });
});

test("a CRD's rules give their data", async () => {
  const spec = {
    type: "object",
    properties: {
      size: { type: "integer", minimum: 1 },
      code: { type: "string", pattern: "^a$" },
      port: { type: "string", anyOf: [{ enum: ["http"] }, { pattern: "^1$" }] },
      team: {
        type: "string",
        maxLength: 9,
        "x-kubernetes-validations": [{ rule: "self == 'a'", messageExpression: "'no team ' + self" }],
      },
    },
  };
  const [Kiln] = await compileCrds([crd(spec)]);
  const dataFor = (fields) => dataOf(Kiln.check(kiln(fields)));
  expect(dataFor({ size: 0 })).toEqual([{ rule: "minimum", params: { limit: 1 }, ...found(0) }]);
  expect(dataFor({ code: "b" })).toEqual([{ rule: "pattern", params: { pattern: "^a$" }, ...found("b") }]);
  expect(dataFor({ port: "b" })).toEqual([{ rule: "anyOf", params: {}, quoted: ["b"] }]);
  expect(dataFor({ team: "b" })).toEqual([{ rule: "cel", params: {}, quoted: ["no team b"] }]);
});

test("an issue stays small, and survives JSON, whatever the value", () => {
  const cycle = {};
  cycle.self = [cycle];
  for (const value of ["_".repeat(1e6), 10n ** 5000n, 2n ** 64n, Number.NaN, Infinity, cycle, Symbol(), () => {}]) {
    const issues = check({ ...deployment, spec: { ...deployment.spec, replicas: value } });
    expect(issues).toHaveLength(1);
    expect(JSON.stringify(issues).length).toBeLessThan(600);
    expect(JSON.parse(JSON.stringify(issues))).toStrictEqual(issues);
  }
});

test.each([
  [{ data: { a: "hunter2!" } }],
  [{ data: "hunter2" }],
  [{ data: { a: 424242 }, x: 1 }],
  [{ stringData: { a: 424242n, b: ["hunter2"] } }],
  [{ stringData: { "a/b": "hunter2" } }],
  [{ type: "kubernetes.io/dockerconfigjson", stringData: { ".dockerconfigjson": "hunter2" } }],
])("no value of a Secret can be reached from its issues: %o", (fields) => {
  const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "a" }, ...fields };
  const previous = { ...secret, immutable: true, data: { a: btoa("hunter2") }, stringData: undefined };
  let error: unknown;
  try {
    Secret.parse(secret);
  } catch (thrown) {
    error = thrown;
  }
  const all = [error, error.errors, check(secret, { previous }), ConfigMap.check("hunter2")];
  expect(inspect(all, { depth: null, showHidden: true }) + JSON.stringify(all)).not.toMatch(/hunter2|424242|aHVudGVy/);
});

/** The path of every scalar in a value. */
function scalarPaths(value, path = []) {
  if (typeof value !== "object" || value === null) return [path];
  return Object.entries(value).flatMap(([key, part]) => scalarPaths(part, [...path, key]));
}

describe("with each scalar of an example replaced in turn", () => {
  const folder = join(import.meta.dirname, "../tools/conformance/examples");
  const MARKS = ["zqxzqx", "zqxzqx _/", 918273, -918273];
  const MARK = /zqxzqx|918273\b/;

  test.each(readdirSync(folder))("`quoted` has what the message repeats, and nothing else: %s", (file) => {
    const wrong = new Set();
    for (const example of loadYaml(readFileSync(join(folder, file), "utf8"))) {
      for (const path of scalarPaths(example).filter(([key]) => key !== "kind" && key !== "apiVersion")) {
        for (const mark of MARKS) {
          const object = structuredClone(example);
          path.slice(0, -1).reduce((parent, key) => parent[key], object)[path.at(-1)] = mark;
          for (const { message, quoted = [], params } of [...check(object), ...check(object, { previous: example })]) {
            // A bound may be another field.
            const isListed = [...quoted, params?.limit].some((value) => MARK.test(value));
            const isIn = (value) => message.includes(value) || message.includes(JSON.stringify(value));
            if (MARK.test(message) !== isListed || !quoted.every(isIn)) wrong.add(`${message} ${quoted}`);
          }
        }
      }
    }
    expect([...wrong]).toEqual([]);
  });
});
