// The messages that are not structs in JSON, and so have no fields in the snapshots.
import { type Fields, fromUtf8 } from "@kubekinds/runtime/internal";
import { DocumentReader } from "@kubekinds/yaml/internal";

export interface Field {
  /** As JSON spells it. */
  name: string;
  /** A scalar, or a message such as `core-v1#PodSpec`. Of a list or map, that of its values. */
  type: string;
  holder?: "list" | "map";
  /** JSON has the field even when it is zero. */
  keepsZero?: boolean;
  /** The list or map is field 1 of a message of its own. */
  wrapped?: boolean;
  since?: number;
  until?: number;
}

/** By number, a field or a struct whose fields JSON inlines. */
export interface Message {
  [number: number]: Field | Message;
}

interface OwnEncoding {
  message: Message;
  /** Undefined where JSON has null. */
  toJson: (fields: never) => unknown;
}

/** Numbers the fields from 1. Each is a name and a type, which ends in `[]` for a list. */
function messageOf(fields: Record<string, string>): Message {
  const numbered = Object.entries(fields).map(([name, type], index) => [
    index + 1,
    { name, type: type.replace("[]", ""), keepsZero: true, ...(type.endsWith("[]") && { holder: "list" }) },
  ]);
  return Object.fromEntries(numbered);
}

function encoding<T>(fields: Record<keyof T, string>, toJson: (fields: Partial<T>) => unknown): OwnEncoding {
  return { message: messageOf(fields), toJson };
}

/** runtime.Unknown. */
export const ENVELOPE: Message = {
  ...messageOf({ typeMeta: "", raw: "raw" }),
  1: messageOf({ apiVersion: "string", kind: "string" }),
};

/** Go's zero time is a message with no fields. */
function time(decimals: 0 | 6): OwnEncoding {
  return encoding<{ seconds: number; nanos: number }>({ seconds: "int64", nanos: "int32" }, ({ seconds, nanos }) => {
    if (seconds === undefined && nanos === undefined) return undefined;
    const text = new Date(Number(seconds ?? 0) * 1000).toJSON();
    if (!/^\d{4}-/.test(text)) throw new Error("a time is outside the years 0 to 9999");
    if (decimals && nanos && (nanos < 0 || nanos >= 1e9)) throw new Error("a time's fraction is not that of a second");
    const fraction = String(nanos ?? 0).padStart(9, "0");
    return text.replace(".000", decimals ? `.${fraction.slice(0, decimals)}` : "");
  });
}

const JSON_TEXT = encoding<{ raw: Uint8Array }>({ raw: "raw" }, ({ raw }) => {
  if (!raw?.length) return undefined;
  const { value } = new DocumentReader().read({ text: fromUtf8(raw), line: 1, column: 1, json: true });
  if (value === undefined) throw new Error("a free-form field does not hold JSON");
  return value ?? undefined;
});

const SCHEMA = "apiextensions-v1#JSONSchemaProps";

export const OWN_ENCODINGS: Record<string, OwnEncoding> = {
  strings: encoding<Fields>({ items: "string[]" }, ({ items }) => items ?? []),
  "apimachinery#Time": time(0),
  "apimachinery#MicroTime": time(6),
  "apimachinery#Quantity": encoding<Fields>({ text: "string" }, ({ text }) => text ?? "0"),
  "apimachinery#IntOrString": encoding<Fields>({ isText: "int64", number: "int32", text: "string" }, (fields) =>
    fields.isText ? (fields.text ?? "") : (fields.number ?? 0),
  ),
  "apimachinery#RawExtension": JSON_TEXT,
  "apimachinery#FieldsV1": JSON_TEXT,
  "apiextensions-v1#JSON": JSON_TEXT,
  "apiextensions-v1#JSONSchemaPropsOrArray": encoding<Fields>(
    { one: SCHEMA, list: `${SCHEMA}[]` },
    ({ one, list }) => list ?? one,
  ),
  "apiextensions-v1#JSONSchemaPropsOrBool": encoding<Fields>(
    { allows: "boolean", one: SCHEMA },
    ({ allows, one }) => one ?? !!allows,
  ),
  "apiextensions-v1#JSONSchemaPropsOrStringArray": encoding<Fields>(
    { one: SCHEMA, list: "string[]" },
    ({ one, list }) => list ?? one,
  ),
};
