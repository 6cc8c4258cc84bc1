import type { ICustomResourceDefinitionVersion } from "@kubekinds/apiextensions-v1";
import { type Schema, unlessEmpty, withoutUndefined } from "@kubekinds/codegen/internal/compile";
import { didYouMean, nearest, ownValue } from "@kubekinds/runtime/internal";
import * as z from "zod";
import type { OtherVersion, PrinterColumn, Scale } from "../definition.js";
import type { Place } from "../faults.js";
import { withChecks } from "../zod/annotations.js";
import type { Converter } from "../zod/converter.js";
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

/** A field, or what stands in brackets: a quoted field, an index or a filter. */
const STEP = /\.((?:\\.|[^.[\\])+)|\['([^']*)'\]|\[[^\]]*\]/gy;

/** The server takes a path that leads nowhere, and then shows nothing. Undefined where the schema does not tell. */
function schemaAt(root: Schema, jsonPath: string, place: Place): Schema | undefined {
  let schema: Schema | undefined = root;
  for (const [, dotted, quoted] of String(jsonPath).matchAll(STEP)) {
    const name = quoted ?? dotted?.replace(/\\(.)/g, "$1");
    if (!schema || name === "*" || (schema === root && name === "metadata")) return undefined;
    const field: Schema | undefined = name === undefined ? schema.items : ownValue(schema.properties, name);
    if (!field && !schema.additionalProperties && !schema["x-kubernetes-preserve-unknown-fields"]) {
      const hint = name === undefined ? "" : didYouMean(nearest(name, Object.keys(schema.properties ?? {})));
      place.refuse(`leads to no field: there is no ${name === undefined ? "list" : JSON.stringify(name)}${hint}`);
    }
    schema = field ?? schema.additionalProperties;
  }
  return schema;
}

function columnOf(column: PrinterColumn, root: Schema, place: Place): PrinterColumn & { type: string } {
  const { type, format } = schemaAt(root, column.jsonPath, place) ?? {};
  const isTime = format === "date-time" || /^\.metadata\.\w+Timestamp$/.test(column.jsonPath);
  const scalar = type === "object" || type === "array" ? undefined : type;
  const own = isTime ? "date" : column.jsonPath === ".metadata.generation" ? "integer" : (scalar ?? "string");
  return withoutUndefined({ ...column, type: column.type ?? own });
}

function checkScale(scale: Scale, root: Schema, place: Place): void {
  for (const [option, path] of Object.entries(withoutUndefined(scale))) {
    const wanted = option === "labelSelectorPath" ? "string" : "integer";
    const { type = wanted } = schemaAt(root, path, place.at(option)) ?? {};
    if (type !== wanted)
      place.at(option).refuse(`must lead to ${wanted === "string" ? "a z.string()" : "a z.int32()"}`);
  }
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
    additionalPrinterColumns: printerColumns?.map((column, index) =>
      columnOf(column, schema, place.at("printerColumns").at(index).at("jsonPath")),
    ),
    selectableFields: selectableFields?.map((jsonPath) => ({ jsonPath })),
    subresources: unlessEmpty({ status: status && {}, scale: scale && withoutUndefined(scale) }),
    schema: { openAPIV3Schema: asInCrd(schema) },
  });
}

/** With no webhook, an object is stored as it was written, less the fields that the stored version lacks. */
export function refuseLostFields(written: Schema, stored: Schema | undefined, place: Place, storage: string): void {
  const wayOut = "give both versions the field, or give `conversion` a webhook";
  if (!stored) place.refuse(`would be lost, since objects are stored as ${storage}, which lacks it; ${wayOut}`);
  else if (stored.type && stored.type !== written.type)
    place.refuse(
      `has another type in ${storage}, in which objects are stored; give it another name there, or give \`conversion\` a webhook`,
    );
  else if (stored.type) {
    const keepsAll = stored["x-kubernetes-preserve-unknown-fields"] ? {} : undefined;
    const others = stored.additionalProperties ?? keepsAll;
    for (const [name, field] of Object.entries(written.properties ?? {}))
      refuseLostFields(field, ownValue(stored.properties, name) ?? others, place.at(name), storage);
    const entry =
      written.items ?? written.additionalProperties ?? (written["x-kubernetes-preserve-unknown-fields"] && {});
    if (entry) refuseLostFields(entry, stored.items ?? others, place.entry, storage);
  }
}
