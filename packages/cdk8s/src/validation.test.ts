import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { sizedCrd } from "../../kubekinds/test/custom-kinds.js";
import { KubekindsValidation } from "./index.js";

const scratch = mkdtempSync(join(tmpdir(), "kubekinds-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const object = (apiVersion, kind, name, rest = {}) => ({ apiVersion, kind, metadata: { name }, ...rest });
const settings = object("v1", "ConfigMap", "web");
const misspelt = { ...settings, dta: {} };
const pool = (size) => object("example.com/v1", "Pool", "small", { spec: { size } });
const crd = sizedCrd("example.com", "Pool", { type: "integer", minimum: 1 });
const pod = object("v1", "Pod", "web", { spec: { hostPID: true, containers: [{ name: "web", image: "web" }] } });
const baseline = {
  ...object("v1", "Namespace"),
  metadata: { name: "shop", labels: { "pod-security.kubernetes.io/enforce": "baseline" } },
};
const scaler = object("autoscaling/v2", "HorizontalPodAutoscaler", "web", {
  spec: {
    scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" },
    minReplicas: 0,
    maxReplicas: 1,
    metrics: [{ type: "External", external: { metric: { name: "jobs" }, target: { type: "Value", value: "1" } } }],
  },
});

/** The status, and then each violation's rule, name and field. */
async function validate(charts, properties) {
  const folder = mkdtempSync(join(scratch, "dist-"));
  const manifests = charts.map((objects, index) => {
    const file = join(folder, `chart-${index}.k8s.yaml`);
    writeFileSync(file, objects.map((one) => JSON.stringify(one)).join("\n---\n"));
    return file;
  });
  const lines = [];
  const report = {
    addViolation: ({ ruleName, violatingResources: [at] }) =>
      lines.push(at ? `${ruleName} | ${at.resourceName} | ${at.locations}` : ruleName),
    submit: (status) => lines.unshift(status),
  };
  await new KubekindsValidation(properties).validate({ manifests, report, logger: { log: () => lines.push("log") } });
  return lines;
}

test.each([
  ["a valid chart beside an empty one", [[settings], []], {}, ["success"]],
  ["an error", [[misspelt]], {}, ["failure", "error: unknown-field | web | dta"]],
  ["a warning", [[misspelt]], { unknownFields: "warning" }, ["success", "warning: unknown-field | web | dta"]],
  ["an ignore", [[misspelt]], { ignore: [{ code: "unknown-field", kind: "ConfigMap" }] }, ["success"]],
  ["a CRD in another chart", [[pool(0)], [crd]], {}, ["failure", "error: range | small | spec.size"]],
  [
    "a Namespace in another chart",
    [[pod], [baseline]],
    { namespace: "shop" },
    ["failure", "error: denied | web | spec.hostPID"],
  ],
  [
    "a gate that is off",
    [[scaler]],
    { kubernetesVersion: "1.34" },
    ["failure", "error: range | web | spec.minReplicas"],
  ],
  ["a gate that is on", [[scaler]], { kubernetesVersion: "1.34", featureGates: { HPAScaleToZero: true } }, ["success"]],
  ["a shared name", [[misspelt, pod]], {}, ["failure", "error: unknown-field | v1 ConfigMap web | dta"]],
  ["an unknown kind", [[pool(1)]], {}, ["failure", "error: unknown-kind | small | apiVersion"]],
  [
    "a skipped kind",
    [[pool(1), settings]],
    { ignoreUnknownKinds: true },
    ["success", "warning: unchecked | small | (the object)"],
  ],
  [
    "an excluded chart",
    [[settings], [pool(1)]],
    { exclude: [join(scratch, "*/chart-1.*")] },
    ["success", "warning: unchecked"],
  ],
  ["a later release", [[settings]], { kubernetesVersion: "1.99" }, ["success", "log"]],
  ["a misspelt property", [[settings]], { kubernetesVerson: "1.34" }, ["failure", "error: unchecked"]],
  ["a release that YAML read as a number", [[settings]], { kubernetesVersion: 1.3 }, ["failure", "error: unchecked"]],
  ["a property that stops the command", [[settings]], { help: true }, ["failure", "error: unchecked"]],
  ["only an empty chart", [[]], {}, ["success", "warning: unchecked"]],
  ["no manifest", [], {}, ["failure", "error: unchecked"]],
  [
    "an escape in a name",
    [[object("v1", "ConfigMap", "\u001b[2J")]],
    {},
    ["failure", "error: invalid | \\u001b[2J | metadata.name"],
  ],
])("%s", async (_title, charts, properties, expected) => {
  expect(await validate(charts, properties)).toEqual(expected);
});
