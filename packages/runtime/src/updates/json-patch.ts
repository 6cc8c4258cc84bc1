// JSON patch (RFC 6902) as the server applies it. It departs from the RFC: a field that is absent reads as null, so it
// can be replaced, copied and tested; a negative index counts from the end; and a missing value is null.
import {
  byteLength,
  type Fields,
  isObject,
  jsonText,
  ownValue,
  setOwn,
  show,
  toPlain,
} from "@kubekinds/runtime/internal";
import { isSameJson } from "./differences.js";
import { PatchError } from "./patch-error.js";

const MAX_OPERATIONS = 10_000;

/** Bytes that all the copies of one patch may add. Without it, each copy could double the object. */
const MAX_COPIED = 3 * 1024 * 1024;

/** A `test` operation found another value. An admission policy takes that to mean that its patch does not apply. */
export class FailedTest extends PatchError {}

/** A field of an object or a position in a list, which may be vacant. */
interface Place {
  read(): unknown;
  add(value: unknown): void;
  replace(value: unknown): void;
  remove(): unknown;
}

function placeIn(holder: unknown, key: string, nowhere: () => never): Place {
  if (isObject(holder)) {
    const write = (value: unknown): void => setOwn(holder, key, value);
    const remove = (): unknown => {
      const value = Object.hasOwn(holder, key) ? holder[key] : nowhere();
      delete holder[key];
      return value;
    };
    return { read: () => ownValue(holder, key) ?? null, add: write, replace: write, remove };
  }
  if (!Array.isArray(holder)) return nowhere();
  const indexBelow = (end: number): number => {
    const index = /^[+-]?\d+$/.test(key) ? Number(key) : Number.NaN;
    return index >= -end && index < end ? (index + end) % end : nowhere();
  };
  return {
    read: () => holder[indexBelow(holder.length)],
    add: (value) => holder.splice(key === "-" ? holder.length : indexBelow(holder.length + 1), 0, value),
    replace: (value) => holder.splice(indexBelow(holder.length), 1, value),
    remove: () => holder.splice(indexBelow(holder.length), 1)[0],
  };
}

function placeAt(root: unknown, operation: Fields, field: "path" | "from", index: number): Place {
  const pointer = operation[field];
  const nowhere = (): never => {
    throw new PatchError([index, field], `is ${show(pointer)}, which names no place in the object`, 422);
  };
  // What stands before the first slash is not read.
  const steps = typeof pointer === "string" ? pointer.split("/").slice(1) : [];
  const keys = steps.map((step) => step.replace(/~[01]/g, (pair) => (pair === "~1" ? "/" : "~")));
  const last = keys.pop() ?? nowhere();
  const holder = keys.reduce((value, key) => placeIn(value, key, nowhere).read(), root);
  return placeIn(holder, last, nowhere);
}

/** Changes neither argument. @throws {PatchError} with a path into `operations`. */
export function applyJsonPatch(object: unknown, operations: unknown): unknown {
  const list = operations ?? [];
  if (!Array.isArray(list) || !list.every((operation) => operation === null || isObject(operation)))
    throw new PatchError([], "must be a list of operations", 400);
  if (list.length > MAX_OPERATIONS)
    throw new PatchError([], `has ${list.length} operations, but may have ${MAX_OPERATIONS}`, 413);

  let root = toPlain(object);
  let copied = 0;
  for (const [index, given] of list.entries()) {
    const operation: Fields = given ?? {};
    const { op, path } = operation;
    const value = toPlain(operation.value) ?? null;
    const at = (field: "path" | "from"): Place => placeAt(root, operation, field, index);
    if (op === "replace" && path === "" && value && typeof value === "object") root = value;
    else if (op === "add" || op === "replace" || op === "remove") at("path")[op](value);
    else if (op === "move") {
      const moved = at("from").remove();
      at("path").add(moved);
    } else if (op === "copy") {
      const copy = toPlain(at("from").read());
      copied += byteLength(jsonText(copy));
      if (copied > MAX_COPIED) throw new PatchError([index], `takes the patch's copies past ${MAX_COPIED} bytes`, 422);
      at("path").add(copy);
    } else if (op !== "test")
      throw new PatchError([index, "op"], `is ${show(op)}, but must be add, remove, replace, move, copy or test`, 422);
    else if (!isSameJson(value, path === "" ? root : at("path").read()))
      throw new FailedTest([index], `tests for a value that ${show(path)} does not have`, 422);
  }
  return root;
}
