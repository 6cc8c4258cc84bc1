// Compiled with `declaration`, never run.
import { defineKind } from "kubekinds/define";
import * as z from "zod";

const spec = z.object({ image: z.string(), args: z.array(z.string()).optional(), replicas: z.int32().default(1) });
export const Site = await defineKind({
  apiVersion: "example.com/v1",
  kind: "Site",
  spec,
  status: z.object({ ready: z.boolean() }),
  versions: { v1beta1: { spec }, v1alpha1: { spec, served: false } },
});
export const Zone = await defineKind({ apiVersion: "example.com/v1", kind: "Zone", scope: "Cluster" });

export const site = new Site({ metadata: { name: "shop" }, spec: { image: "shop", args: ["serve"] as const } });
export const { crd, versions } = Site;
export const { metadata } = site;
export const schema = crd.spec.versions[0]?.schema;
export const standard = Site["~standard"];
export const earlier = new versions.v1beta1({ spec: { image: "shop", replicas: undefined } });

earlier.apiVersion satisfies "example.com/v1beta1";
// @ts-expect-error It is not served.
versions.v1alpha1;
// @ts-expect-error A misspelt field.
new Site({ spec: { image: "shop", replicsa: 1 } });
// @ts-expect-error Only a stored object is sure to have it.
site.spec.replicas satisfies number;
