// The kind that the example operator looks after. For a CRD of any size, `kubekinds generate` writes the types.
import { CustomResourceDefinition, type IJSONSchemaProps } from "@kubekinds/apiextensions-v1";
import type { ICondition, IObjectMeta } from "@kubekinds/apimachinery";

export interface Website {
  apiVersion: "example.com/v1";
  kind: "Website";
  metadata: IObjectMeta & { name: string; namespace: string };
  spec: { image: string; replicas: number; memory: string };
  status?: { conditions?: ICondition[] };
}

export const WEBSITES: { group: string; version: string; plural: string } = {
  group: "example.com",
  version: "v1",
  plural: "websites",
};

const schema: IJSONSchemaProps = {
  type: "object",
  required: ["spec"],
  properties: {
    spec: {
      type: "object",
      required: ["image"],
      properties: {
        image: { type: "string" },
        replicas: { type: "integer", default: 1 },
        memory: { type: "string", default: "64Mi" },
      },
    },
    status: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
  },
};

export const websiteCrd: CustomResourceDefinition = new CustomResourceDefinition({
  metadata: { name: `${WEBSITES.plural}.${WEBSITES.group}` },
  spec: {
    group: WEBSITES.group,
    scope: "Namespaced",
    names: { kind: "Website", plural: WEBSITES.plural },
    versions: [
      {
        name: WEBSITES.version,
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: { openAPIV3Schema: schema },
      },
    ],
  },
});
