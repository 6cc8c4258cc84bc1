/** A CRD whose `spec.size` has this schema. */
export function sizedCrd(group, kind, size = { type: "integer" }, versions = ["v1"]) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = { type: "object", properties: { spec: { type: "object", properties: { size } } } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: versions.map((name, index) => ({
        name,
        served: true,
        storage: index === 0,
        schema: { openAPIV3Schema },
      })),
    },
  };
}

export function resource(apiVersion, kind, spec, rest = {}) {
  return JSON.stringify({ apiVersion, kind, metadata: { name: "a" }, spec, ...rest });
}

export function issuesOf({ resources }) {
  return resources.flatMap(({ issues }) => issues.map(({ code, field }) => `${code} ${field}`));
}
