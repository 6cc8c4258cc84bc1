import type { Instance, KindClass } from "@kubekinds/runtime";
import { modelName, type TypeMeta, typeMetaOf } from "./client-model.js";
import { toWire } from "./to-wire.js";

/** What the client returned, as an object of the class. It is not validated. */
export function fromClient<Data extends TypeMeta>(
  kind: KindClass<Data, string | undefined>,
  object: object,
): Instance<Data>;
/** What the client returned, as a plain manifest. The object must have its `apiVersion` and `kind`. */
export function fromClient(object: object): TypeMeta & Record<string, unknown>;
export function fromClient(first: object, object?: object): unknown {
  const expected = typeMetaOf(first);
  if (!object) return toWire(first, modelName(expected));
  const { apiVersion = expected.apiVersion, kind = expected.kind } = object as Partial<TypeMeta>;
  if (apiVersion !== expected.apiVersion || kind !== expected.kind) {
    throw new TypeError(`fromClient was given ${apiVersion} ${kind} for ${expected.apiVersion} ${expected.kind}`);
  }
  return new (first as new (data: unknown) => unknown)(toWire(object, modelName(expected)));
}
