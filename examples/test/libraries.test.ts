import { PrintFormat, print, resolve } from "@kosko/generate";
import { Deployment } from "@kubekinds/apps-v1";
import { loadYaml } from "@kubekinds/yaml";
import { initTRPC } from "@trpc/server";
import { ApiObject, Testing } from "cdk8s";
import { expect, test } from "vitest";
import { crd, deployment, policy } from "./objects.js";

const broken = new Deployment({ ...deployment, metadata: { name: "Web_1" } });

test("cdk8s synthesises toJSON() unchanged", () => {
  const chart = Testing.chart();
  const manifests = [deployment, policy, crd].map((object) => object.toJSON());
  for (const manifest of manifests) new ApiObject(chart, manifest.kind, manifest);
  expect(Testing.synth(chart)).toEqual(manifests);
});

test("kosko prints valid objects", async () => {
  let text = "";
  const manifests = await resolve([deployment, () => policy]);
  print({ manifests }, { format: PrintFormat.YAML, writer: { write: (part) => (text += part) } });
  expect(loadYaml(text)).toEqual([deployment.toJSON(), policy.toJSON()]);
});

test("kosko refuses an invalid object, and finds Ajv's shape in the cause", async () => {
  await expect(resolve([policy, broken])).rejects.toMatchObject({
    index: [1],
    message: expect.stringContaining("metadata.name"),
    cause: { ajv: true, validation: true, errors: [{ instancePath: "/metadata/name", keyword: "invalid" }] },
  });
});

test("tRPC takes a class as an input's validator", async () => {
  const t = initTRPC.create();
  const caller = t.router({ deploy: t.procedure.input(Deployment).mutation(({ input }) => input) }).createCaller({});
  expect(await caller.deploy(deployment.toJSON())).toBeInstanceOf(Deployment);
  await expect(caller.deploy(broken.toJSON())).rejects.toMatchObject({
    code: "BAD_REQUEST",
    cause: { issues: [{ path: ["metadata", "name"] }] },
  });
});
