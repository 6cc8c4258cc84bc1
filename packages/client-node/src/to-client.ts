import { formatField, isObject, type PathSegment, setOwn, toPlain } from "@kubekinds/runtime/internal";
import {
  attributesOf,
  type ClientModel,
  elementType,
  fallbackType,
  isTimeType,
  modelName,
  type TypeMeta,
  typeMetaOf,
} from "./client-model.js";
import { ExactDate } from "./times.js";
import { toWire } from "./to-wire.js";

function refuse(path: PathSegment[], reason: string): never {
  throw new TypeError(`toClient cannot convert ${formatField(path)}: ${reason}`);
}

/**
 * The client's create and replace calls translate its spellings back, but its patch calls only run JSON.stringify, and
 * the server drops a `_from`. Every level has the method, so that a part can be sent alone or spread into a new body.
 */
function withWireJson(model: object, type: string): object {
  return Object.defineProperty(model, "toJSON", {
    value: () => toWire(model, type),
    writable: true,
    configurable: true,
  });
}

function convert(value: unknown, type: string, path: PathSegment[]): unknown {
  if (typeof value === "bigint") {
    return Number.isSafeInteger(Number(value)) ? Number(value) : refuse(path, "the client would round this integer");
  }
  if (typeof value === "string" && isTimeType(type)) {
    const date = new ExactDate(value, type !== "Date");
    return Number.isNaN(date.getTime()) ? refuse(path, `${JSON.stringify(value)} is not a time`) : date;
  }
  if (Array.isArray(value)) return value.map((item, index) => convert(item, elementType(type), [...path, index]));
  if (!isObject(value)) return value;
  const attributes = attributesOf(type);
  const converted = {};
  for (const [key, field] of Object.entries(value)) {
    const attribute = attributes?.find(({ baseName }) => baseName === key);
    if (attributes && !attribute) {
      refuse([...path, key], `the installed client's ${type} has no such field, and would drop it`);
    }
    setOwn(
      converted,
      attribute?.name ?? key,
      convert(field, attribute?.type ?? fallbackType(type, key), [...path, key]),
    );
  }
  return attributes ? withWireJson(converted, type) : converted;
}

/**
 * A copy of the object as the typed calls of `@kubernetes/client-node` want it: with Dates for times, and its own
 * spellings, such as `_from` and `_default`. Its JSON has the API's spellings, which the patch calls need.
 *
 * @throws {TypeError} where the client would lose something, such as a field that is newer than it.
 */
export function toClient<Data extends TypeMeta>(object: Data): ClientModel<Data> {
  return convert(toPlain(object), modelName(typeMetaOf(object)), []) as ClientModel<Data>;
}
