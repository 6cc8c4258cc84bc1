import { CustomResourceDefinition } from "@kubekinds/apiextensions-v1";
import { Deployment } from "@kubekinds/apps-v1";
import { Lease } from "@kubekinds/coordination-v1";
import { Container, LimitRange } from "@kubekinds/core-v1";
import { NetworkPolicy } from "@kubekinds/networking-v1";

const metadata = { name: "web" };
const labels = { app: "web" };

/** It holds a class instance, which some libraries refuse. */
export const deployment: Deployment = new Deployment({
  metadata,
  spec: {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [new Container({ name: "web", image: "web:1" })] } },
  },
});

export const policy: NetworkPolicy = new NetworkPolicy({
  metadata,
  spec: { podSelector: {}, ingress: [{ from: [{ podSelector: { matchLabels: { from: "gateway" } } }] }] },
});

export const limits: LimitRange = new LimitRange({
  metadata,
  spec: { limits: [{ type: "Container", default: { cpu: "500m" } }] },
});

export const lease: Lease = new Lease({
  metadata,
  spec: { holderIdentity: "a", renewTime: "2025-03-04T05:06:07.123456Z" },
});

export const crd: CustomResourceDefinition = new CustomResourceDefinition({
  metadata: { name: "gadgets.example.test" },
  spec: {
    group: "example.test",
    scope: "Namespaced",
    names: { kind: "Gadget", plural: "gadgets" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        schema: {
          openAPIV3Schema: {
            type: "object",
            "x-kubernetes-validations": [{ rule: "has(self.default)" }],
            properties: {
              // Names of the user's own, which must not be taken for keywords.
              default: { type: "string", default: "a", enum: ["a", "b"] },
              ref: { type: "array", items: { "x-kubernetes-int-or-string": true } },
            },
          },
        },
      },
    ],
  },
});
