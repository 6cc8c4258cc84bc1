// The reason and the field that the server gives for a fault, by which clients tell its causes apart. An issue names the
// narrowest field and the plainest code. Where the server names another for a whole family of faults, a table says so.

import type { Issue, IssueCode } from "@kubekinds/runtime";
import { type PathSegment, valueAt } from "@kubekinds/runtime/internal";
import { partOf, type Structure } from "@kubekinds/runtime/internal/updates";
import { NAMED_RULES, OF_KINDS, OF_METADATA, OF_SHARED_TYPES, RENAMED, type Row } from "./cause-tables.js";
import type { ApiResource } from "./resources.js";

export type Fault = Pick<Issue, "path" | "code" | "message" | "rule" | "params">;

export interface StatusCause {
  reason?: string;
  message: string;
  field?: string;
}

/** What is refused. The options of a request, or a Scale, have only a kind. */
export type Refused = Pick<ApiResource, "kind"> & Partial<Pick<ApiResource, "strategy" | "rules" | "crdVersion">>;

const REASONS: Partial<Record<IssueCode, string>> = {
  type: "TypeInvalid",
  required: "Required",
  enum: "NotSupported",
  "too-long": "TooLong",
  duplicate: "Duplicate",
  forbidden: "Forbidden",
  "not-found": "NotFound",
};

/** After a cause with one of these reasons, the server runs no CEL rule of a custom resource. */
const BLOCKING = /^FieldValue(?:TypeInvalid|Required|NotSupported|TooLong|TooMany)$/;

/** As the server spells a field: `spec.ports[0].name`. The key of a Go map is in brackets, as in `data[a]`. */
export function fieldOf(path: readonly PathSegment[], root?: Structure): string {
  let structure = root;
  return path
    .map((segment, index) => {
      const isName =
        typeof segment === "string" && /^[\w$-]+$/.test(segment) && !(structure?.values && !structure.fields);
      structure = typeof segment === "number" ? structure?.items : structure && partOf(structure, segment);
      return isName ? `${index ? "." : ""}${segment}` : `[${segment}]`;
    })
    .join("");
}

function cause(reason: string, field: string, message: string): StatusCause {
  return { reason: `FieldValue${reason}`, message, ...(field && { field }) };
}

function reasonOf({ code, rule }: Fault): string {
  return (rule !== "immutable" && REASONS[code]) || "Invalid";
}

function byRows(fault: Fault, field: string, rows: readonly Row[]): StatusCause[] {
  const { code, rule = "", message } = fault;
  const isNamed = NAMED_RULES.includes(rule);
  for (const [pattern, ...causes] of rows) {
    const groups = pattern.exec(`${isNamed ? rule : code} ${field}`);
    if (!groups) continue;
    return causes.map((text) => {
      const [reason = "", named] = text.replace("$code", reasonOf(fault)).split(" ");
      return cause(reason, named?.replace(/\$(\d)/g, (_, index) => groups[index] ?? "") ?? field, message);
    });
  }
  return [cause(reasonOf(fault), field, message)];
}

function ofBuiltIn(fault: Fault, { kind, strategy }: Refused): StatusCause[] {
  const field = RENAMED.filter(
    ([kinds, , , onlyInChange]) => kinds.test(kind) && (fault.rule === "immutable" || !onlyInChange),
  ).reduce((own, [, written, named]) => own.replace(written, named), fieldOf(fault.path, strategy?.structure));
  const ofKind = OF_KINDS.flatMap(([kinds, ...rows]) => (kinds.split(" ").includes(kind) ? rows : []));
  return byRows(fault, field, [...OF_METADATA, ...ofKind, ...OF_SHARED_TYPES]);
}

/** The fields that the scale subresource reads are checked apart from the schema, and named with a leading dot. */
function ofScale({ path, code, rule, params, message }: Fault, { rules }: Refused): StatusCause[] {
  const isNegative = rule === "minimum" && Number(params?.limit) <= 0;
  if (code !== "type" && !isNegative && (code !== "range" || rule)) return [];
  const { replicas, statusReplicas, selector } = rules?.scale ?? {};
  return [replicas, statusReplicas, selector]
    .filter((read) => read !== undefined)
    .filter((read) => path.length > 0 && path.every((key, index) => key === read[index]))
    .map((read) => cause("Invalid", `.${read.join(".")}`, message));
}

function holdsEntries(path: readonly PathSegment[], { crdVersion }: Refused): boolean {
  let schema = valueAt(crdVersion, ["schema", "openAPIV3Schema"]);
  for (const key of path)
    schema =
      valueAt(schema, ["properties", key]) ??
      valueAt(schema, [typeof key === "number" ? "items" : "additionalProperties"]);
  const type = valueAt(schema, ["type"]);
  return type === "array" || type === "object";
}

function ofCustom(fault: Fault, refused: Refused): StatusCause[] {
  const { path, code, rule, message } = fault;
  if (path[0] === "metadata") return byRows(fault, fieldOf(path, refused.strategy?.structure), OF_METADATA);
  const scale = ofScale(fault, refused);
  // A bound of the schema's has a rule, so this fault is of the scale alone.
  if (scale.length > 0 && code === "range" && !rule) return scale;
  const isTooMany = rule === "maxSize" && holdsEntries(path, refused);
  const reason = isTooMany ? "TooMany" : rule === "format" ? "TypeInvalid" : reasonOf(fault);
  return [cause(reason, fieldOf(path), message), ...scale];
}

export function causesOf(faults: readonly Fault[], refused: Refused): StatusCause[] {
  if (!refused.strategy?.custom) return faults.flatMap((fault) => ofBuiltIn(fault, refused));
  const causes = faults.flatMap((fault) => ofCustom(fault, refused));
  const skipsRules =
    causes.some(({ reason = "" }) => BLOCKING.test(reason)) &&
    JSON.stringify(refused.crdVersion?.schema ?? {}).includes('"x-kubernetes-validations":[{');
  return skipsRules
    ? [...causes, cause("Invalid", "<nil>", "the CEL rules run once the other faults are mended")]
    : causes;
}
