// Reads the body of a write as the server's decoder does: its types and unknown fields, and then its defaults.

import type { Issue } from "@kubekinds/runtime";
import { describeType, type Fields, isObject, isRefusal, type Report, show } from "@kubekinds/runtime/internal";
import {
  type Context,
  decodingFaults,
  type KindWithFacts,
  read,
  storedForm,
} from "@kubekinds/runtime/internal/updates";
import { convertBuiltIn, hasConversion, isLossy } from "../conversion/built-in.js";
import type { ApiObject, ApiResource } from "./resources.js";
import type { ApiRequest, Server, Write } from "./server.js";
import { badRequest, describeFault, internalError, invalid, StatusError } from "./status.js";

export interface Decoded {
  /** What was sent, or what a patch has made. The rules judge this, since they know the defaults themselves. */
  manifest: Fields;
  /** A private copy, with its defaults. */
  object: ApiObject;
}

/** The groups that storage keeps as JSON, which unlike protobuf tells an empty list from none. */
const STORED_AS_JSON = /^api(?:extensions|registration)\.k8s\.io\//;

type Stage = Pick<Context, "json" | "beforeStrategy" | "skipsDefaults">;

const DECODED: Stage = { json: "sent", beforeStrategy: true };

function readWhole({ options }: Server, definition: KindWithFacts, value: Fields): Report {
  return read(definition, value, { ...options, decodesStatus: true });
}

/** Exactly what the server writes, nulls included. A Go type without a report must be well-shaped. */
function formOf(server: Server, value: Fields, stage: Stage, known?: ApiResource, report?: Report): ApiObject {
  const resource = known ?? server.resources.defining(value as ApiObject);
  if (!resource) throw internalError(`${value.kind} has no version ${show(value.apiVersion)} any more`);
  const { definition, strategy } = resource;
  const { root = value, issues = [] } = report ?? (strategy.custom ? readWhole(server, definition, value) : {});
  // A custom resource's validator has put the defaults in its root.
  const reading = { root: stage.skipsDefaults ? value : root, issues };
  const { apiVersion, kind } = definition;
  const context = { ...server.context, now: server.now, ...stage };
  return { kind, apiVersion, metadata: {}, ...storedForm(definition, strategy, reading, context) };
}

/** A patch that cannot be decoded is an invalid patch. Any other body is a bad request. */
function undecodable({ patchType, resource }: Write, problems: string[]): StatusError {
  const message = `cannot be read as a ${resource.kind}: ${problems.join("; ")}`;
  if (!patchType) return badRequest(`the body ${message}`);
  if (patchType === "apply") return new StatusError(500, "", `the applied object ${message}`);
  return invalid({ group: "", kind: "" }, "", [{ path: ["patch"], code: "invalid", message: `gives what ${message}` }]);
}

/** The fields that the server drops while it decodes. One that a feature gate drops is not among them. */
function strayFields({ server, resource }: Write, manifest: Fields, { issues }: Report): Issue[] {
  const mayBeStray = ({ code }: Issue): boolean => code === "unknown-field" || code === "unavailable";
  const warned = new Set(issues.filter((issue) => mayBeStray(issue) && !isRefusal(issue)).map(({ field }) => field));
  if (warned.size === 0) return [];
  const strict = resource.definition.check(manifest, { ...server.options, level: "schema" });
  return strict.filter((issue) => mayBeStray(issue) && isRefusal(issue) && warned.has(issue.field));
}

/** `ofPatch` has the unknown fields of a patch itself. */
export function decode(write: Write, body: unknown, ofPatch: readonly string[] = []): Decoded {
  const { server, resource, fieldValidation, duplicateFields = [] } = write;
  const { definition, strategy, apiVersion, kind } = resource;
  if (!isObject(body)) throw undecodable(write, [`it is ${describeType(body)}, but must be an object`]);
  // A built-in kind is known from the path.
  const manifest = strategy.custom
    ? body
    : { ...body, apiVersion: body.apiVersion || apiVersion, kind: body.kind || kind };
  if (manifest.apiVersion !== apiVersion || (manifest.kind !== kind && !(strategy.custom && manifest.kind)))
    throw undecodable(write, [`it is ${show(manifest.kind)} of ${show(manifest.apiVersion)}, not of ${apiVersion}`]);

  const report = readWhole(server, definition, manifest);
  // A custom resource is decoded as free-form data, so a wrong type outside its metadata is left to validation.
  const isValidated = ({ code, path }: Issue): boolean =>
    !!strategy.custom && code === "type" && path[0] !== "metadata";
  const faults = decodingFaults(report.issues).filter((issue) => !isValidated(issue));
  if (faults.length > 0) throw undecodable(write, faults.map(describeFault));
  if (fieldValidation !== "Ignore") {
    const repeats = duplicateFields.map((field) => `${field} is given more than once`);
    // An apply has refused the unknown fields that it objects to, and drops the others without a word.
    const isApply = write.patchType === "apply";
    const strays = isApply ? [] : strayFields(write, manifest, report);
    const problems = [...repeats, ...ofPatch, ...strays.map(describeFault)];
    if (fieldValidation === "Strict" && problems.length > 0)
      throw undecodable(isApply ? { ...write, patchType: undefined } : write, problems);
    write.warnings.push(...problems);
  }
  const object = formOf(server, { apiVersion, kind }, DECODED, resource, report);
  return { manifest, object: hasConversion(object) && !isLossy(object) ? roundTripped(server, object) : object };
}

/** A decoded object once it has been to the internal version and back, which is how field management sees it. */
export function roundTripped(server: Server, object: ApiObject, json: Stage["json"] = "sent"): ApiObject {
  return formOf(server, convertBuiltIn(object, object.apiVersion, server.context.release), { ...DECODED, json });
}

/**
 * A copy of a decoded object, as it is after a round trip through storage: pruned, and with the defaults of what has been
 * added to it.
 */
export function readBack(server: Server, object: Fields, resource?: ApiResource): ApiObject {
  return formOf(server, object, { json: STORED_AS_JSON.test(String(object.apiVersion)) ? "sent" : "stored" }, resource);
}

/** As `readBack`, but a custom resource is only pruned: it gets defaults from a request's body or from storage alone. */
export function normalized(server: Server, object: Fields, known?: ApiResource): ApiObject {
  const resource = known ?? server.resources.defining(object as ApiObject);
  return resource?.strategy.custom
    ? formOf(server, object, { json: "stored", skipsDefaults: true }, resource)
    : readBack(server, object, resource);
}

/** Gives all but the metadata of a decoded object another form, in place. */
function reform({ server }: Write, object: ApiObject, stage: Stage): ApiObject {
  const form = formOf(server, { ...object, metadata: { ...object.metadata, managedFields: undefined } }, stage);
  for (const key of Object.keys(object)) if (!(key in form)) delete object[key];
  return Object.assign(object, form, { metadata: object.metadata });
}

/** Takes from an object that was sent the fields whose feature gates are off. */
export function dropGatedFields(write: Write, object: ApiObject): void {
  if (!write.resource.strategy.custom) reform(write, object, { json: "stored" });
}

/** Changes a decoded object to what a strategy's functions take: a stored form, which has no nulls. */
export function toStoredForm(write: Write, object: ApiObject): ApiObject {
  return reform(write, object, {});
}

/** The object's name and namespace must be those of the path, which also fills in the namespace. */
export function placeObject({ resource, namespace, name }: ApiRequest, { metadata }: ApiObject): void {
  const mismatch = (field: string, found: unknown, wanted: string): StatusError =>
    badRequest(`the object's ${field} is ${show(found ?? "")}, but the request's path has ${show(wanted)}`);
  if (resource.namespaced) {
    if (metadata.namespace && metadata.namespace !== namespace)
      throw mismatch("namespace", metadata.namespace, namespace);
    metadata.namespace = namespace;
  }
  if (name && metadata.name !== name) throw mismatch("name", metadata.name, name);
}
