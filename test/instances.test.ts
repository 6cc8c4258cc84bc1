// An instance brings its kind.
import { join } from "node:path";
import { Deployment } from "@kubekinds/apps-v1";
import { Rollout } from "@kubekinds/argo-rollouts";
import * as some from "@kubekinds/cluster";
import { KindLoader, validate } from "@kubekinds/cluster/internal";
import { build } from "esbuild";
import * as all from "kubekinds";
import { createCluster } from "kubekinds/cluster";
import { compileCrds } from "kubekinds/crd";
import { describe, expect, onTestFinished, test } from "vitest";
import { crd, integer, kiln, listOf, object, string } from "./support/crds.js";
import { deployment, rollout } from "./support/objects.js";
import { scratchFolder } from "./support/paths.js";
import { generate } from "./support/programs.js";
import { CRDS, KILNS } from "./support/test-cluster.js";

const fixed = { ...string, "x-kubernetes-validations": [{ rule: "self == oldSelf" }] };
const upTo = (maximum, options) => crd(object({ heat: { ...integer, maximum, default: 5 }, clay: fixed }), options);
const classOf = async (definition) => (await compileCrds([definition])).find(({ plural }) => plural);
const [Kiln, HotKiln] = [await classOf(upTo(10)), await classOf(upTo(100))];
const codes = (issues) => issues.map(({ code, field }) => `${code} ${field}`);
const list = (...items) => ({ apiVersion: "v1", kind: "List", items });
const hot = kiln({ heat: 50 });
const other = (Class) => new Class({ metadata: { name: "other" } });

describe.each([
  ["kubekinds", { ...all, createCluster }],
  ["@kubekinds/cluster", some],
])("%s", (_name, { check, checkAll, createCluster }) => {
  const first = (objects, options) => codes(checkAll(objects, options)[0]);

  test("for itself, for that call only", () => {
    expect(codes(check(new Kiln(hot)))).toEqual(["range spec.heat"]);
    expect(codes(check(new HotKiln(hot), { kubernetesVersion: "1.34" }))).toEqual([]);
    expect(codes(check(hot))).toEqual(["unknown-kind apiVersion"]);
    expect(first([hot])).toEqual(["unknown-kind apiVersion"]);
  });

  test("for the plain objects around it, wherever it stands", () => {
    expect(first([hot, other(Kiln)])).toEqual(["range spec.heat"]);
    expect(first([hot], { context: [list(list(other(Kiln)))].values() })).toEqual(["range spec.heat"]);
    expect(codes(check(list(hot, other(Kiln))))).toEqual(["range items[0].spec.heat"]);
    const previous = new Kiln(kiln({ clay: "red" }));
    expect(codes(check(kiln({ clay: "white" }), { previous }))).toEqual(["invalid spec.clay"]);
    expect(first([kiln({ clay: "white" })], { previous: [previous].values() })).toEqual(["invalid spec.clay"]);
  });

  test("kinds count first, then a CRD, then the last class among the objects", () => {
    expect(codes(check(new Kiln(hot), { kinds: [HotKiln] }))).toEqual([]);
    expect(first([new Kiln(hot)], { context: [upTo(100)] })).toEqual([]);
    expect(first([new HotKiln(hot)], { context: [upTo(10)] })).toEqual(["range spec.heat"]);
    expect(first([new Kiln(hot), other(HotKiln)])).toEqual([]);
    expect(first([new Kiln(hot)], { context: [other(HotKiln)] })).toEqual(["range spec.heat"]);
    const [[unserved]] = checkAll([other(Kiln)], { context: [upTo(10, { versions: ["v2"] })] });
    expect([unserved.code, unserved.message]).toEqual(["unknown-kind", expect.stringContaining("pottery.example/v2")]);
  });

  test("a subclass brings the class that it extends", () => {
    class Lenient extends Kiln {
      static check = () => [];
    }
    expect(first([hot, other(Lenient)])).toEqual(["range spec.heat"]);
  });

  test("the fields say what an object is, as they do to a server", () => {
    const [issue] = check(Object.assign(other(Kiln), { kind: "Kilm" }));
    expect([issue.code, issue.message]).toEqual(["unknown-kind", expect.stringContaining('"Kiln"')]);
    expect(codes(check(Object.assign(new Deployment(deployment), { apiVersion: "v1", kind: "Secret" })))).toEqual([
      "unknown-field spec",
    ]);
    expect(codes(check({ ...hot, constructor: Kiln }))).toEqual(["unknown-kind apiVersion"]);
  });

  test("a class from a project's own CRD takes the place of the shipped one", async () => {
    const definition = crd(object({ novel: string }), { kind: "Rollout", group: "argoproj.io" });
    definition.spec.versions[0].name = "v1alpha1";
    const Own = await classOf(definition);
    const found = first([new Own({ metadata: { name: "a" }, spec: { novel: "a" } }), new Rollout(rollout)]);
    // Only the shipped class knows what the controller refuses.
    expect(found).toEqual(check === all.check ? [] : ["unchecked "]);
  });

  test("a cluster serves the kinds of the instances that it starts with", async () => {
    const cluster = await createCluster({ objects: [list(other(Kiln)), new Deployment(deployment)].values() });
    expect((await cluster.request("GET", `${KILNS}/other`)).status).toBe(200);
    expect((await cluster.request("POST", KILNS, { body: hot })).status).toBe(422);
    expect((await cluster.request("GET", "/apis/apps/v1/deployments")).body.items[0].spec.replicas).toBe(1);
  });
});

test("a kind goes with its CRD, though an instance has brought it too", async () => {
  const cluster = await createCluster({ objects: [new Kiln(hot), upTo(100)] });
  expect((await cluster.request("GET", `${KILNS}/big`)).status).toBe(200);
  await cluster.request("DELETE", `${CRDS}/kilns.pottery.example`);
  expect((await cluster.request("GET", KILNS)).status).toBe(404);
});

test("a class that is no CRD's does not take the place of a built-in kind", () => {
  const Shapeless = Object.assign(class extends Deployment {}, { "~facts": { outlines: {} }, check: () => [] });
  const empty = new Shapeless({ metadata: { name: "web" } });
  expect(all.check(empty)).toEqual(all.check({ ...empty }));
  expect(codes(all.check(empty))).not.toEqual([]);
  expect(codes(some.check(empty))).toEqual(["unknown-kind kind"]);
});

test("withDefaults knows an instance's defaults", () => {
  expect(all.withDefaults(new Kiln(kiln({}))).spec).toEqual({ heat: 5 });
  expect(all.withDefaults(list(kiln({}), other(Kiln))).items[0].spec).toEqual({ heat: 5 });
});

test("an instance may come from another copy of the runtime", async () => {
  const folder = scratchFolder(onTestFinished);
  const named = object({ name: string, image: string }, { required: ["name"] });
  const containers = listOf(named, { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"] });
  expect(generate(folder, [crd(object({ clay: fixed, heat: { ...integer, default: 5 }, containers }))]).status).toBe(0);
  const contents = 'export * from "./out/pottery.example/v1/index.ts"; export * from "@kubekinds/apps-v1/updates";';
  const outfile = join(folder, "copy.mjs");
  await build({ stdin: { contents, resolveDir: folder }, bundle: true, format: "esm", outfile });
  const copy = await import(outfile);

  const [before, after] = ["red", "white"].map((clay) => new copy.Kiln(kiln({ clay })));
  const moved = { ...deployment.spec, selector: { matchExpressions: [{ key: "app", operator: "Exists" }] } };
  const objects = [after, new copy.Deployment({ ...deployment, spec: moved })];
  for (const { checkAll } of [all, some])
    for (const apply of [undefined, "server", "client"])
      expect(checkAll(objects, { previous: [before, deployment], apply }).map(codes)).toEqual([
        ["invalid spec.clay"],
        ["forbidden spec.selector"],
      ]);
  expect(all.withDefaults(after).spec.heat).toBe(5);
});

test("a loader's sources count before an instance, even once the kind has been looked up", async () => {
  const issuesWith = async (found) => {
    const kinds = new KindLoader({ loaders: { groups: {}, updates: {} }, sources: [{ find: async () => found }] });
    await kinds.load(hot);
    kinds.bring(other(Kiln));
    await kinds.load(hot);
    return codes(validate(hot, kinds, {}));
  };
  expect(await issuesWith(undefined)).toEqual(["range spec.heat"]);
  expect(await issuesWith(HotKiln)).toEqual([]);
  expect(await issuesWith(null)).toEqual(["unknown-kind apiVersion"]);
});

test("a loader imports the packages whose types a class embeds", async () => {
  const asked = [];
  const updates = new Proxy({}, { get: (_, name) => async () => asked.push(name) });
  const outlines = {
    "": { fields: { metadata: { ref: "apimachinery#ObjectMeta" }, job: { ref: "batch-v1#JobSpec" } } },
    Pods: { items: { values: { ref: "core-v1#PodSpec" }, defaults: { ref: "only-data#A" } } },
  };
  const given = [{ ...hot, check: () => [], "~facts": { custom: true, outlines } }];
  await new KindLoader({ loaders: { groups: {}, updates }, sources: [], given }).loadStrategy(hot);
  expect(asked).toEqual(["batch-v1", "core-v1"]);
});
