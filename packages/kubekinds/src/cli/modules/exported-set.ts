// The objects in what a module exports.
import {
  classOf,
  type Fields,
  formatField,
  isObject,
  MAX_LIST_NESTING,
  setOwn,
  show,
  unpackLists,
} from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { ModuleError } from "./failure.js";
import { placeOf } from "./provenance.js";
import type { Place } from "./source-file.js";

export interface Exported {
  /** As the module made it, which may be an instance. */
  value: unknown;
  /** As JSON has it. */
  data: unknown;
  /** Where it was made or, failing that, exported. */
  place: Place;
}

const EXPECTED = "a Kubernetes object, or a list of them";
/** Far less than the YAML reader takes, and more than any manifest has. */
const MAX_DEPTH = 200;

/** What JSON.stringify would turn into null or `{}`, or drop, is refused: the cluster would not get what was meant. */
function toData(root: Fields, place: Place): unknown {
  const path: Path = [];
  const around = new Set<unknown>();
  function refuse(what: string): never {
    const field = formatField(path.slice(0, 20)) || "the object";
    throw new ModuleError(`${field} is ${what}, which JSON cannot hold`, placeOf(root, path, place));
  }
  function visit(raw: unknown): unknown {
    if (typeof raw === "function" || typeof raw === "symbol") refuse(`a ${typeof raw}`);
    if (typeof raw === "number" && !Number.isFinite(raw)) refuse(String(raw));
    if (typeof raw === "string" && /\p{Surrogate}/u.test(raw)) refuse("text with half of a surrogate pair");
    if (typeof raw !== "object" || raw === null) return raw ?? null;
    if (raw instanceof Promise) refuse("a promise that is not awaited");
    if (raw instanceof Uint8Array) refuse("bytes that are not yet in base64");
    if (around.has(raw)) refuse("a structure that holds itself");
    if (path.length > MAX_DEPTH) refuse(`nested more than ${MAX_DEPTH} deep`);
    // Our own toJSON would make `{}` of a Map.
    const { toJSON } = classOf(raw) ? ({} as Fields) : (raw as Fields);
    const value = typeof toJSON === "function" ? toJSON.call(raw) : raw;
    if (typeof value !== "object" || value === null) return visit(value);
    const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (!["Object", "Array", "Module"].includes(type)) refuse(`a ${type}`);
    const copy = Array.isArray(value) ? [] : {};
    around.add(raw);
    for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      if (child === undefined && !Array.isArray(value)) continue;
      path.push(key);
      setOwn(copy, key, visit(child));
      path.pop();
    }
    around.delete(raw);
    return copy;
  }
  return visit(root);
}

function objectsOf(value: Fields, place: Place): Exported[] {
  const data = toData(value, place);
  if (!isObject(data) || !["apiVersion", "kind", "metadata"].some((key) => key in data)) {
    const advice = Object.values(value).some(isObject) ? "; for a record of objects, export Object.values() of it" : "";
    throw new ModuleError(`this has no apiVersion or kind, but must be ${EXPECTED}${advice}`, place);
  }
  const objects = unpackLists(data);
  // The pipeline would take such a List apart, and its items would have no place.
  if (objects.some(({ path }) => path.length >= 2 * MAX_LIST_NESTING))
    throw new ModuleError(`this has Lists ${MAX_LIST_NESTING} deep inside one another; use arrays`, place);
  return objects.map((listed) => ({
    value: listed.path.reduce((holder: unknown, key) => (holder as Fields | undefined)?.[key], value),
    data: listed.value,
    place: placeOf(value, listed.path, place),
  }));
}

/** @throws {ModuleError} at the first entry that is no object, list or promise, and is not left out. */
async function flatten(entry: unknown, at: Place, around: readonly unknown[]): Promise<Exported[]> {
  const value = await entry;
  // As from `isProduction && budget`.
  if (value == null || value === false) return [];
  if (typeof value === "function")
    throw new ModuleError(`this is a function or a class, but must be ${EXPECTED}; call it`, at);
  if (typeof value !== "object") {
    const what = typeof value === "string" ? "text" : show(value);
    throw new ModuleError(`this is ${what}, but must be ${EXPECTED}`, at);
  }
  const place = placeOf(value, [], at);
  if (!(Symbol.iterator in value || Symbol.asyncIterator in value)) return objectsOf(value as Fields, place);
  if (around.includes(value)) throw new ModuleError("this list holds itself", place);
  const entries: unknown[] = [];
  for await (const item of value instanceof Map ? value.values() : (value as AsyncIterable<unknown>))
    entries.push(item);
  const objects: Exported[][] = [];
  for (const [index, item] of entries.entries())
    objects.push(await flatten(item, placeOf(value, [index], place), [...around, value]));
  return objects.flat();
}

/** `at` is the export, or else the start of the module. */
export async function exportedSet(namespace: Fields, at: Place): Promise<Exported[]> {
  const value = namespace.default;
  // A CommonJS module that exports nothing still has its first `{}`.
  if (
    !("default" in namespace) ||
    (at.start === at.end && isObject(value) && !("then" in value) && Object.keys(value).length === 0)
  )
    throw new ModuleError(`the module has no default export; export ${EXPECTED}`, at);
  const objects = await flatten(value, at, []);
  if (objects.length === 0) throw new ModuleError("the default export holds no object", at);
  return objects;
}
