export const string = { type: "string" };
export const integer = { type: "integer" };
export const listOf = (items, rest = {}) => ({ type: "array", items, ...rest });
export const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });

/** A CRD with this schema for its `spec`. The version "v0" is not served. */
export function crd(spec, { kind = "Kiln", group = "pottery.example", versions = ["v1"] } = {}) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: object({ spec }) };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: versions.map((name) => ({ name, served: name !== "v0", storage: name === "v1", schema })),
    },
  };
}

export const kiln = (spec) => ({ apiVersion: "pottery.example/v1", kind: "Kiln", metadata: { name: "big" }, spec });
