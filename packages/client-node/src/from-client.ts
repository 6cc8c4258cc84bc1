import type { Instance, KindClass } from "@kubekinds/runtime";
import { isObject, setOwn } from "@kubekinds/runtime/internal";
import { attributesOf, elementType, fallbackType, modelName, type TypeMeta } from "./client-model.js";

/** As the API server writes it: with six digits of fraction for a MicroTime, and for other times none that are zero. */
function formatTime(date: Date, micro: boolean): string {
  const text = Date.prototype.toISOString.call(date);
  return micro ? text.replace("Z", "000Z") : text.replace(".000Z", "Z");
}

/** A Date has neither microseconds nor an offset, so this one keeps the text that it came from, until it is changed. */
export class ExactDate extends Date {
  readonly #text: string;
  readonly #micro: boolean;

  constructor(text: string, micro: boolean) {
    super(text);
    this.#text = text;
    this.#micro = micro;
  }

  override toISOString(): string {
    return Date.parse(this.#text) === this.getTime() ? this.#text : formatTime(this, this.#micro);
  }
}

/** A copy of a value of the client's type, in the API's own spelling and with text for times. */
export function toWire(value: unknown, type: string): unknown {
  if (value instanceof ExactDate) return value.toISOString();
  if (value instanceof Date) return formatTime(value, type === "V1MicroTime");
  if (Array.isArray(value)) return value.map((item) => toWire(item, elementType(type)));
  if (!isObject(value)) return value;
  const attributes = attributesOf(type);
  const converted = {};
  for (const [key, field] of Object.entries(value)) {
    // A watch gives objects in the API's own spelling.
    const attribute = attributes?.find(({ name, baseName }) => name === key || baseName === key);
    if (field !== undefined && typeof field !== "function")
      setOwn(converted, attribute?.baseName ?? key, toWire(field, attribute?.type ?? fallbackType(type, key)));
  }
  return converted;
}

/** What the client returned, as an object of the class. It is not validated. */
export function fromClient<Data extends TypeMeta, StoredData = unknown>(
  kind: KindClass<Data, string | undefined, StoredData>,
  object: object,
): Instance<Data, never, StoredData>;
/** What the client returned, as a plain manifest. The object must have its `apiVersion` and `kind`. */
export function fromClient(object: object): TypeMeta & Record<string, unknown>;
export function fromClient(first: object, object?: object): unknown {
  const expected = first as Partial<TypeMeta>;
  if (typeof expected.apiVersion !== "string" || typeof expected.kind !== "string")
    throw new TypeError("the object needs an apiVersion and a kind; for an item of a list, give fromClient its class");
  if (!object) return toWire(first, modelName(expected));
  const { apiVersion = expected.apiVersion, kind = expected.kind } = object as Partial<TypeMeta>;
  if (apiVersion !== expected.apiVersion || kind !== expected.kind) {
    throw new TypeError(`fromClient was given ${apiVersion} ${kind} for ${expected.apiVersion} ${expected.kind}`);
  }
  return new (first as new (data: unknown) => unknown)(toWire(object, modelName(expected)));
}
