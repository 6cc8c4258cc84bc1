import { byteLength, type RuleContext, sizeWithin, type Wire } from "@kubekinds/runtime/internal";
import type { IConfigMap } from "../../generated/types.js";

type Entries = Readonly<Record<string, string>> | null | undefined;

const MAX_BYTES = 1_048_576;

/** Limits the values of a ConfigMap or Secret. A text entry takes the place of an encoded one with its key. */
export function verifyDataSize(text: Entries, encoded: Entries, context: RuleContext): void {
  let units = 0;
  for (const key in text) units += (text[key] as string).length;
  for (const key in encoded) units += (encoded[key] as string).length;
  if (units * 3 <= MAX_BYTES) return;
  let bytes = 0;
  for (const key in text) bytes += byteLength(text[key] as string);
  for (const key in encoded) if (!text || !Object.hasOwn(text, key)) bytes += atob(encoded[key] as string).length;
  sizeWithin(bytes, context, MAX_BYTES, "bytes", "data");
}

export function checkConfigMap({ data, binaryData }: Wire<IConfigMap>, context: RuleContext): void {
  for (const key in binaryData)
    if (data && Object.hasOwn(data, key)) context.error("duplicate", ["data", key], "is a key of binaryData too");
  verifyDataSize(data, binaryData, context);
}
