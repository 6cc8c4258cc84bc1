import { isObject, setOwn } from "@kubekinds/runtime/internal";
import { attributesOf, elementType, fallbackType } from "./client-model.js";
import { formatTime } from "./times.js";

/** A copy of a value of the client's type, in the API's own spelling and with text for times. */
export function toWire(value: unknown, type: string): unknown {
  if (value instanceof Date) return formatTime(value, type === "V1MicroTime");
  if (Array.isArray(value)) return value.map((item) => toWire(item, elementType(type)));
  if (!isObject(value)) return value;
  const attributes = attributesOf(type);
  const converted = {};
  for (const [key, field] of Object.entries(value)) {
    if (field === undefined) continue;
    // A watch gives objects in the API's own spelling.
    const attribute = attributes?.find(({ name, baseName }) => name === key || baseName === key);
    setOwn(converted, attribute?.baseName ?? key, toWire(field, attribute?.type ?? fallbackType(type, key)));
  }
  return converted;
}
