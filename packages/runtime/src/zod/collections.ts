import { isObject } from "@kubekinds/runtime/internal";
import * as z from "zod";
import { hasProto, keepProto } from "./struct.js";
import { afterParsing, asZod, beforeParsing, type Schema, subclass } from "./subclass.js";

/** What the server turns a null entry into: Go's zero value, or a CRD's default. With no value, it prunes the entry. */
type NullEntry = [value?: unknown];

interface HasNullEntry {
  nullEntry?: NullEntry | undefined;
}

const KubernetesList = /*#__PURE__*/ subclass<z.ZodArray, z.core.$ZodArrayDef & HasNullEntry>(
  "KubernetesList",
  z.ZodArray,
  (schema, { nullEntry }) => {
    if (!nullEntry) return;
    beforeParsing(schema, (input) =>
      Array.isArray(input) && input.includes(null) ? input.map((item) => item ?? nullEntry[0]) : input,
    );
  },
);

const KubernetesMap = /*#__PURE__*/ subclass<z.ZodRecord, z.core.$ZodRecordDef & HasNullEntry>(
  "KubernetesMap",
  z.ZodRecord,
  (schema, { valueType, nullEntry }) => {
    afterParsing(schema, (payload, input) => hasProto(input) && keepProto(payload, input, valueType));
    if (!nullEntry) return;
    beforeParsing(schema, (input) => {
      if (!isObject(input) || !Object.values(input).includes(null)) return input;
      const entries = Object.entries(input).map(([key, value]) => [key, value ?? nullEntry[0]]);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    });
  },
);

export function list(item: Schema, nullEntry?: NullEntry): z.ZodArray {
  return new KubernetesList({ type: "array", element: asZod(item), nullEntry });
}

export function map(value: Schema, nullEntry?: NullEntry): z.ZodType {
  return new KubernetesMap({ type: "record", keyType: z.string(), valueType: asZod(value), nullEntry });
}
