// The server takes a column or a scale whose path leads nowhere, or to another type, and then shows nothing.
import { IObjectMetaSchema } from "@kubekinds/apimachinery/zod";
import { type Schema, withoutUndefined } from "@kubekinds/codegen/internal/compile";
import { didYouMean, nearest, ownValue } from "@kubekinds/runtime/internal";
import type { PrinterColumn, Scale } from "../definition.js";
import { Place } from "../faults.js";
import { Converter } from "../zod/converter.js";

/** A field, or what stands in brackets: a quoted field, a filter on a field of the items, or an index. */
const STEP = /\.((?:\\.|[^.[\\])+)|\['([^']*)'\]|\[\?\(@([\w.-]*)(?:"[^"]*"|[^"\]])*\)\]|\[[^?\]]*\]/gy;

/** Undefined where the schema does not tell. */
function schemaAt(root: Schema, jsonPath: string, place: Place): Schema | undefined {
  const steps = [...String(jsonPath).matchAll(STEP)];
  // The server itself refuses a path with no dot at its start.
  if (steps.length > 0 && steps.map(([text]) => text).join("") !== jsonPath)
    place.refuse('is not a path such as .spec.ports[0].name or .status.conditions[?(@.type=="Ready")].status');
  let schema: Schema | undefined = root;
  for (const [, dotted, quoted, filtered] of steps) {
    const name = quoted ?? dotted?.replace(/\\(.)/g, "$1");
    if (!schema || name === "*") return undefined;
    const field: Schema | undefined = name === undefined ? schema.items : ownValue(schema.properties, name);
    if (!field && !schema.additionalProperties && !schema["x-kubernetes-preserve-unknown-fields"]) {
      const hint = name === undefined ? "" : didYouMean(nearest(name, Object.keys(schema.properties ?? {})));
      place.refuse(`leads to no field: there is no ${name === undefined ? "list" : JSON.stringify(name)}${hint}`);
    }
    if (field && filtered) schemaAt(field, filtered, place);
    schema = field ?? schema.additionalProperties;
  }
  return schema;
}

function columnOf(column: PrinterColumn, root: Schema, place: Place): PrinterColumn & { type: string } {
  const { type, format } = schemaAt(root, column.jsonPath, place.at("jsonPath")) ?? {};
  const scalar = type === "object" || type === "array" ? "string" : type;
  const own = format === "date-time" ? "date" : scalar;
  const wanted = column.type ?? own ?? "string";
  const fits =
    wanted === "string" ||
    wanted === own ||
    (wanted === "date" ? type === "string" : `${type} ${wanted}` === "integer number");
  if (type && !fits) place.at("type").refuse(`is "${wanted}", but the field's is "${type}"`);
  return withoutUndefined({ ...column, type: wanted });
}

/** A CRD does not spell out `metadata`, whose fields a column may show. */
export function columnsOf(
  columns: readonly PrinterColumn[],
  root: Schema,
  place: Place,
): (PrinterColumn & { type: string })[] {
  const metadata = new Converter().part(IObjectMetaSchema, new Place());
  const whole = { ...root, properties: { ...root.properties, metadata } };
  return columns.map((column, index) => columnOf(column, whole, place.at(index)));
}

export function checkScale(scale: Scale, root: Schema, place: Place): void {
  for (const [option, path] of Object.entries(withoutUndefined(scale))) {
    const wanted = option === "labelSelectorPath" ? "string" : "integer";
    const { type = wanted } = schemaAt(root, path, place.at(option)) ?? {};
    if (type !== wanted)
      place.at(option).refuse(`must lead to ${wanted === "string" ? "a z.string()" : "a z.int32()"}`);
  }
}
