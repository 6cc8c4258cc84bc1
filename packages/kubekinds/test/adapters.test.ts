// Every way in gives the same objects to one engine, and so gets the same issues.
import { edited } from "@kubekinds/testing";
import { toYaml } from "@kubekinds/yaml";
import fc from "fast-check";
import { check, checkAll, ValidationError, withDefaults } from "kubekinds";
import { checkText } from "kubekinds/text";
import { expect, test } from "vitest";
import { crd, kiln, object as schemaOf } from "../../../test/support/crds.js";
import { validateJson } from "./run-cli.js";
import {
  configMap,
  deployment,
  ingress,
  namespace,
  object,
  pod,
  rollout,
  service,
  statefulSet,
} from "./set-objects.js";

const ADMISSION = "admissionregistration.k8s.io/v1";
const resourceRules = [
  { apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["kilns", "deployments"] },
];
const size = { type: "integer", maximum: 9, "x-kubernetes-validations": [{ rule: "self >= oldSelf" }] };
const key = { name: "A", valueFrom: { configMapKeyRef: { name: "settings", key: "a" } } };

/** Each has a say in the verdict on some other. The objects of one row go together. */
const ROWS = [
  [pod({ "spec.hostPID": true, "spec.containers.0.env": [key] })],
  [deployment()],
  [deployment("web", { "spec.selector.matchLabels.app": "a", "spec.template.metadata.labels.app": "a" })],
  [statefulSet()],
  [service("web", { "spec.type": "NodePort", "spec.ports.0.nodePort": 30001 })],
  [service("api", { "spec.type": "NodePort", "spec.ports.0.nodePort": 30001 })],
  [configMap("settings", { b: "1" })],
  [ingress({ name: "web", port: { number: 81 } })],
  [rollout({ blueGreen: { activeService: "api" } })],
  [namespace({ enforce: "baseline" })],
  [object("v1", "LimitRange", "a", { spec: { limits: [{ type: "PersistentVolumeClaim", max: { storage: "1Gi" } }] } })],
  [crd(schemaOf({ size })), kiln({ size: 5 })],
  [kiln({ size: 2 })],
  [kiln({ size: 12 })],
  [object("template.openshift.io/v1", "Template", "a", { objects: [kiln({ size: 12 }), service("Web")] })],
  [
    object(ADMISSION, "ValidatingAdmissionPolicy", "a", {
      spec: { matchConstraints: { resourceRules }, validations: [{ expression: "oldObject != null" }] },
    }),
    object(ADMISSION, "ValidatingAdmissionPolicyBinding", "a", {
      spec: { policyName: "a", validationActions: ["Deny"] },
    }),
  ],
];

const EDITS = [
  { "metadata.namespace": "default" },
  { "metadata.namespace": "shop" },
  { "metadata.name": "Not a name" },
  { "metadata.labels": { a: 1 } },
  { "metadata.annotations": { "helm.sh/hook": "pre-install" } },
  { misspelt: true },
  { apiVersion: "pottery.example/v2" },
  { kind: "Deploymnt" },
];

const slips = fc.oneof({ arbitrary: fc.constant({}), weight: 4 }, fc.constantFrom(...EDITS));
const objectsOf = (minLength) =>
  fc
    .array(fc.tuple(fc.constantFrom(...ROWS), slips), { minLength, maxLength: 8, size: "max" })
    .map((rows) => rows.flatMap(([row, edits]) => row.map((each) => edited(each, edits))));
const releases = fc.constantFrom(undefined, "1.32");

const list = (items) => ({ apiVersion: "v1", kind: "List", items });
const textOf = (objects) => objects.map((each) => toYaml(each)).join("---\n");
/** The command says more than a program is told: how to add a kind, and what the text shows of a value. */
const brief = (issues) =>
  issues
    .map(({ severity, source, code, path, related }) =>
      JSON.stringify([severity, source, code, path, related?.kind, related?.name]),
    )
    .sort();
const ofResources = (resources) => resources.map(({ issues }) => brief(issues));
const versionFlag = (version) => (version ? ["--kubernetes-version", version] : []);

test("checkAll, check on a List, checkText and the command agree on a set", async () => {
  const codes = new Set();
  const property = fc.asyncProperty(objectsOf(1), releases, async (objects, kubernetesVersion) => {
    const options = { kubernetesVersion };
    const all = checkAll(objects, options);
    const expected = all.map(brief);
    for (const { code } of all.flat()) codes.add(code);

    const ofList = check(list(objects), options);
    const ofItem = (index) =>
      ofList.filter(({ path }) => path[1] === index).map((issue) => ({ ...issue, path: issue.path.slice(2) }));
    expect(objects.map((_, index) => brief(ofItem(index)))).toEqual(expected);
    const unplaced = ({ path, field, related, ...issue }) => issue;
    expect(ofList.map(unplaced)).toEqual(all.flat().map(unplaced));
    expect(check(objects[0], options)).toEqual(checkAll([objects[0]], options)[0]);
    for (const text of [textOf(objects), toYaml(list(objects)), JSON.stringify(list(objects))])
      expect(ofResources(await checkText(text, options))).toEqual(expected);
    const { resources } = await validateJson([...versionFlag(kubernetesVersion), "a.yaml"], {
      "a.yaml": textOf(objects),
    });
    expect(ofResources(resources)).toEqual(expected);

    const refusals = all.flat().filter(({ source }) => source === "apiserver");
    const isStorable = !refusals.some(({ code }) => code === "type" || code === "unknown-kind");
    if (isStorable) expect(withDefaults(list(objects), options).items).toHaveLength(objects.length);
    else expect(() => withDefaults(list(objects), options)).toThrow(ValidationError);
  });
  await fc.assert(property, { seed: 21, numRuns: 80 });
  expect([...codes]).toEqual(
    expect.arrayContaining(["denied", "duplicate", "not-found", "range", "type", "unknown-kind"]),
  );
});

test("they agree on what was applied before", async () => {
  const fields = new Set();
  const modes = fc.constantFrom("server", "client", "replace");
  const property = fc.asyncProperty(
    objectsOf(1),
    objectsOf(0),
    objectsOf(0),
    modes,
    async (objects, context, previous, mode) => {
      const apply = mode === "replace" ? undefined : mode;
      const all = checkAll(objects, { context, previous, apply, references: true });
      for (const { field } of all.flat()) fields.add(field);
      const files = { "a.yaml": textOf(objects), "context.yaml": textOf(context), "previous.yaml": textOf(previous) };
      const flags = ["--context", "context.yaml", "--previous", "previous.yaml", "--apply", mode, "--references"];
      expect(ofResources((await validateJson([...flags, "a.yaml"], files)).resources)).toEqual(all.map(brief));
      expect(check(list(objects), { previous: list(previous), apply })).toEqual(
        checkAll([list(objects)], { previous, apply })[0],
      );
    },
  );
  await fc.assert(property, { seed: 21, numRuns: 120 });
  expect([...fields]).toEqual(expect.arrayContaining(["spec.selector", "spec.size"]));
});

test("beside its own CRD, a shipped kind keeps its controller's rules unless the object is new to it", async () => {
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const own = edited(crd(schemaOf({})), {
    "metadata.name": "rollouts.argoproj.io",
    "spec.group": "argoproj.io",
    "spec.names": { kind: "Rollout", plural: "rollouts" },
    "spec.versions": [{ name: "v1alpha1", served: true, storage: true, schema }],
  });
  const faulty = rollout({ canary: {} }, { "spec.template.spec.containers.0.name": "Web" });
  expect(check(faulty)).toMatchObject([{ source: "controller" }]);
  for (const [value, issues] of [
    [faulty, check(faulty)],
    [rollout({ newer: {} }), []],
  ]) {
    const expected = [[], brief(issues)];
    const text = textOf([own, value]);
    expect(checkAll([own, value]).map(brief)).toEqual(expected);
    expect(ofResources(await checkText(text))).toEqual(expected);
    expect(ofResources((await validateJson(["a.yaml"], { "a.yaml": text })).resources)).toEqual(expected);
  }
});

test("check and checkText both refuse a feature gate that does not exist", async () => {
  const options = { featureGates: { NoSuchGate: true } };
  expect(check(pod(), options)).toMatchObject([{ code: "options" }]);
  expect(await checkText(textOf([pod()]), options)).toMatchObject([{ issues: [{ code: "options" }] }]);
});
