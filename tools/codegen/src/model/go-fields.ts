// What a type's Go struct says and OpenAPI does not. A snapshot has a line for each type, with a word for each field:
// `name=1!` is protobuf's field 1 and always written, and `hostPath=2.1*` is a pointer, field 1 of the struct inlined
// as field 2. A field that changed has a further word, which ends in the first release that it holds for: `@1.34`.
import { ownValue } from "@kubekinds/runtime/internal";
import type { ApiPackage } from "./schema.js";

export interface GoField {
  /** The field's number in protobuf, after those of the inlined structs that hold it. */
  numbers: number[];
  /** Go tells the zero value from an absent field. */
  pointer: boolean;
  /** JSON has the field even when it is unset: it lacks `omitempty`, or is a struct, for which that means nothing. */
  written: boolean;
  since?: string | undefined;
}

const WORD = /([^ ]+)=([\d.]*)(\*?)(!?)(?:@([\d.]+))?/g;

export function goFieldText(name: string, { numbers, pointer, written, since }: GoField): string {
  return `${name}=${numbers.join(".")}${pointer ? "*" : ""}${written ? "!" : ""}${since ? `@${since}` : ""}`;
}

/** By field, what it has been, oldest first. */
export function goFieldsOf({ go }: ApiPackage, typeName: string): Map<string, GoField[]> {
  const fields = new Map<string, GoField[]>();
  for (const [, name = "", path, star, mark, since] of (ownValue(go?.types, typeName) ?? "").matchAll(WORD)) {
    const field = { numbers: path ? path.split(".").map(Number) : [], pointer: !!star, written: !!mark, since };
    fields.set(name, [...(fields.get(name) ?? []), field]);
  }
  return fields;
}
