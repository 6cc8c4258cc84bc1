import { Random } from "../explore/random.js";
import type { Json, JsonObject } from "../json.js";
import { crdOf, type Manifest, manifestOf } from "./cases.js";
import { oddSchema, valueFor } from "./odd-schemas.js";

const FIELDS_PER_CRD = 50;
const VALUES_PER_FIELD = 8;

export interface OddCase {
  schema: JsonObject;
  value: Json;
  /** It has the value in the field of its spec that has the schema. */
  manifest: Manifest;
}

function crdWith(kind: string, properties: JsonObject): object {
  return crdOf(kind, { type: "object", properties: { spec: { type: "object", properties } } });
}

/** Legal CRDs whose fields have odd schemas, and objects that each set one field. */
export async function oddCrds(
  isLegal: (crd: object) => Promise<boolean>,
  seed: string,
  count: number,
): Promise<{ crds: object[]; cases: OddCase[] }> {
  const random = new Random(seed);
  const [crds, cases]: [object[], OddCase[]] = [[], []];
  while (crds.length < count) {
    const kind = `Odd${crds.length}`;
    const fields: JsonObject = {};
    for (let index = 0; index < FIELDS_PER_CRD; ) {
      // A default here would be filled in for every case of the CRD.
      const { default: _default, ...schema } = oddSchema(random);
      if (!(await isLegal(crdWith("Candidate", { field: schema })))) continue;
      const name = `field${index++}`;
      fields[name] = schema;
      const values = new Map(
        Array.from({ length: VALUES_PER_FIELD }, () => valueFor(random, schema)).map((value) => [
          JSON.stringify(value),
          value,
        ]),
      );
      for (const value of values.values())
        cases.push({ schema, value, manifest: manifestOf(kind, { spec: { [name]: value } }) });
    }
    crds.push(crdWith(kind, fields));
  }
  return { crds, cases };
}
