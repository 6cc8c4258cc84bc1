// What the client must do alike on a test cluster and on a real one. Each case has a namespace of its own.
import { CustomResourceDefinition } from "@kubekinds/apiextensions-v1";
import { Deployment } from "@kubekinds/apps-v1";
import { Scale } from "@kubekinds/autoscaling-v1";
import { createClient, StatusError } from "@kubekinds/client";
import { ConfigMap, ConfigMapList, Namespace, Pod } from "@kubekinds/core-v1";
import { ClusterRole, Role } from "@kubekinds/rbac-v1";
import { compileCrds } from "kubekinds/crd";
import { expect } from "vitest";

const me = { fieldManager: "me" };
const web = { name: "web" };
const labels = { app: "web" };
const containers = [{ name: "web", image: "nginx:1.29" }];
const template = { metadata: { labels }, spec: { containers } };
const deployment = (spec?) =>
  new Deployment({ metadata: web, spec: { selector: { matchLabels: labels }, template, ...spec } });
const configMap = (name, data?, metadata?) => new ConfigMap({ metadata: { name, ...metadata }, data });
const namesOf = (objects) => objects.map(({ metadata }) => metadata.name);
const refusal = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

async function customKind(group, kind = "Kiln", plural = "kilns", subresources: object = { status: {} }) {
  const free = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const schema = { openAPIV3Schema: { type: "object", properties: { spec: free, status: free } } };
  const crd = new CustomResourceDefinition({
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: [{ name: "v1", served: true, storage: true, subresources, schema }],
    },
  });
  const [Kiln] = await compileCrds([crd.toJSON()]);
  return { crd, Kiln };
}

export const CASES = Object.entries({
  async "each verb gives an instance of the caller's class, as it is stored"({ client, namespace }) {
    const created = await client.create(deployment());
    expect(created).toMatchObject({ metadata: { namespace, generation: 1 }, spec: { replicas: 1 } });
    const read = await client.get(Deployment, created.metadata);
    const listed = await client.list(Deployment, { namespace });
    expect([read, ...listed]).toStrictEqual([created, created]);
    const replaced = await client.replace(read);
    const patched = await client.patch(Deployment, web, {});
    for (const each of [created, replaced, patched, await client.apply(deployment(), me)])
      expect(each.constructor).toBe(Deployment);
    expect(created.metadata.managedFields[0].manager).toBe("kubekinds");
    await client.delete(Deployment, web);
    expect(await client.get(Deployment, web)).toBeUndefined();
  },

  async "a subclass with a constructor of its own gets its instances back"({ client }) {
    class Settings extends ConfigMap {
      constructor(name) {
        super({ metadata: { name: name.toLowerCase() } });
      }
    }
    expect(await client.create(new Settings("Web"))).toBeInstanceOf(Settings);
    expect((await client.get(Settings, web)).metadata.name).toBe("web");
  },

  async "a refusal has the code, reason and causes, and names the verb and the object"({ client, namespace }) {
    const error = await refusal(client.create(deployment({ replicas: -1 })));
    expect(error).toBeInstanceOf(StatusError);
    expect(error).toMatchObject({ code: 422, reason: "Invalid" });
    expect(error.causes).toMatchObject([{ reason: "FieldValueInvalid", field: "spec.replicas" }]);
    expect(error.message).toContain(`cannot create Deployment "web" in "${namespace}": `);
    await client.create(deployment());
    expect(await refusal(client.create(deployment()))).toMatchObject({ code: 409, reason: "AlreadyExists" });
    expect(await refusal(client.delete(Pod, web))).toMatchObject({ code: 404, details: web, causes: [] });
  },

  async "a kind that is not served is no missing object, and is served once its CRD is applied"({ client, namespace }) {
    const group = `${namespace}.example.com`;
    // For the second kind the group is there, and the server's answer is another.
    for (const { crd, Kiln } of [await customKind(group), await customKind(group, "Oven", "ovens")]) {
      const kiln = new Kiln({ metadata: web });
      const calls = [client.get(Kiln, web), client.list(Kiln), client.watch(Kiln).next(), client.apply(kiln, me)];
      for (const error of await Promise.all(calls.map(refusal)))
        expect(error).toMatchObject({ code: 404, reason: "NotFound", message: expect.stringContaining("its CRD") });
      await client.apply(crd, me);
      expect(await client.get(Kiln, web)).toBeUndefined();
      expect(await client.apply(kiln, me)).toBeInstanceOf(Kiln);
    }
  },

  async "a CRD whose names are taken is stored, with a warning"({ client, namespace, warnings }) {
    await client.create((await customKind(`${namespace}.example.com`)).crd);
    await client.create((await customKind(`${namespace}.example.com`, "Kiln", "others")).crd);
    expect(warnings).toEqual([expect.stringContaining("its names are refused")]);
  },

  async "a CRD that has no status subresource is named as the cause"({ client, namespace }) {
    const { crd, Kiln } = await customKind(`${namespace}.example.com`, "Kiln", "kilns", {});
    await client.create(crd);
    const kiln = await client.create(new Kiln({ metadata: web }));
    expect((await refusal(client.applyStatus(kiln, me))).message).toContain("status subresource");
  },

  async "a name or a namespace never addresses something else"({ client, namespace }) {
    await client.create(configMap("web"));
    for (const bad of ["", ".", "..", "web/status", "../configmaps", "%2e%2e", "\ud800", undefined, 1]) {
      await expect(client.delete(ConfigMap, { name: bad })).rejects.toThrow(TypeError);
      await expect(client.get(ConfigMap, { name: bad })).rejects.toThrow(TypeError);
      await expect(client.apply(configMap(bad), me)).rejects.toThrow(TypeError);
      if (bad === undefined) continue;
      await expect(client.delete(ConfigMap, { namespace: bad, ...web })).rejects.toThrow(TypeError);
      await expect(client.list(ConfigMap, { namespace: bad })).rejects.toThrow(TypeError);
      await expect(client.watch(ConfigMap, { namespace: bad }).next()).rejects.toThrow(TypeError);
    }
    for (const name of ["web?a=b", "web#a", "web ", "\\web", "w\neb"])
      expect(await client.get(ConfigMap, { name })).toBeUndefined();
    expect(namesOf(await client.list(ConfigMap, { namespace }))).toEqual(["web"]);
    const name = "a:b ?#&+é\\";
    await client.apply(new Role({ metadata: { name } }), me);
    expect((await client.get(Role, { name })).metadata.name).toBe(name);
  },

  async "a list has every page, every namespace unless it names one, and what its selectors match"(context) {
    const { client, namespace } = context;
    const names = Array.from({ length: 520 }, (_, index) => `c${1000 + index}`);
    for (let start = 0; start < names.length; start += 40)
      await Promise.all(names.slice(start, start + 40).map((name) => client.create(configMap(name))));
    const all = await client.list(ConfigMap, { namespace });
    expect(namesOf(all)).toEqual(names);
    expect(all.every(ConfigMap.is)).toBe(true);
    await client.create(configMap(namespace, {}, { namespace: "default", labels: { of: namespace } }));
    const labelSelector = `of in (${namespace}, b),!c`;
    expect(namesOf(await client.list(ConfigMap, { labelSelector }))).toEqual([namespace]);
    expect(await client.list(ConfigMap, { labelSelector, namespace })).toEqual([]);
    const byName = (name) => client.list(ConfigMap, { namespace, fieldSelector: `metadata.name=${name}` });
    expect([namesOf(await byName("c1001")), await byName("c1001&limit")]).toEqual([["c1001"], []]);
  },

  async "a kind that has no namespaces ignores one, and one that has no collection is refused"({ client, namespace }) {
    const role = await client.apply(new ClusterRole({ metadata: { name: namespace } }), me);
    expect(await client.get(ClusterRole, { name: namespace, namespace: "other" })).toEqual(role);
    await expect(client.list(ConfigMapList)).rejects.toThrow("use the class of its items");
    await expect(client.create(new Scale({ metadata: web }))).rejects.toThrow("no collection");
    await expect(client.create({ ...configMap("web") })).rejects.toThrow("instance of a kind's class");
    await expect(client.get("ConfigMap", web)).rejects.toThrow("class of a kind");
  },

  async "Go's nulls are not in a result"({ client }) {
    const role = await client.create(new Role({ metadata: web }));
    expect("rules" in role).toBe(false);
    expect(JSON.stringify(await client.create(deployment()))).not.toContain("null");
  },

  async "values keep every digit and character, and one that JSON lacks is refused"({ client, namespace }) {
    const { crd, Kiln } = await customKind(`${namespace}.example.com`);
    await client.apply(crd, me);
    const text = "\x7f\x85\u2028\ufeff\uffff😀 :12345678901234567890";
    const spec = { large: 2n ** 63n - 1n, small: [-(2n ** 53n) - 1n, 2 ** 53 - 1, 1e-7], text, ["__proto__"]: 1 };
    expect((await client.apply(new Kiln({ metadata: web, spec }), me)).spec).toEqual(spec);
    for await (const { object } of client.watch(Kiln, { namespace })) {
      expect((await client.replace(object)).spec).toEqual(spec);
      break;
    }
    await expect(client.patch(Kiln, web, { spec: { large: NaN } })).rejects.toThrow('"large" is NaN');
  },

  async "an unknown field is refused, or else the server's warning arrives"({ client, warnings }) {
    const object = Object.assign(configMap("web"), { 'dä"ta': {} });
    expect(await refusal(client.create(object))).toMatchObject({ code: 400 });
    await client.create(object, { fieldValidation: "Warn" });
    expect(warnings).toEqual([expect.stringMatching(/^create ConfigMap "web".*dä\\?"ta/)]);
  },

  async "a dry run stores nothing"({ client }) {
    const dry = { ...me, dryRun: true };
    await client.create(configMap("web"), dry);
    await client.apply(configMap("web"), dry);
    const stored = await client.create(configMap("web"));
    const data = { a: "b" };
    expect((await client.replace(configMap("web", data), dry)).data).toEqual(data);
    expect((await client.patch(ConfigMap, web, { data }, dry)).data).toEqual(data);
    await client.delete(ConfigMap, { ...web, dryRun: true });
    expect(await client.get(ConfigMap, web)).toEqual(stored);
  },

  async "a patch is strategic where it can be, or a merge, or a list of operations"({ client, namespace }) {
    await client.create(deployment());
    const adding = (name) => ({ spec: { template: { spec: { containers: [{ name, image: "a" }] } } } });
    const after = async (...patch) =>
      (await client.patch(Deployment, web, ...patch)).spec.template.spec.containers.map(({ name }) => name);
    expect(await after(adding("a"))).toEqual(["a", "web"]);
    expect(await after([{ op: "remove", path: "/spec/template/spec/containers/1" }])).toEqual(["a"]);
    expect(await after(adding("b"), { type: "merge" })).toEqual(["b"]);
    const { crd, Kiln } = await customKind(`${namespace}.example.com`);
    await client.apply(crd, me);
    await client.apply(new Kiln({ metadata: web, spec: { a: 1, b: 2 } }), me);
    expect((await client.patch(Kiln, web, { spec: { a: null } })).spec).toEqual({ b: 2 });
  },

  async "an apply conflicts unless it is forced, and may be of a few fields"({ client }) {
    await client.apply(deployment({ replicas: 2 }), me);
    const scale = (force) =>
      client.apply(Deployment, { metadata: web, spec: { replicas: 5 } }, { fieldManager: "other", force });
    expect(await refusal(scale(false))).toMatchObject({ reason: "Conflict", causes: [{ field: ".spec.replicas" }] });
    expect((await scale(true)).spec.replicas).toBe(5);
    await expect(client.apply(deployment())).rejects.toThrow("fieldManager");
  },

  async "an object that was read back can be applied, unless it has changed since"({ client }) {
    const read = await client.apply(deployment(), me);
    read.spec.template.spec.containers[0].image = "nginx:1.30";
    expect((await client.apply(read, me)).metadata.generation).toBe(2);
    expect(read.metadata.managedFields).toHaveLength(1);
    for (const verb of ["apply", "applyStatus", "replace"])
      expect(await refusal(client[verb](read, me))).toMatchObject({ code: 409, reason: "Conflict" });
  },

  async "the status is written through its subresource, and nothing else is"({ client }) {
    const read = await client.create(deployment());
    [read.status, read.spec.replicas, read.metadata.annotations] = [{ replicas: 1 }, 9, { a: "b" }];
    const applied = await client.applyStatus(read, me);
    expect([applied.status, applied.spec.replicas, applied.metadata.annotations]).toEqual([
      { replicas: 1 },
      1,
      undefined,
    ]);
    const subresource = "status";
    applied.status.replicas = 2;
    expect((await client.replace(applied, { subresource })).status.replicas).toBe(2);
    expect((await client.patch(Deployment, web, { status: { replicas: 3 } }, { subresource })).status.replicas).toBe(3);
    const part = { metadata: web, status: { observedGeneration: 1 } };
    expect((await client.applyStatus(Deployment, part, me)).status).toEqual({ replicas: 3, observedGeneration: 1 });
  },

  async "a delete takes preconditions and a policy"({ client }) {
    const { uid } = (await client.create(configMap("web", {}, { finalizers: ["example.com/hold"] }))).metadata;
    expect(await refusal(client.delete(ConfigMap, { ...web, preconditions: { uid: "1" } }))).toMatchObject({
      code: 409,
    });
    const events = client.watch(ConfigMap, { namespace: client.namespace });
    await events.next();
    await client.delete(ConfigMap, { ...web, preconditions: { uid }, propagationPolicy: "Orphan" });
    expect((await events.next()).value.object.metadata.finalizers).toContain("orphan");
    await events.return();
  },

  async "a watch gives what exists and then each change, and ends quietly"({ client, namespace, warnings }) {
    await client.create(configMap("old", {}, { labels }));
    const stop = new AbortController();
    const events = client.watch(ConfigMap, { namespace, labelSelector: "app=web", signal: stop.signal });
    const next = async () => {
      const { type, object } = (await events.next()).value;
      return ConfigMap.is(object) && object instanceof ConfigMap && `${type} ${object.metadata.name}`;
    };
    expect(await next()).toBe("ADDED old");
    await client.create(configMap("other"));
    await client.create(configMap("web", {}, { labels }));
    await client.patch(ConfigMap, web, { data: { a: "b" } });
    await client.delete(ConfigMap, { name: "old" });
    expect([await next(), await next(), await next()]).toEqual(["ADDED web", "MODIFIED web", "DELETED old"]);
    const last = events.next();
    stop.abort();
    expect([await last, warnings]).toEqual([{ done: true, value: undefined }, []]);
    await expect(client.watch(ConfigMap, { labelSelector: "a b" }).next()).rejects.toMatchObject({ code: 400 });
  },

  async "a resync gives every object again, as it is now"({ client, namespace }) {
    await client.create(configMap("web"));
    const events = client.watch(ConfigMap, { namespace, resyncSeconds: 1 });
    await events.next();
    const object = await client.patch(ConfigMap, web, { data: { a: "b" } });
    for (const _ of ["change", "resync", "resync"])
      expect((await events.next()).value).toStrictEqual({ type: "MODIFIED", object });
    await events.return();
    expect(() => client.watch(ConfigMap, { resyncSeconds: 0 })).toThrow("1 or more");
  },

  async "a call whose signal is aborted throws the reason, and sends nothing"({ client }) {
    const signal = AbortSignal.abort(new RangeError("stop"));
    await expect(client.create(configMap("web"), { signal })).rejects.toBe(signal.reason);
    await expect(client.get(ConfigMap, { ...web, signal })).rejects.toBe(signal.reason);
    expect(await client.get(ConfigMap, web)).toBeUndefined();
  },
});

/** Runs a case on a test cluster or through a KubeConfig. */
export async function play(run, source) {
  const { metadata } = await createClient(source).create(new Namespace({ metadata: { generateName: "client-" } }));
  const [namespace, warnings] = [metadata.name, []];
  const client = createClient(source, { namespace, onWarning: (message) => warnings.push(message) });
  await run({ client, namespace, warnings });
}
