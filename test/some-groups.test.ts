// `@kubekinds/cluster` has only the kinds that a program imports. It gives the verdicts of `kubekinds`, or names an import.
import { Deployment, DeploymentList } from "@kubekinds/apps-v1";
import * as some from "@kubekinds/cluster";
import { KIND_INDEX } from "@kubekinds/cluster/internal";
import { IngressClass } from "@kubekinds/networking-v1";
import fc from "fast-check";
import * as all from "kubekinds";
import { createCluster } from "kubekinds/cluster";
import { expect, test } from "vitest";
import { ownObjects } from "../tools/bench/src/own-objects.js";
import * as policies from "./policies/cases.js";
import * as mutations from "./policies/mutations.js";
import { deployment, rollout } from "./support/objects.js";

/** By the specifier of each entry of each group. */
const ENTRIES = {};
for (const name of new Set(Object.values(KIND_INDEX).flatMap(Object.values)))
  for (const entry of [`@kubekinds/${name}`, `@kubekinds/${name}/updates`]) ENTRIES[entry] = await import(entry);

const classOf = ({ apiVersion, kind }, entry = "") =>
  ENTRIES[`@kubekinds/${KIND_INDEX[apiVersion]?.[kind]}${entry}`]?.[kind];
const named = (apiVersion, kind, name, rest) => ({ apiVersion, kind, metadata: { name }, ...rest });

function importsAskedIn(text) {
  return [...text.matchAll(/give (\w+) in kinds, from "([^"]+)"/g)].map(([, kind, entry]) => ENTRIES[entry][kind]);
}

/** Follows the advice of the errors, as a user would, until there is none. */
function mended(objects, options, kinds = []) {
  const issues = some.checkAll(objects, { ...options, kinds });
  const errors = issues.flat().filter(({ severity }) => severity === "error");
  const asked = importsAskedIn(errors.map(({ message }) => message).join());
  if (asked.length === 0) return { issues, kinds };
  expect(asked.filter((kind) => kinds.includes(kind))).toEqual([]);
  return mended(objects, options, [...new Set([...kinds, ...asked])]);
}

const RBAC = "rbac.authorization.k8s.io";
const POLICY = "admissionregistration.k8s.io/v1";
const restricted = { name: "default", labels: { "pod-security.kubernetes.io/enforce": "restricted" } };
const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
const roleRef = { apiGroup: RBAC, kind: "ClusterRole", name: "reader" };
const policyOn = (rule, spec, binding) => [
  named(POLICY, "ValidatingAdmissionPolicy", rule.resources[0], {
    spec: { matchConstraints: { resourceRules: [{ operations: ["*"], ...rule }] }, ...spec },
  }),
  named(POLICY, "ValidatingAdmissionPolicyBinding", rule.resources[0], {
    spec: { policyName: rule.resources[0], validationActions: ["Deny"], ...binding },
  }),
];

const reader = named(`${RBAC}/v1`, "ClusterRole", "reader");
const binding = named(`${RBAC}/v1`, "RoleBinding", "a", { roleRef });
const ingressClass = (controller) => named("networking.k8s.io/v1", "IngressClass", "a", { spec: { controller } });

/** Objects that bear on one another, with those that they replace. */
const SCENES = [
  { objects: [{ apiVersion: "v1", kind: "Namespace", metadata: restricted }, deployment, rollout] },
  { objects: [named("v1", "LimitRange", "a", { spec: { limits: [{ type: "Container", max: { cpu: "1m" } }] } })] },
  { objects: [reader, binding] },
  { objects: [ingressClass("example.com/b")], previous: [ingressClass("example.com/a")] },
  { objects: [rollout], previous: [{ ...rollout, spec: { ...rollout.spec, paused: true } }] },
  {
    objects: [
      named("autoscaling/v2", "HorizontalPodAutoscaler", "a", { spec: { scaleTargetRef, maxReplicas: 2 } }),
      ...policyOn(
        { apiGroups: ["autoscaling"], apiVersions: ["v1"], resources: ["horizontalpodautoscalers"] },
        { validations: [{ expression: "false" }] },
      ),
    ],
  },
  {
    objects: [
      deployment,
      named("storage.k8s.io/v1", "StorageClass", "a", { provisioner: "example.com/a" }),
      ...policyOn(
        { apiGroups: ["apps"], apiVersions: ["v1"], resources: ["deployments"] },
        {
          paramKind: { apiVersion: "storage.k8s.io/v1", kind: "StorageClass" },
          validations: [{ expression: "params.reclaimPolicy != 'Delete'" }],
        },
        { paramRef: { name: "a", parameterNotFoundAction: "Deny" } },
      ),
    ],
  },
];
const caseOf = ({ CASES, CONTEXT }) =>
  fc.constantFrom(...CASES.filter(({ title }) => !/budget|limit|cost/.test(title))).map((each) => ({
    objects: [each.object, ...each.policies, ...CONTEXT],
    previous: each.previous && [each.previous],
  }));
const workloads = fc
  .subarray(ownObjects(26), { maxLength: 4 })
  .map((objects) => ({ objects, previous: ownObjects(26).filter((_, index) => index % 2) }));

test("with the imports that it asks for, a set gets the very issues of kubekinds", () => {
  const seen = new Set();
  const scenes = fc.array(
    fc.oneof({ weight: 3, arbitrary: fc.constantFrom(...SCENES) }, workloads, caseOf(policies), caseOf(mutations)),
    { minLength: 1, maxLength: 3 },
  );
  const settings = fc.record({
    apply: fc.constantFrom(undefined, "server", "client"),
    kubernetesVersion: fc.constantFrom("1.31", "1.34", undefined),
    references: fc.boolean(),
  });
  const property = fc.property(scenes, settings, fc.infiniteStream(fc.nat(11)), (chosen, given, dice) => {
    // Each object is plain data, or an instance from either entry.
    const inSomeForm = (object) => {
      const Class = [undefined, classOf(object), classOf(object, "/updates")][dice.next().value % 3];
      return Class ? new Class(object) : object;
    };
    const [objects, context] = [[], []];
    for (const object of chosen.flatMap((scene) => scene.objects))
      (dice.next().value % 3 ? objects : context).push(object);
    const previous = chosen.flatMap((scene) => scene.previous ?? []);
    const { issues, kinds } = mended(objects.map(inSomeForm), {
      ...given,
      context: context.map(inSomeForm),
      previous: previous.map(inSomeForm),
    });
    expect(issues).toEqual(all.checkAll(objects, { ...given, context, previous }));
    seen.add(kinds.length > 0 ? "asked" : "did not ask");
    for (const { rule, code } of issues.flat()) seen.add(rule ?? code);
  });
  fc.assert(property, { seed: 23, numRuns: 400 });
  const wanted = ["asked", "did not ask", "podSecurity", "validatingAdmissionPolicy", "immutable", "not-found"];
  expect([...seen]).toEqual(expect.arrayContaining(wanted));
});

test("the import that is named has each shipped kind", () => {
  for (const [apiVersion, kinds] of Object.entries(KIND_INDEX)) {
    const objects = Object.keys(kinds).map((kind) => named(apiVersion, kind, "a"));
    expect(mended(objects, { apply: "server" }).issues).toEqual(all.checkAll(objects, { apply: "server" }));
  }
});

test("what is only referred to needs no import, and a workload needs no /updates entry", () => {
  const RoleBinding = classOf(binding);
  expect(some.checkAll([new RoleBinding(binding)], { context: [reader], references: true })).toEqual([[]]);
  expect(some.check(new Deployment(deployment), { previous: deployment, apply: "server" })).toEqual([]);
});

test("a change that cannot be judged is an error", () => {
  const previous = ingressClass("example.com/a");
  expect(some.check(new IngressClass(previous), { previous })).toMatchObject([
    { code: "unchecked", severity: "error", message: expect.stringContaining('"@kubekinds/networking-v1/updates"') },
  ]);
});

test("a cluster with some kinds stores what the one with all does", async () => {
  const objects = [...ownObjects(39), reader, binding, rollout, ingressClass("example.com/a")];
  const now = () => new Date(0);
  const replies = async (cluster) => {
    const found = [];
    for (const object of objects) {
      const { apiVersion, plural, namespaced } = classOf(object);
      const body = new (classOf(object))({ ...object, metadata: { ...object.metadata, namespace: undefined } });
      const path = `/${apiVersion === "v1" ? "api" : "apis"}/${apiVersion}${namespaced ? "/namespaces/default" : ""}/${plural}`;
      const one = `${path}/${object.metadata.name}`;
      found.push(
        await cluster.request("POST", path, { body }),
        await cluster.request("PATCH", `${one}?fieldManager=a`, { body, contentType: "application/apply-patch+yaml" }),
        await cluster.request("GET", `${one}/scale`),
        await cluster.request("DELETE", one),
      );
    }
    // The cluster with all kinds also stores an IPAddress for each Service.
    return JSON.stringify(found, null, 1).replace(/"resourceVersion": "\d+"|\w{8}(?:-\w{4}){3}-\w{12}/g, "");
  };
  const kinds = objects.map((object) => classOf(object, "/updates"));
  const expected = await replies(await createCluster({ now }));
  expect(expected).toContain('"status": 201');
  expect(await replies(await some.createCluster({ now, kinds }))).toBe(expected);
});

test("a cluster names the import that it lacks", async () => {
  const entry = '"@kubekinds/networking-v1/updates"';
  const object = ingressClass("example.com/a");
  for (const options of [{ kinds: [IngressClass] }, { objects: [object] }, { objects: [new IngressClass(object)] }])
    await expect(some.createCluster(options)).rejects.toThrow(entry);
  const autoscaler = classOf({ apiVersion: "autoscaling/v1", kind: "HorizontalPodAutoscaler" }, "/updates");
  await expect(some.createCluster({ kinds: [autoscaler] })).rejects.toThrow('"@kubekinds/autoscaling-v2/updates"');
  const { body } = await (await some.createCluster()).request("GET", "/apis/networking.k8s.io/v1/ingresses");
  expect(body).toMatchObject({ code: 404, message: expect.stringContaining(entry) });
});

test("a typed List brings the kind of its items", () => {
  const items = [{ metadata: { name: "A" }, spec: deployment.spec }];
  const lists = [
    new DeploymentList({ items }),
    { apiVersion: "v1", kind: "List", items: [new DeploymentList({ items })] },
  ];
  expect(lists.map((list) => some.check(list).map(({ field }) => field))).toEqual([
    ["items[0].metadata.name"],
    ["items[0].items[0].metadata.name"],
  ]);
});
