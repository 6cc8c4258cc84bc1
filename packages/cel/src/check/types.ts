import { ownValue } from "@kubekinds/runtime/internal";
import type { CelSchema } from "../crd/schema-types.js";

export interface CelType {
  /**
   * Such as "int", "list", "quantity" or "object". Only its value tells the type of a "dyn". "unknown" is a type that
   * nothing has settled yet, as for the items of `[]`, so it becomes whatever it meets.
   */
  name: string;
  /** The item of a list, the key and value of a map, or the content of an optional. */
  params: CelType[];
  /** The fields of an object, by their spelling in an expression. */
  field?: Scope;
  /** The value may turn out to be null, unreadable or of another type, so an operation must look before it acts. */
  isUnsure?: boolean;
  /** Set on the type of a value that comes straight from a custom resource. */
  schema?: CelSchema;
}

/** The type of a variable or a field, or undefined if there is none of that name. */
export type Scope = (name: string) => CelType | undefined;

export function named(name: string, ...params: CelType[]): CelType {
  return { name, params };
}

export const BOOL: CelType = { name: "bool", params: [] };
export const DYN: CelType = { name: "dyn", params: [] };
export const UNKNOWN: CelType = { name: "unknown", params: [] };

/** Reads a type such as `string` or `map<string,list<int>>`. A map's key has no parameters of its own. */
export function readType(text: string): CelType {
  const [, name = text, key, content] = /^(\w+)<(?:(\w+),)?(.*)>$/.exec(text) ?? [];
  return named(name, ...[key, content].flatMap((param) => (param ? readType(param) : [])));
}

export function describeType({ name, params }: CelType): string {
  return params.length > 0 ? `${name}<${params.map(describeType)}>` : name;
}

export function scopeOf(types: Readonly<Record<string, CelType | string>>): Scope {
  return (name) => {
    const type = ownValue(types, name);
    return typeof type === "string" ? readType(type) : type;
  };
}

export function objectOf(fields: Readonly<Record<string, CelType | string>>): CelType {
  return { name: "object", params: [], field: scopeOf(fields) };
}

export function isDynamic({ name }: CelType): boolean {
  return name === "dyn" || name === "unknown";
}

/** The item of a list, the value of a map, or the content of an optional. */
export function contentOf(type: CelType): CelType {
  return type.params.at(-1) ?? (isDynamic(type) ? type : DYN);
}

/** cel-go lets null stand for anything but a primitive, a list, a map or a type (`isLegacyNullable`). */
export function isNullable({ name }: CelType): boolean {
  return !/^(?:bool|u?int|double|string|bytes|list|map|type)$/.test(name);
}

/** The type of a value that may be either, or undefined if the two cannot stand in for each other. */
export function unify(left: CelType, right: CelType): CelType | undefined {
  if (left === right || right.name === "unknown") return left;
  if (left.name === "unknown") return right;
  if (left.name === "dyn" || right.name === "dyn") return DYN;
  if (left.name !== right.name) {
    const other = left.name === "null_type" ? right : right.name === "null_type" ? left : undefined;
    return other && isNullable(other) ? { ...other, isUnsure: true } : undefined;
  }
  // Objects from two places in a schema are of two types, even if their fields are the same.
  if (left.field) return left.schema && left.field !== right.field ? undefined : left;
  const params = left.params.map((param, index) => unify(param, right.params[index] ?? param));
  if (params.includes(undefined)) return undefined;
  return { name: left.name, params: params as CelType[], isUnsure: left.isUnsure || right.isUnsure };
}
