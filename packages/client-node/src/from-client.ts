import type { Instance, KindClass } from "@kubekinds/runtime";
import { isObject, setOwn } from "@kubekinds/runtime/internal";
import { attributesOf, elementType, fallbackType, modelName, type TypeMeta, typeMetaOf } from "./client-model.js";
import { formatTime } from "./times.js";

function convert(value: unknown, type: string): unknown {
  if (value instanceof Date) return formatTime(value, type === "V1MicroTime");
  if (Array.isArray(value)) return value.map((item) => convert(item, elementType(type)));
  if (!isObject(value)) return value;
  const attributes = attributesOf(type);
  const converted = {};
  for (const [key, field] of Object.entries(value)) {
    if (field === undefined) continue;
    // A watch gives objects in the API's own spelling.
    const attribute = attributes?.find(({ name, baseName }) => name === key || baseName === key);
    setOwn(converted, attribute?.baseName ?? key, convert(field, attribute?.type ?? fallbackType(type, key)));
  }
  return converted;
}

/** What the client returned, as an object of the class. It is not validated. */
export function fromClient<Data extends TypeMeta>(
  kind: KindClass<Data, string | undefined>,
  object: object,
): Instance<Data>;
/** What the client returned, as a plain manifest. The object must have its `apiVersion` and `kind`. */
export function fromClient(object: object): TypeMeta & Record<string, unknown>;
export function fromClient(first: object, object?: object): unknown {
  const expected = typeMetaOf(first);
  if (!object) return convert(first, modelName(expected));
  const { apiVersion = expected.apiVersion, kind = expected.kind } = object as Partial<TypeMeta>;
  if (apiVersion !== expected.apiVersion || kind !== expected.kind) {
    throw new TypeError(`fromClient was given ${apiVersion} ${kind} for ${expected.apiVersion} ${expected.kind}`);
  }
  return new (first as new (data: unknown) => unknown)(convert(object, modelName(expected)));
}
