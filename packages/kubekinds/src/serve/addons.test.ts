import { Rollout } from "@kubekinds/argo-rollouts/updates";
import { expect, test } from "vitest";
import { clientOf, serveCommand, served, widgetCrd } from "../../test/served.js";

const AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const ARGO = "/apis/argoproj.io/v1alpha1";
const ROUTES = "/apis/route.openshift.io/v1/namespaces/default/routes";
const STREAM = { apiVersion: "image.openshift.io/v1", kind: "ImageStream", metadata: { name: "a" }, spec: {} };

/** The groups that are not Kubernetes' own, on which every listing must agree. */
async function addedGroups({ get }) {
  const inPaths = (paths) => paths.flatMap((path) => /apis\/([^/]+)\//.exec(path)?.[1] ?? []);
  const [first, ...others] = [
    (await get("/apis")).groups.map(({ name }) => name),
    (await get("/apis", { accept: AGGREGATED })).items.map(({ metadata }) => metadata.name),
    inPaths((await get("/")).paths),
    inPaths(Object.keys((await get("/openapi/v3")).paths)),
  ].map((names) => [...new Set(names)].filter((name) => name.includes(".") && !name.endsWith(".k8s.io")).sort());
  for (const other of others) expect(other).toEqual(first);
  return first;
}

const pluralsAt = async ({ get }, path) =>
  (await get(path)).resources.map(({ name }) => name).filter((name) => !name.includes("/"));

test("a client sees plain Kubernetes, and is told how to get more, while the process has every kind", async () => {
  const server = await served();
  expect(await addedGroups(server)).toEqual([]);
  const group = "/apis/route.openshift.io";
  for (const path of [group, `${group}/v1`, `/openapi/v3${group}/v1`, ROUTES, `${ROUTES}?watch=true`, `${ROUTES}/a`])
    expect(await server.get(path), path).toMatchObject({
      code: 404,
      message: expect.stringContaining("--addon openshift"),
    });
  expect((await server.send("POST", ROUTES, { body: {} })).status).toBe(404);
  expect((await server.cluster.request("GET", ROUTES)).status).toBe(200);
});

test("an add-on is asked for by its name", async () => {
  const server = await served({}, { addons: ["neuvector", "argo-rollouts"] });
  expect(await addedGroups(server)).toEqual(["argoproj.io", "neuvector.com"]);
  expect((await server.send("GET", `${ARGO}/rollouts`)).status).toBe(200);
  const { kubeconfig } = await serveCommand(["--addon", "neuvector"]);
  expect(await addedGroups(clientOf(kubeconfig))).toEqual(["neuvector.com"]);
});

test.each([[["istio"]], ["openshift"], [null]])("addons: %j is refused", async (addons) => {
  await expect(served({}, { addons })).rejects.toThrow("argo-rollouts, neuvector, openshift");
});

test("a first object brings its whole add-on, which outlasts it", async () => {
  const server = await served({ objects: [STREAM].values() });
  const path = "/apis/image.openshift.io/v1/namespaces/default/imagestreams/a";
  expect((await server.send("DELETE", path)).status).toBe(200);
  expect((await server.send("GET", ROUTES)).status).toBe(200);
  expect(await addedGroups(server)).not.toContain("argoproj.io");
});

test("a given kind brings only itself", async () => {
  expect(await pluralsAt(await served({ kinds: [Rollout] }), ARGO)).toEqual(["rollouts"]);
});

test.each(["Rollout", "Application"])("the CRD of %s brings only its kind, until it is deleted", async (kind) => {
  const plural = `${kind.toLowerCase()}s`;
  const crd = widgetCrd({ name: "v1alpha1" }, { kind, plural });
  crd.spec.group = "argoproj.io";
  crd.metadata.name = `${plural}.argoproj.io`;
  const server = await served({
    objects: [crd, { apiVersion: "argoproj.io/v1alpha1", kind, metadata: { name: "a" } }],
  });
  expect(await pluralsAt(server, ARGO)).toEqual([plural]);
  expect((await server.send("GET", `/openapi/v3${ARGO}`)).text).not.toContain("experiments");
  expect((await server.get(`${ARGO}/${plural}`)).items).toHaveLength(1);
  await server.send("DELETE", `${CRDS}/${crd.metadata.name}`);
  expect([(await server.get(`${ARGO}/${plural}`)).code, await addedGroups(server)]).toEqual([404, []]);
});
