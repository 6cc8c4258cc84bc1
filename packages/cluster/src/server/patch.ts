// From the body of a replace or a patch to the decoded object that it asks for.

import {
  describeType,
  type Fields,
  formatField,
  isObject,
  LimitError,
  show,
  toPlain,
  valueAt,
} from "@kubekinds/runtime/internal";
import {
  applyJsonPatch,
  applyMergePatch,
  applyStrategicPatch,
  decodingFaults,
  PatchError,
  read,
  withWrappedIntegers,
} from "@kubekinds/runtime/internal/updates";
import { apply } from "./apply.js";
import { type Decoded, decode } from "./decode.js";
import { setManagers, unmanaged } from "./managed-fields.js";
import type { ApiObject } from "./resources.js";
import type { Write } from "./server.js";
import { badRequest, StatusError } from "./status.js";

const REASONS = { 400: "BadRequest", 413: "RequestEntityTooLarge", 422: "Invalid", 500: "" };

const OPERATION_FIELDS: readonly string[] = ["op", "path", "from", "value"];

/** Unless field validation is off, the operations are decoded too, and not only the result. */
function checkOperations({ fieldValidation }: Write, body: unknown): string[] {
  const operations = fieldValidation !== "Ignore" && Array.isArray(body) ? body : [];
  return operations.flatMap((operation, index) =>
    Object.entries(isObject(operation) ? operation : {}).flatMap(([key, value]) => {
      if (!OPERATION_FIELDS.includes(key)) return `the patch's ${formatField([index, key])} is not a known field`;
      if (key === "value" || value == null || typeof value === "string") return [];
      throw new PatchError([index, key], `is ${show(value)}, but must be a string`, 400);
    }),
  );
}

/** The result of these patches is not read from JSON but converted, which casts an integer that is too large. */
function decodeConverted(write: Write, merged: unknown): Decoded {
  const { server, resource } = write;
  try {
    return decode(write, merged);
  } catch (error) {
    const faults = resource.strategy.custom
      ? []
      : decodingFaults(read(resource.definition, merged, server.options).issues);
    const cast = withWrappedIntegers(resource.definition, merged, faults, server.options);
    if (!cast) throw error;
    return decode(write, cast.manifest);
  }
}

function decodePatched(write: Write, live: ApiObject | undefined, body: unknown): Decoded {
  const { resource, patchType } = write;
  if (patchType === "json") {
    const problems = checkOperations(write, body);
    return decode(write, applyJsonPatch(live, body), problems);
  }
  const patch = toPlain(body === null && patchType === "strategic" ? {} : body);
  if (!isObject(patch)) throw badRequest(`the patch is ${describeType(body)}, but must be an object`);
  if (patchType === "apply") {
    const { object, isChanged, managers } = apply(write, live, patch);
    const decoded = decodeConverted(write, object);
    // An apply that changes nothing keeps the live object, without the defaults that only this version has.
    if (resource.crd && !isChanged) decoded.object = toPlain(object) as ApiObject;
    setManagers(decoded.object, managers);
    return decoded;
  }
  // They are most of an object, and if the patch leaves them alone they need not be decoded again.
  const base = valueAt(patch, ["metadata", "managedFields"]) === undefined ? unmanaged(live as ApiObject) : live;
  if (patchType === "merge") return decode(write, applyMergePatch(base, patch));
  return decodeConverted(write, applyStrategicPatch(resource.strategy.structure, base as Fields, patch));
}

/** After an apply, the object has its managedFields. `live` is undefined for one that creates, and is not changed. */
export function decodeOver(write: Write, live: ApiObject | undefined, body: unknown): Decoded {
  if (!write.patchType) return decode(write, body);
  try {
    return decodePatched(write, live, body);
  } catch (error) {
    if (error instanceof LimitError) throw badRequest(`the patch ${error.message}`);
    if (!(error instanceof PatchError)) throw error;
    const { code, path, message } = error;
    const subject = path.length > 0 ? `the patch's ${formatField(path)}` : "the patch";
    throw new StatusError(code, REASONS[code], `${subject} ${message}`, code === 422 ? {} : undefined);
  }
}
