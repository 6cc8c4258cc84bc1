// Decodes the protobuf that Go's typed clients send, to the object that they would have sent as JSON.
import { type Fields, fromUtf8, MAX_DEPTH, ownValue, setOwn } from "@kubekinds/runtime/internal";
import { BinaryReader, WireType } from "@protobuf-ts/runtime";
import { readShippedData } from "../shipped-data.js";
import { ENVELOPE, type Field, type Message, OWN_ENCODINGS } from "./protobuf-types.js";

interface Scalar {
  wireType: WireType;
  read: (reader: BinaryReader) => unknown;
}

interface Table {
  /** By apiVersion and kind, the name of a message. */
  kinds: Record<string, string>;
  messages: Record<string, Message>;
}

interface Decoding {
  messages: Record<string, Message>;
  release: number | undefined;
  depth: number;
}

function readInt64(reader: BinaryReader): number | bigint {
  const value = reader.int64().toBigInt();
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

const SCALARS: Record<string, Scalar> = {
  boolean: { wireType: WireType.Varint, read: (reader) => reader.bool() },
  int32: { wireType: WireType.Varint, read: (reader) => reader.int32() },
  int64: { wireType: WireType.Varint, read: readInt64 },
  number: { wireType: WireType.Bit64, read: (reader) => reader.double() },
  string: { wireType: WireType.LengthDelimited, read: (reader) => reader.string() },
  bytes: { wireType: WireType.LengthDelimited, read: (reader) => Buffer.from(reader.bytes()).toString("base64") },
  raw: { wireType: WireType.LengthDelimited, read: (reader) => reader.bytes() },
};

const MAGIC = "k8s\0";
/** Long enough for the zero value of any scalar, and a message with no fields. */
const ZEROS = new Uint8Array(8);
/** Go's JSON replaces what is not UTF-8, where the library's own decoder would throw. */
const TEXT_DECODER = new TextDecoder("utf-8", { ignoreBOM: true });

let table: Table | undefined;

function readerOf(bytes: Uint8Array): BinaryReader {
  return new BinaryReader(bytes, TEXT_DECODER);
}

/** A message that comes twice adds to the `earlier` one. */
function readValue(type: string, reader: BinaryReader, decoding: Decoding, earlier?: unknown): unknown {
  const scalar = SCALARS[type];
  if (scalar) return scalar.read(reader);
  const own = OWN_ENCODINGS[type];
  if (own) return own.toJson(readMessage(own.message, reader.bytes(), decoding) as never);
  return readMessage(decoding.messages[type] as Message, reader.bytes(), decoding, earlier as Fields | undefined);
}

function readField(field: Field, reader: BinaryReader, wireType: WireType, decoding: Decoding, object: Fields): void {
  const { name, type, holder } = field;
  const expected =
    (holder !== "map" && !field.wrapped ? SCALARS[type]?.wireType : undefined) ?? WireType.LengthDelimited;
  const isPacked = holder === "list" && wireType === WireType.LengthDelimited && wireType !== expected;
  if (wireType !== expected && !isPacked) throw new Error(`the field ${name} has the wrong wire type`);
  if (holder) object[name] ??= holder === "list" ? [] : {};

  if (field.wrapped) {
    readMessage({ 1: { ...field, wrapped: false } }, reader.bytes(), decoding, object);
  } else if (holder === "map") {
    const entry = { 1: { name: "key", type: "string" }, 2: { name: "value", type } };
    const { key = "", value = readValue(type, readerOf(ZEROS), decoding) } = readMessage(
      entry,
      reader.bytes(),
      decoding,
    );
    setOwn(object[name] as Fields, key as string, value ?? null);
  } else if (isPacked) {
    const items = readerOf(reader.bytes());
    while (items.pos < items.len) (object[name] as unknown[]).push(readValue(type, items, decoding));
  } else if (holder === "list") {
    (object[name] as unknown[]).push(readValue(type, reader, decoding) ?? null);
  } else {
    // Go sends every field that is no pointer, and its JSON leaves out most of those that are zero.
    const value = readValue(type, reader, decoding, object[name]);
    const isUnset = value === undefined || (!value && !field.keepsZero && type in SCALARS);
    if (!isUnset) object[name] = value;
    else if (name in object) delete object[name];
  }
}

function isKnown({ since = 0, until = Infinity }: Partial<Field>, { release }: Decoding): boolean {
  return !release || (since <= release && release <= until);
}

function readMessage(message: Message, bytes: Uint8Array, decoding: Decoding, object: Fields = {}): Fields {
  if (++decoding.depth > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} levels deep`);
  const reader = readerOf(bytes);
  while (reader.pos < reader.len) {
    const [number, wireType] = reader.tag();
    const field = message[number];
    if (wireType === WireType.StartGroup) throw new Error("it has a group, which no Kubernetes type has");
    if (field && "name" in field && isKnown(field, decoding)) readField(field, reader, wireType, decoding, object);
    else if (!field || "name" in field) reader.skip(wireType);
    else if (wireType === WireType.LengthDelimited) readMessage(field, reader.bytes(), decoding, object);
    else throw new Error(`the field ${number} has the wrong wire type`);
  }
  decoding.depth--;
  return object;
}

/**
 * Throws an `Error` that says why the bytes are not an object of a shipped kind. A field that `release` (34 for 1.34)
 * lacks is passed over in silence, as a server passes over any number that it does not know.
 */
export function decodeProtobuf(bytes: Uint8Array, release?: number): Fields {
  table ??= readShippedData("protobuf") as Table;
  const { kinds, messages } = table;
  const decoding = { messages, release, depth: 0 };
  try {
    if (fromUtf8(bytes.subarray(0, MAGIC.length)) !== MAGIC) throw new Error("it does not start with k8s and a zero");
    const { apiVersion = "", kind = "", raw } = readMessage(ENVELOPE, bytes.subarray(MAGIC.length), decoding);
    // Every group-version has DeleteOptions.
    const type = kind === "DeleteOptions" ? "apimachinery#DeleteOptions" : ownValue(kinds, `${apiVersion} ${kind}`);
    if (!type) throw new Error(`no built-in kind is ${JSON.stringify(kind)} in ${JSON.stringify(apiVersion)}`);
    const body = (raw as Uint8Array | undefined) ?? new Uint8Array();
    return readMessage(messages[type] as Message, body, decoding, { apiVersion, kind });
  } catch (cause) {
    throw new Error(`the body cannot be read as protobuf: ${(cause as Error).message}`, { cause });
  }
}
