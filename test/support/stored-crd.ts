import { join } from "node:path";
import { crd, integer, kiln, listOf, object, string } from "./crds.js";
import { generate } from "./programs.js";
import { readClaims } from "./stored-claims.js";

const heat = { ...integer, default: 0 };
const ramp = object({ heat, note: { ...string, nullable: true } });
const spec = object({
  heat,
  ramp,
  ramps: listOf(ramp),
  byName: { type: "object", additionalProperties: ramp },
  rest: { ...ramp, default: {} },
});

/** It is stored as v1. v2 has the same schema, and v3 a default that a read does not apply. */
export const KILNS = crd(spec, { versions: ["v1", "v2", "v3"] });
KILNS.spec.versions[2].schema = {
  openAPIV3Schema: object({ spec: object({ heat, glaze: { ...string, default: "ash" } }) }),
};

export const KILN_EXAMPLES = [kiln({ heat: 5, ramp: {}, ramps: [{ heat: 1 }, {}], byName: { a: {} } })];

export function kilnClaims(folder: string) {
  generate(folder, [KILNS]);
  return readClaims(
    KILNS.spec.versions.map(({ name }) => ({
      apiVersion: `pottery.example/${name}`,
      kind: "Kiln",
      type: "Kiln",
      plural: "kilns",
      namespaced: true,
      from: join(folder, "out/pottery.example", name, "index.js").replaceAll("\\", "/"),
    })),
  );
}
