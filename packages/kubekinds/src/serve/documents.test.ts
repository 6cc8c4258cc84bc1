import { expect, test } from "vitest";
import { served, widgetCrd } from "../../test/served.js";
import { ADDONS } from "./addons.js";

const AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

test("the version, the kinds and the fields are those of the release", async () => {
  const [old, later] = [
    await served({ kubernetesVersion: "v1.31.4-eks" }),
    await served({ kubernetesVersion: "1.34" }),
  ];
  expect(await old.get("/version/")).toMatchObject({ major: "1", minor: "31", gitVersion: "v1.31.4" });
  expect([
    (await old.get("/apis/resource.k8s.io/v1")).code,
    (await later.get("/apis/resource.k8s.io/v1")).kind,
  ]).toEqual([404, "APIResourceList"]);
  const podSpec = async ({ get }) => (await get("/openapi/v3/api/v1")).components.schemas["io.k8s.api.core.v1.PodSpec"];
  expect((await podSpec(old)).properties).not.toHaveProperty("hostnameOverride");
  expect((await podSpec(later)).properties).toMatchObject({
    hostnameOverride: { type: "string" },
    containers: { "x-kubernetes-patch-merge-key": "name" },
  });
});

test("a CRD is discovered at once, with its names and its versions by priority, until it is deleted", async () => {
  const { get, send } = await served();
  const crd = widgetCrd({}, { shortNames: ["wd"], categories: ["all"] });
  const [first] = crd.spec.versions;
  crd.spec.versions.push(
    ...["next", "v2alpha1", "v1beta2", "v10", "v1beta10"].map((name) => ({ ...first, name, storage: false })),
  );
  await send("POST", CRDS, { body: crd });
  const group = (await get("/apis", { accept: AGGREGATED })).items.find(
    ({ metadata }) => metadata.name === crd.spec.group,
  );
  expect(group.versions.map(({ version }) => version)).toEqual([
    "v10",
    "v1",
    "v1beta10",
    "v1beta2",
    "v2alpha1",
    "next",
  ]);
  expect(group.versions[0].resources).toMatchObject([
    { singularResource: "widget", shortNames: ["wd"], categories: ["all"] },
  ]);
  expect((await get(`/apis/${crd.spec.group}`)).preferredVersion.version).toBe("v10");
  await send("DELETE", `${CRDS}/${crd.metadata.name}`);
  expect((await get(`/apis/${crd.spec.group}`)).code).toBe(404);
});

test("every OpenAPI document has all that it refers to", async () => {
  const { get, send } = await served({ objects: [widgetCrd()] }, { addons: ADDONS });
  const { paths } = await get("/openapi/v3");
  expect(paths).toHaveProperty(["apis/served.example.com/v1"]);
  for (const { serverRelativeURL } of Object.values(paths)) {
    const { body, text } = await send("GET", serverRelativeURL);
    const refs = Array.from(text.matchAll(/"\$ref":"(.*?)"/g), ([, ref]) => ref.replace("#/components/schemas/", ""));
    expect(new Set(refs), serverRelativeURL).toEqual(new Set(Object.keys(body.components.schemas)));
  }
  expect((await get("/openapi/v2")).message).toContain("/openapi/v3");
});
