// A default must be a value that its own schema accepts, as it stands: the defaults inside it are not filled in first.
import { validateObjectMeta, verifyEmbeddedResource } from "@kubekinds/apimachinery/internal";
import {
  type Fields,
  isObject,
  type PathSegment,
  type Report,
  type RuleContext,
  relay,
  run,
  type Step,
} from "@kubekinds/runtime/internal";
import {
  isResourceField,
  itemSchema,
  mapValueSchema,
  propertySchema,
  type SchemaNode,
  structureOf,
} from "./schema-tree.js";
import { fitsSchema } from "./schema-values.js";

/** Checks a value in a pass of its own, and reports its errors at the current path. */
function checkApart(value: unknown, report: Report, rule: Step<unknown>, isRelative = true): void {
  const options = { kubernetesVersion: report.options.kubernetesVersion, unknownFields: "ignore" } as const;
  for (const issue of run(value, rule, options, false).issues) {
    if (issue.severity !== "error") continue;
    // What the schema demands is part of the CRD, and so the user's as well.
    const quoted = [...(issue.quoted ?? []), ...Object.values(issue.params ?? {}).flat()];
    const message = `gives a resource whose ${issue.field} is wrong: ${issue.message}`;
    relay(report, isRelative ? { ...issue, quoted } : { ...issue, path: [], message });
  }
}

function verifyResourceFields(value: unknown, report: Report): void {
  const { apiVersion, kind, metadata } = value as Fields;
  let isWellShaped = true;
  for (const [name, text] of Object.entries({ apiVersion, kind })) {
    if (text === undefined || typeof text === "string") continue;
    report.invalid(name, text, "be a string", "type");
    isWellShaped = false;
  }
  if (metadata != null) {
    report.within("metadata", metadata, () => {
      isWellShaped &&= validateObjectMeta(metadata, report);
    });
  }
  if (isWellShaped) verifyEmbeddedResource(value as Fields, report);
}

/** Finds the fields that the server would prune, and the embedded resources. */
function verifyContent(value: unknown, schema: SchemaNode, report: Report, inheritsPreserve = false): void {
  const preserves = inheritsPreserve || !!schema["x-kubernetes-preserve-unknown-fields"];
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      report.within([index], item, () => verifyContent(item, itemSchema(schema) ?? {}, report, preserves));
    }
  }
  if (!isObject(value)) return;
  const isResource = schema["x-kubernetes-embedded-resource"];
  if (isResource) checkApart(value, report, verifyResourceFields);
  for (const [name, child] of Object.entries(value)) {
    if (child === undefined || (isResource && isResourceField(name))) continue;
    const field = propertySchema(schema, name) ?? mapValueSchema(schema) ?? (schema.additionalProperties != null && {});
    if (field) report.within([name], child, () => verifyContent(child, field, report));
    else if (!preserves) report.error("unknown-field", [name], "is not a field of the default's schema");
  }
}

/** A resource with `value` at `path`, and nothing else that could be wrong. */
function resourceHolding(path: PathSegment[], value: unknown): Fields {
  const nested = path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);
  return { apiVersion: "v1", kind: "Example", ...(nested as Fields) };
}

/** `resourcePath` is set inside a resource's apiVersion, kind or metadata, and leads there from the resource. */
function verifyDefaultsIn(schema: SchemaNode, report: Report, resourcePath?: PathSegment[]): void {
  if (schema.default != null) {
    report.within("default", schema.default, (value) => {
      if (resourcePath) checkApart(resourceHolding(resourcePath, value), report, verifyResourceFields, false);
      else verifyContent(value, schema, report);
      checkApart(value, report, (copy, trial) => fitsSchema(copy, schema, trial));
    });
  }
  for (const [path, child] of structureOf(schema)) {
    // The server does not look at the defaults of a map's values.
    if (path[0] === "additionalProperties") continue;
    const step = path[1] ?? 0;
    const entersResourceField = schema["x-kubernetes-embedded-resource"] && isResourceField(step);
    const childPath = entersResourceField ? [step] : resourcePath && [...resourcePath, step];
    report.within(path, child, () => verifyDefaultsIn(child, report, childPath));
  }
}

export function verifyDefaults(root: SchemaNode, context: RuleContext): void {
  verifyDefaultsIn({ ...root, "x-kubernetes-embedded-resource": true }, context as Report);
}
