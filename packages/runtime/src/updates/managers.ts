// The entries of metadata.managedFields: how they are read, told apart, ordered and limited in number.
import { isObject } from "@kubekinds/runtime/internal";
import { type Children, type FieldSet, LEAF, nodeOf, union, withChild } from "./field-set.js";
import { goJson } from "./go-json.js";

export interface ManagedFieldsEntry {
  manager?: string | undefined;
  operation: "Apply" | "Update";
  apiVersion: string;
  time?: string | undefined;
  fieldsType: "FieldsV1";
  fieldsV1: FieldSet;
  subresource?: string | undefined;
}

/** Entries by `managerId`. */
export type Managers = Map<string, ManagedFieldsEntry>;

const MAX_UPDATERS = 10;

/** A manager that applies has one entry, and one that updates has one for each version that it has used. */
export function managerId({ manager, operation, apiVersion, subresource }: ManagedFieldsEntry): string {
  const version = operation === "Apply" ? undefined : apiVersion;
  return JSON.stringify({ manager, operation, apiVersion: version, subresource });
}

/** Of two entries with one id, the later counts. */
export function managersOf(entries: readonly ManagedFieldsEntry[] = []): Managers {
  return new Map(entries.map((entry) => [managerId(entry), entry]));
}

/** An element as the server would write it. Undefined for a type that it passes over. @throws if it is malformed. */
function readElement(text: string): string | undefined {
  if (text[1] !== ":") throw new SyntaxError();
  if (text[0] === "f") return text;
  if (!"kvi".includes(text[0] as string)) return undefined;
  const value = JSON.parse(text.slice(2));
  if (text[0] === "k" ? !isObject(value) : text[0] === "i" && !Number.isInteger(value)) throw new SyntaxError();
  // JSON.parse would round a key that is a 64-bit integer.
  return /\d{16}/.test(text) ? text : text.slice(0, 2) + goJson(value);
}

function readChildren(given: unknown): Children | undefined {
  if (given !== null && !isObject(given)) throw new SyntaxError();
  let children: Children | undefined;
  for (const text in given) {
    const element = text === "." ? undefined : readElement(text);
    if (!element) continue;
    const part = given[text];
    const below = readChildren(part);
    children = withChild(children, element, below ? nodeOf("." in (part as object), below) : LEAF);
  }
  return children;
}

/** Reads managedFields that somebody else has written. Undefined if the server could not read them. */
export function readEntries(given: unknown): ManagedFieldsEntry[] | undefined {
  const isEntry = (entry: unknown): entry is ManagedFieldsEntry =>
    isObject(entry) &&
    (entry.operation === "Apply" || entry.operation === "Update") &&
    !!entry.apiVersion &&
    entry.fieldsType === "FieldsV1";
  if (!Array.isArray(given) || !given.every(isEntry)) return undefined;
  try {
    return given.map((entry) => ({ ...entry, fieldsV1: readChildren(entry.fieldsV1 ?? null) }));
  } catch {
    return undefined;
  }
}

function compareText(a = "", b = ""): number {
  return a < b ? -1 : Number(a > b);
}

/** The entries that own something, in the server's order. Undefined if there are none. */
export function entriesOf(managers: Managers): ManagedFieldsEntry[] | undefined {
  const entries = [...managers.values()].filter(({ fieldsV1 }) => fieldsV1);
  const order = ["operation", "time", "manager", "apiVersion", "subresource"] as const;
  entries.sort((a, b) => order.reduce((result, field) => result || compareText(a[field], b[field]), 0));
  return entries.length > 0 ? entries : undefined;
}

/** Past the limit, the oldest updaters of each version become one manager, "ancient-changes". */
export function capUpdaters(managers: Managers): void {
  if (managers.size <= MAX_UPDATERS) return;
  const updaters = [...managers].filter(([, { operation }]) => operation === "Update");
  updaters.sort(([a, ofA], [b, ofB]) => compareText(ofA.time, ofB.time) || compareText(a, b));
  const oldest = new Map<string, string>();
  let excess = updaters.length - MAX_UPDATERS;
  for (const [id, { subresource: _, ...entry }] of updaters) {
    if (excess <= 0) return;
    const first = oldest.get(entry.apiVersion);
    if (first === undefined) {
      oldest.set(entry.apiVersion, id);
      continue;
    }
    const ancient = { ...entry, manager: "ancient-changes" };
    const ancientId = managerId(ancient);
    const joined = managers.has(ancientId) ? ancientId : first;
    ancient.fieldsV1 = union(managers.get(joined)?.fieldsV1, entry.fieldsV1);
    managers.delete(joined);
    managers.set(ancientId, ancient).delete(id);
    excess--;
  }
}
