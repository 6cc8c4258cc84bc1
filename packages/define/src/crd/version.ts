import type { ICustomResourceDefinitionVersion } from "@kubekinds/apiextensions-v1";
import { type Schema, unlessEmpty, withoutUndefined } from "@kubekinds/codegen/internal/compile";

import * as z from "zod";
import type { OtherVersion } from "../definition.js";
import type { Place } from "../faults.js";
import { withChecks } from "../zod/annotations.js";
import type { Converter } from "../zod/converter.js";
import { checkScale, columnsOf } from "./json-paths.js";
import { withPresenceRules } from "./presence.js";
import { asInCrd } from "./spelling.js";

const ENVELOPE: Record<string, Schema> = {
  apiVersion: { type: "string" },
  kind: { type: "string" },
  metadata: { type: "object" },
};

/** The schema of a whole object of the version. */
export function resourceSchema(version: OtherVersion, converter: Converter, place: Place): Schema {
  const { spec, status, description, rules = [] } = version;
  const shape = withoutUndefined({ spec, status }) as z.core.$ZodShape;
  const { properties, required } = converter.fields(shape, place, new Set(["status"]));
  if (properties?.status?.type && properties.status.type !== "object")
    place.at("status").refuse("must be an object, such as z.object({ … })");
  const schema = withoutUndefined<Schema>({
    type: "object",
    description,
    required,
    properties: { ...ENVELOPE, ...properties },
  });
  return withPresenceRules(withChecks(schema, z.unknown().check(...rules), place.at("rules")));
}

export function crdVersion(
  name: string,
  version: OtherVersion,
  schema: Schema,
  place: Place,
): Omit<ICustomResourceDefinitionVersion, "storage"> {
  const { status, scale, printerColumns, selectableFields, deprecated, served = true } = version;
  if (scale) checkScale(scale, schema, place.at("scale"));
  return withoutUndefined({
    name,
    served,
    deprecated: deprecated ? true : undefined,
    deprecationWarning: (typeof deprecated === "string" && deprecated) || undefined,
    additionalPrinterColumns: printerColumns && columnsOf(printerColumns, schema, place.at("printerColumns")),
    selectableFields: selectableFields?.map((jsonPath) => ({ jsonPath })),
    subresources: unlessEmpty({ status: status && {}, scale: scale && withoutUndefined(scale) }),
    schema: { openAPIV3Schema: asInCrd(schema) },
  });
}
