import { describe, expect, test } from "vitest";
import { configMap, validateJson } from "../../../test/run-cli.js";

const POD = `apiVersion: v1
kind: Pod
metadata: {name: web-1, namespace: shop}
spec:
  containers:
  - name: a
    image: a
    one: 1
  - name: b
    image: b
    two: 2
  hostPID: x
`;
const [ONE, TWO, PID] = ["spec.containers[0].one", "spec.containers[1].two", "spec.hostPID"];

async function left(text, ...args) {
  const { resources } = await validateJson([...args, "a.yaml"], { "a.yaml": text });
  return resources.flatMap(({ issues }) => issues.map(({ field, line }) => field || `unused at ${line}`));
}

test.each([
  ["unknown-field", [PID]],
  ["kind=pod", []],
  ["kind=v1/Pod,name=web-*,namespace=shop,code=type", [ONE, TWO]],
  ["field=spec.containers[1]", [ONE, PID]],
  ["field=spec.containers[*].one", [TWO, PID]],
  ["field=spec.host", [ONE, TWO, PID, "unused at 1"]],
  ["kind=Pod,name=web", [ONE, TWO, PID, "unused at 1"]],
])("--ignore %s", async (rule, fields) => {
  expect(await left(POD, "--ignore", rule)).toEqual(fields);
});

describe("a comment", () => {
  test.each([
    ["one: 1", "one: 1 # kubekinds-ignore", [TWO, PID]],
    ["  - name: a", "  # kubekinds-ignore unknown-field -- for a newer cluster\n  - name: a", [TWO, PID]],
    ["  containers:", "  containers: #kubekinds-ignore: type, unknown-field", [PID]],
    ["kind: Pod", "kind: Pod\n# kubekinds-ignore-object unknown-field", [PID]],
    ["one: 1", "one: 1 # kubekinds-ignore type", [ONE, TWO, PID, "unused at 8"]],
    ["one: 1", "one: '# kubekinds-ignore'", [ONE, TWO, PID]],
  ])("in place of %j: %j", async (plain, commented, fields) => {
    expect(await left(POD.replace(plain, commented))).toEqual(fields);
  });

  test("counts only for its own document or item", async () => {
    const item = "- {apiVersion: v1, kind: ConfigMap, metadata: {name: KEY}, KEY: 1}\n";
    const items = ["a", "b", "c"].map(
      (key) => `${key === "b" ? "# kubekinds-ignore-object\n" : ""}${item.replaceAll("KEY", key)}`,
    );
    const text = `# kubekinds-ignore-object\n${configMap("z", "z: 1\n")}---\napiVersion: v1\nkind: List\nitems:\n${items.join("")}`;
    expect(await left(text)).toEqual(["a", "c"]);
  });

  test("with a misspelt code gets a suggestion", async () => {
    const { resources } = await validateJson(["a.yaml"], {
      "a.yaml": configMap("a", "x: 1 # kubekinds-ignore unknown-feild"),
    });
    expect(resources[1].issues[0].message).toContain('did you mean "unknown-field"');
  });
});

test.each([
  [[], 0, { warnings: 1 }],
  [["--warnings-as-errors"], 0, { warnings: 1 }],
  [["--unused-ignores", "error"], 1, { invalid: 1 }],
  [["--unused-ignores", "ignore"], 0, { warnings: 0 }],
])("an unused ignore under %j", async (args, status, summary) => {
  const files = { "a.yaml": configMap("a", "x: 1 # kubekinds-ignore\ndata: {} # kubekinds-ignore\n") };
  expect(await validateJson([...args, "a.yaml"], files)).toMatchObject({
    status,
    summary: { valid: 1, ignored: 1, ...summary },
  });
});

test.each([
  ["cert-manager.io/v1", "Certificate", "skipped"],
  ["serving.knative.dev/v1", "Service", "skipped"],
  ["gateway.networking.k8s.io/v1", "HTTPRoute", "skipped"],
  ["argoproj.io/v1alpha1", "Application", "skipped"],
  ["argoproj.io/v1alpha1", "Rolout", "invalid"],
  ["v1", "Deployment", "invalid"],
  ["app/v1", "Deployment", "invalid"],
  ["networking.k8s.io/v1", "Ingres", "invalid"],
  ["networking.k8s.oi/v1", "Ingress", "invalid"],
  ["example.test/v2", "Widget", "invalid"],
  ["example.test/v1", "Gadget", "invalid"],
])("--ignore-unknown-groups on %s %s", async (apiVersion, kind, status) => {
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }];
  const spec = { group: "example.test", scope: "Cluster", names: { kind: "Widget", plural: "widgets" }, versions };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "widgets.example.test" },
    spec,
  };
  const files = {
    "a.yaml": JSON.stringify({ apiVersion, kind, metadata: { name: "a" } }),
    "crd.yaml": JSON.stringify(crd),
  };
  const { resources } = await validateJson(["--ignore-unknown-groups", "--crd", "crd.yaml", "a.yaml"], files);
  expect(resources[0].status).toBe(status);
});

test("an object whose unknown kind is ignored is skipped, not valid", async () => {
  const files = { "a.yaml": "apiVersion: example.test/v1\nkind: Widget\n" };
  expect((await validateJson(["--ignore", "kind=Widget", "a.yaml"], files)).resources).toMatchObject([
    { status: "skipped" },
  ]);
});

test("--repeated-keys warning checks the last value, and leaves other duplicates errors", async () => {
  const run = (text) => validateJson(["--repeated-keys", "warning", "a.yaml"], { "a.yaml": text });
  expect(await run(configMap("a", "data: {a: 1, a: b}"))).toMatchObject({ status: 0, summary: { warnings: 1 } });
  expect((await run(configMap("a", "data: {a: b, a: 1}"))).status).toBe(1);
  expect((await run(POD.replace(/.*(one|two|hostPID).*\n/g, "").replace("name: b", "name: a"))).status).toBe(1);
});
