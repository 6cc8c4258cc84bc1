// Discovery and OpenAPI beside a real server's, for all that both serve.
import { openCluster } from "@kubekinds/conformance";
import { afterAll, expect, test } from "vitest";
import { clientOf, served } from "../../test/served.js";

const cluster = await openCluster();
const real = clientOf(cluster.kubeconfig);
afterAll(() => cluster.stop());

const AGGREGATED = { accept: "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList" };
const NOT_STORED = /^(?:bindings|componentstatuses)$|reviews$/;
const BUILT_IN = /^[a-z]*$|\.k8s\.io$/;
const byKey = (items, key) => Object.fromEntries(items.map((item) => [key(item), item]));

async function ours() {
  const featureGates = { StorageVersionMigrator: true, ClusterTrustBundle: true, PodCertificateRequest: true };
  return served({ kubernetesVersion: cluster.version, featureGates });
}

/** Each built-in resource that stores objects, with its versions in their order. */
async function aggregated({ get }) {
  const groups = [...(await get("/api", AGGREGATED)).items, ...(await get("/apis", AGGREGATED)).items];
  return groups.flatMap(({ metadata: { name: group = "" }, versions }) =>
    versions.flatMap(({ version, resources }) =>
      resources
        .filter(({ resource }) => BUILT_IN.test(group) && !NOT_STORED.test(resource))
        .map((resource) => ({ ...resource, root: group ? `/apis/${group}/${version}` : "/api/v1" })),
    ),
  );
}

const rootsOf = async (server) => new Set((await aggregated(server)).map(({ root }) => root));

test("aggregated discovery has the same resources, and only real subresources", async () => {
  // The server leaves out the group and version of a response where they are the resource's own.
  const kindOnly = (entry) => ({ ...entry, responseKind: entry.responseKind.kind, verbs: entry.verbs.toSorted() });
  const read = async (server) => byKey((await aggregated(server)).map(kindOnly), (it) => `${it.root}/${it.resource}`);
  const [mine, theirs] = [await read(await ours()), await read(real)];
  for (const [path, resource] of Object.entries(theirs)) {
    const own = mine[path]?.subresources?.map(({ subresource }) => subresource) ?? [];
    const wanted = resource.subresources?.filter(({ subresource }) =>
      ["status", "scale", ...own].includes(subresource),
    );
    resource.subresources = wanted?.length ? wanted : undefined;
  }
  for (const each of [...Object.values(mine), ...Object.values(theirs)])
    each.subresources &&= byKey(each.subresources.map(kindOnly), (it) => it.subresource);
  expect(mine).toEqual(theirs);
});

test("each group and group-version has the same document", async () => {
  const server = await ours();
  for (const root of await rootsOf(real)) {
    const theirs = byKey((await real.get(root)).resources, ({ name }) => name);
    for (const resource of (await server.get(root)).resources) {
      const { storageVersionHash: _, verbs, ...rest } = theirs[resource.name];
      expect(resource).toEqual({ ...rest, verbs: verbs.toSorted() });
    }
    const group = root.replace(/\/[^/]+$/, "");
    if (group !== "/api") expect(await server.get(group)).toEqual(await real.get(group));
  }
});

test("OpenAPI has the same operations, names, fields and ways to merge", async () => {
  const facts = (field) => ({
    type: field.$ref ?? field.allOf?.[0].$ref ?? field.type,
    ...Object.fromEntries(
      Object.entries(field).filter(
        ([key]) => /^x-kubernetes-patch-|^format$/.test(key) || (field.items && /^x-kubernetes-list-/.test(key)),
      ),
    ),
  });
  const fieldsOf = ({ properties = {} } = {}) =>
    Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, facts(field)]));
  const operationsOf = ({ parameters: _, ...item }) =>
    Object.entries(item)
      .map(([method, operation]) => [
        method,
        operation["x-kubernetes-action"],
        operation["x-kubernetes-group-version-kind"],
      ])
      .sort();
  const server = await ours();
  for (const root of await rootsOf(real)) {
    const [mine, theirs] = [await server.get(`/openapi/v3${root}`), await real.get(`/openapi/v3${root}`)];
    for (const [path, item] of Object.entries(mine.paths))
      expect.soft(operationsOf(item), path).toEqual(operationsOf(theirs.paths[path] ?? {}));
    for (const [name, schema] of Object.entries(mine.components.schemas)) {
      expect.soft(theirs.components.schemas[name], name).toBeDefined();
      expect.soft(fieldsOf(schema), name).toEqual(fieldsOf(theirs.components.schemas[name]));
    }
  }
});
