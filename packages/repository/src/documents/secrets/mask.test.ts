import { expect, test } from "vitest";
import { runCli } from "../../../../kubekinds/test/run-cli.js";

const HEAD = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n";
const JSON_SECRET = '{"apiVersion":"v1","kind":"Secret","metadata":{"name":"a"},"stringData":{"a":"hunter2"},"x":1}';

test.each([
  ["a bad value", `${HEAD}data:\n  a: hunter2!\n`],
  ["a value on the line above", `${HEAD}stringData:\n  a: hunter2\n  b: 5\n`],
  ["a block", `${HEAD}stringData:\n  a: |\n    hunter2: x\n  b: 5\n`],
  ["a block that lacks its bar", `${HEAD}stringData:\n  a:\n    hunter2: x\n  b: 5\n`],
  ["a comment", `${HEAD}# was hunter2\nx: 1\n`],
  ["an annotation", "apiVersion: v1\nkind: Secret\nmetadata:\n  annotations: {applied: hunter2}\n  name: A_\n"],
  ["a missing space", `${HEAD}stringData:\n  a:hunter2\n`],
  ["a number", `${HEAD}stringData:\n  a: 0x4242\n`],
  ["a repeated key", `${HEAD}stringData: {a: hunter2, a: hunter2, a: hunter22}\n`],
  ["bad syntax", `${HEAD}stringData:\n  a: *hunter2\n`],
  ["minified JSON", JSON_SECRET],
  ["a List", `{"apiVersion":"v1","kind":"List","items":[${JSON_SECRET},{"kind":"Pod"}]}`],
  ["another object", `{"apiVersion":"x.test/v1","objects":[${JSON_SECRET}],"kind":"Template"}`],
  ["a misspelt kind", "apiVersion: v1\ndata: {a: hunter2}\nkind: Secert\n"],
  ["a key with no space after it", `${HEAD}stringData: {a:hunter2}\n`],
  ["a forgotten separator", `${HEAD}data:\n  a: hunter2\n  b: 4242\napiVersion: v1\nkind: ConfigMap\n`],
  ["a separator in a block", `${HEAD}stringData:\n  a: |\n    x\n---\n    y\n---\n    kind: hunter2\n`],
  ["a block that ends early", `${HEAD}stringData:\n  a: |\n    x\n  hunter2: 5\nhunter2b: 5\n`],
  ["a value that runs into the name", "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n    hunter2\n"],
  [
    "a Secret in a string",
    `apiVersion: v1\nkind: ConfigMap\ndata:\n  a: |\n    kind: Secret\n    data: {a: hunter2}\n  b: 5\n`,
  ],
  ["the document before", `${HEAD}stringData: {a: hunter2}\n---\nkind: Pod\n`],
])("no report shows a Secret's value: %s", async (_, text) => {
  for (const output of ["pretty", "json"]) {
    const { status, stdout, stderr } = await runCli(["validate", "-o", output, "a.yaml"], { "a.yaml": text });
    expect(status).toBe(1);
    expect(stdout + stderr).not.toMatch(/hunter2|4242|16962/);
  }
});

test("the frame keeps the keys", async () => {
  const { stdout } = await runCli(["validate", "a.yaml"], { "a.yaml": `${HEAD}data:\n  token: not base 64\n` });
  expect(stdout).toContain("  4 | data:\n  5 |   token: •••\n    |          ^^^\n");
});

test.each([
  ["a misspelt field", `${HEAD}data: {a: YQ==}\ntpye: Opaque\n`, "tpye: is not a known field"],
  ["the rule's own words", `${HEAD}stringData: {a/b: x-y_z.}\n`, '"-", "_" and "."'],
  ["a name that a value repeats", `${HEAD}stringData: {user: a, port: 1}\n`, "error Secret a\n"],
  ["a block after a block", `${HEAD}stringData:\n  a: |\n    x\n  b/c: |\n    x\n`, 'stringData["b/c"]'],
  ["the key of a block", `${HEAD}data:\n  a: YQ==\n  b: |\n    not base 64\n`, "data.b: "],
  ["the next object", `${HEAD}data: {a: YQ==}\n---\napiVersion: v1\nkind: Pod\nmetadata: {name: B}\n`, "{name: B}"],
  [
    "an object that refers to a Secret",
    "apiVersion: v1\nkind: Event\nmetadata: {name: a}\nrelated: {kind: Secret, x: 1}\n",
    "x: 1}",
  ],
])("what cannot be a value is shown: %s", async (_, text, shown) => {
  expect((await runCli(["validate", "a.yaml"], { "a.yaml": text })).stdout).toContain(shown);
});

test("a value is hidden in whatever way an issue repeats it", async () => {
  const expressions = {
    type: "object",
    "x-kubernetes-validations": [{ rule: "false", messageExpression: "'no ' + self.data.a" }],
  };
  const data = { type: "object", properties: { a: { type: "string", maxLength: 9 } } };
  const schema = { openAPIV3Schema: { ...expressions, properties: { data } } };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "safes.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Safe", plural: "safes" },
      versions: [{ name: "v1", served: true, storage: true, schema }],
    },
  };
  const safe = (value) => `apiVersion: example.com/v1\nkind: Safe\nmetadata: {name: a}\ndata: {a: ${value}}\n`;
  const files = { "crd.json": JSON.stringify(crd), "a.yaml": safe("hunter2"), "b.yaml": safe("4242") };
  const { stdout } = await runCli(["validate", "-o", "json", "."], files);
  expect(stdout.match(/"message":"[^"]*•••/g)).toHaveLength(2);
  expect(stdout).not.toMatch(/hunter2|4242|"quoted"/);
});
