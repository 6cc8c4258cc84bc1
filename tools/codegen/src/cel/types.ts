// The static types of expressions. They pick overloads, find the fields that a rule names, and record how much of the
// value the rules look at, so that no more than that is converted at run time.
import type { Schema } from "../model/schema.js";

export interface CelType {
  /** CEL's short name, or `object`, or `nothing` for what an empty list or optional holds. */
  name: string;
  /** The item of a list, the key and value of a map, or the content of an optional. */
  params: CelType[];
  /** The value may turn out to be null or unreadable, so operations check it first. */
  unsure?: boolean;
  /** Where the value comes straight from the object. */
  schema?: Schema;
  /** The fields of an object that rules have named so far, by their names in JSON. */
  fields?: Map<string, CelType>;
  /** A rule uses all of the value, as a comparison does. */
  whole?: boolean;
}

export function named(name: string, ...params: CelType[]): CelType {
  return { name, params };
}

export const BOOL: CelType = named("bool");
export const DYN: CelType = named("dyn");
export const INT: CelType = named("int");
export const NOTHING: CelType = named("nothing");
export const STRING: CelType = named("string");

const RUNTIME_NAMES: Record<string, string> = {
  cidr: "net.CIDR",
  duration: "google.protobuf.Duration",
  format: "kubernetes.NamedFormat",
  ip: "net.IP",
  object: "map",
  optional: "optional_type",
  quantity: "kubernetes.Quantity",
  semver: "kubernetes.Semver",
  timestamp: "google.protobuf.Timestamp",
  url: "kubernetes.URL",
};

/** What `type(value)` is called. */
export function runtimeName(type: CelType): string {
  return RUNTIME_NAMES[type.name] ?? type.name;
}

/** Whether only the value itself will tell its type. */
export function isDynamic(type: CelType): boolean {
  return type.name === "dyn" || type.name === "nothing";
}

export function paramOf(type: CelType, index: number): CelType {
  return type.params[index] ?? DYN;
}

export function describe(type: CelType): string {
  return type.params.length > 0 ? `${type.name}<${type.params.map(describe).join(", ")}>` : type.name;
}

export function useWhole(type: CelType): void {
  if (type.schema) type.whole = true;
  type.params.forEach(useWhole);
}

/** The type of a value that may be either. */
export function join(left: CelType, right: CelType): CelType {
  if (left === right || right.name === "nothing") return left;
  if (left.name === "nothing") return right;
  // The result no longer leads back to the schema, so later uses of it could not be recorded.
  useWhole(left);
  useWhole(right);
  if (left.name !== right.name || left.name === "object") return DYN;
  const params = left.params.map((param, index) => join(param, paramOf(right, index)));
  return { name: left.name, params, unsure: Boolean(left.unsure || right.unsure) };
}
