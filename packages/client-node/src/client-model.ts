// The client's classes list their own fields, with both spellings. Reading those lists, and keeping none of our own,
// makes the conversion right for whichever version of the client is installed.
import { ownValue } from "@kubekinds/runtime/internal";
import * as client from "@kubernetes/client-node";

export interface TypeMeta {
  apiVersion: string;
  kind: string;
}

export interface Attribute {
  /** The client's spelling, such as `_from`. */
  name: string;
  /** The API's spelling, such as `from`. */
  baseName: string;
  /** Such as `Date`, `V1PodSpec`, `Array<V1Container>` or `{ [key: string]: Date; }`. */
  type: string;
}

type Client = typeof client;
type Model<Name> = Name extends keyof Client ? (Client[Name] extends new () => infer Fields ? Fields : never) : never;
type Or<First, Second> = [First] extends [never] ? Second : First;
type Named<Prefix extends string, Version extends string, Kind extends string> = Or<
  Model<`${Capitalize<Prefix>}${Capitalize<Version>}${Kind}`>,
  Model<`${Capitalize<Version>}${Kind}`>
>;
type BuiltIn<ApiVersion extends string, Kind extends string> = ApiVersion extends `${infer Group}/${infer Version}`
  ? Group extends `${infer Prefix}.${infer Domain}`
    ? Domain extends "k8s.io" | `${string}.k8s.io`
      ? Named<Prefix, Version, Kind>
      : never
    : Named<Group, Version, Kind>
  : Named<"core", ApiVersion, Kind>;

/** The client's type for an object: `V1Deployment` for a Deployment. Of a custom resource, only `metadata` changes. */
export type ClientModel<Data extends TypeMeta> = Data extends unknown
  ? Or<
      BuiltIn<Data["apiVersion"], Data["kind"]>,
      Omit<Data, "metadata" | "validate" | "toJSON"> & { metadata: client.V1ObjectMeta }
    > &
      Pick<Data, "apiVersion" | "kind">
  : never;

export function attributesOf(type: string): Attribute[] | undefined {
  return ownValue(client as unknown as Record<string, { attributeTypeMap?: Attribute[] }>, type)?.attributeTypeMap;
}

/** The type of a list's items or of a map's values. */
export function elementType(type: string): string {
  return /^Array<(.*)>$/.exec(type)?.[1] ?? /^\{ \[key: string\]: (.*); \}$/.exec(type)?.[1] ?? "any";
}

/** Stands for the class of a kind that the client has none for, and of a patch that names no kind. */
const CUSTOM: string = "custom";

function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The client puts the group before a name only where two groups have it, as in `CoreV1Event`. */
export function modelName({ apiVersion, kind }: Partial<Record<keyof TypeMeta, unknown>>): string {
  if (typeof apiVersion !== "string" || typeof kind !== "string") return CUSTOM;
  const [version = "", group = "core"] = apiVersion.split("/").reverse();
  if (group.includes(".") && !group.endsWith(".k8s.io")) return CUSTOM;
  const name = capitalize(version) + kind;
  return [capitalize(group.replace(/\..*/, "")) + name, name].find(attributesOf) ?? CUSTOM;
}

/** The type of a field that no attribute describes. */
export function fallbackType(parent: string, key: string): string {
  return parent === CUSTOM && key === "metadata" ? "V1ObjectMeta" : elementType(parent);
}

/** Whether the client has a spelling of its own anywhere in a type. */
export function hasRenamedField(type: string, seen: Set<string> = new Set(["any"])): boolean {
  if (seen.has(type)) return false;
  seen.add(type);
  const isRenamed = ({ name, baseName, type: inner }: Attribute): boolean =>
    name !== baseName || hasRenamedField(inner, seen);
  return attributesOf(type)?.some(isRenamed) ?? hasRenamedField(elementType(type), seen);
}
