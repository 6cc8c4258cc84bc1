// The client sends a body in one of two ways. Its patch calls only run JSON.stringify, and the server drops a `_from`.
// Its other calls run its serializer, which drops a `from`. A result, and any copy of it, must come through both.
import { formatField, isObject, LIST_DIRECTIVE, type PathSegment, setOwn, toPlain } from "@kubekinds/runtime/internal";
import type { KubernetesObject } from "@kubernetes/client-node";
import { ObjectSerializer } from "@kubernetes/client-node/dist/gen/models/ObjectSerializer.js";
import {
  type Attribute,
  attributesOf,
  type ClientModel,
  elementType,
  fallbackType,
  hasRenamedField,
  modelName,
  type TypeMeta,
} from "./client-model.js";
import { ExactDate, toWire } from "./from-client.js";

const isDirective = (key: string): boolean => key === "$patch" || LIST_DIRECTIVE.test(key);

let isSerializerExtended = false;

/**
 * Has the client's serializer keep the API's spellings and a patch's directives, which it would drop in silence. Nothing
 * else can mend a copy made through JSON, for that text is also what a patch call sends.
 */
function extendSerializer(): void {
  if (isSerializerExtended) return;
  isSerializerExtended = true;
  const serialize = ObjectSerializer.serialize.bind(ObjectSerializer);
  ObjectSerializer.serialize = (data, type, format) => {
    const sent = serialize(data, type, format);
    const attributes = sent !== data && isObject(data) && attributesOf(type);
    if (!attributes) return sent;
    for (const [key, field] of Object.entries(data)) {
      const attribute = attributes.find(({ baseName }) => baseName === key);
      if (attribute && sent[key] === undefined) sent[key] = serialize(field, attribute.type, "");
      else if (isDirective(key)) sent[key] = field;
    }
    return sent;
  };
}

/**
 * Every level has the method, so that a part can be sent alone. Where a copy would be wrong without it, it is enumerable:
 * a spread then takes it along, and `structuredClone` throws.
 */
function withWireJson(model: object, type: string, enumerable: boolean): object {
  function toJSON(this: object): unknown {
    return toWire(this, type);
  }
  return Object.defineProperty(model, "toJSON", { value: toJSON, enumerable, writable: true, configurable: true });
}

/** JSON.stringify meets a client's spelling only where a field was picked out of its object, and put in a plain one. */
function refusingToBeSentAs(value: unknown, { name, baseName }: Attribute): unknown {
  if (name === baseName || typeof value !== "object" || !value || "toJSON" in value) return value;
  const toJSON = (key: string): unknown => {
    if (key === name)
      throw new TypeError(`the server would drop ${name}; in a patch that you write, it is ${baseName}`);
    return value;
  };
  return Object.defineProperty(value, "toJSON", { value: toJSON });
}

const renamingTypes = new Map<string, boolean>();

function refuse(path: PathSegment[], reason: string): never {
  throw new TypeError(`toClient cannot convert ${formatField(path)}: ${reason}`);
}

function convert(value: unknown, type: string, path: PathSegment[]): unknown {
  if (typeof value === "bigint") {
    return Number.isSafeInteger(Number(value)) ? Number(value) : refuse(path, "the client would round this integer");
  }
  if (typeof value === "string" && (type === "Date" || type === "V1MicroTime")) {
    const date = new ExactDate(value, type !== "Date");
    return Number.isNaN(date.getTime()) ? refuse(path, `${JSON.stringify(value)} is not a time`) : date;
  }
  if (Array.isArray(value)) return value.map((item, index) => convert(item, elementType(type), [...path, index]));
  if (!isObject(value)) return value;
  const attributes = attributesOf(type);
  const converted = {};
  for (const [key, field] of Object.entries(value)) {
    const attribute = attributes?.find(({ baseName }) => baseName === key);
    if (attributes && !attribute && !isDirective(key)) {
      refuse([...path, key], `the installed client's ${type} has no such field, and would drop it`);
    }
    const part = convert(field, attribute?.type ?? fallbackType(type, key), [...path, key]);
    setOwn(converted, attribute?.name ?? key, attribute ? refusingToBeSentAs(part, attribute) : part);
  }
  if (!attributes) return converted;
  if (!renamingTypes.has(type)) renamingTypes.set(type, hasRenamedField(type));
  return withWireJson(converted, type, !!renamingTypes.get(type));
}

/**
 * A copy of the object as the typed calls of `@kubernetes/client-node` want it: with Dates for times, and its own
 * spellings, such as `_from` and `_default`. Its JSON has the API's spellings, which the patch calls need.
 *
 * @throws {TypeError} where the client would lose something, such as a field that is newer than it.
 */
export function toClient<Data extends TypeMeta>(object: Data): ClientModel<Data>;
/** A patch, such as a `Deployment.Partial`, as the body of any of the client's patch calls. */
export function toClient(patch: object): KubernetesObject & Record<string, unknown>;
export function toClient(object: object): unknown {
  if (!isObject(object)) throw new TypeError("toClient takes an object of a kind, or a patch of one");
  extendSerializer();
  return convert(toPlain(object), modelName(object), []);
}
