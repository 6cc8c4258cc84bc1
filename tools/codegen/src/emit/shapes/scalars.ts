import type { ApiPackage, Schema } from "../../model/schema.js";

export type TextFormat = "quantity" | "time" | "microTime" | "bytes";

/** `any` is every JSON value but null. */
export type Scalar =
  TextFormat | "string" | "boolean" | "number" | "int32" | "int64" | "int32OrString" | "int64OrString" | "any";

const GO_STRINGS = new Map<string | undefined, Scalar>([
  ["byte", "bytes"],
  ["time", "time"],
  ["date-time", "time"],
  ["micro-time", "microTime"],
]);

export function scalarOf({ type, format }: Schema, { decoding }: ApiPackage): Scalar {
  if (type === "string") return (decoding === "go" && GO_STRINGS.get(format)) || "string";
  if (type === "integer") return format === "int32" ? "int32" : "int64";
  if (type === "number" || type === "boolean") return type;
  if (format === "int-or-string") return decoding === "go" ? "int32OrString" : "int64OrString";
  return format === "quantity" && decoding === "go" ? "quantity" : "any";
}
