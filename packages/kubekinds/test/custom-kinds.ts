import { crd, object } from "../../../test/support/crds.js";

/** A CRD whose `spec.size` has this schema. */
export function sizedCrd(group, kind, size = { type: "integer" }) {
  return crd(object({ size }), { group, kind });
}

export function resource(apiVersion, kind, spec, rest = {}) {
  return JSON.stringify({ apiVersion, kind, metadata: { name: "a" }, spec, ...rest });
}

export function issuesOf({ resources }) {
  return resources.flatMap(({ issues }) => issues.map(({ code, field }) => `${code} ${field}`));
}
