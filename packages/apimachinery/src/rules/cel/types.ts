/**
 * A scalar's name, or a container. The server itself has no type for what is "dyn". What is "unknown" has one there,
 * but it is not worked out here, so it fits anywhere.
 */
export type CelType =
  | "bool"
  | "int"
  | "uint"
  | "double"
  | "string"
  | "bytes"
  | "null"
  | "dyn"
  | "unknown"
  | { sort: "list" | "map"; element: CelType }
  | { sort: "object"; field: CelScope };

/** The type of a variable or a field, or undefined if there is none of that name. */
export type CelScope = (name: string) => CelType | undefined;

export function celSort(type: CelType): string {
  return typeof type === "string" ? type : type.sort;
}

export function celObject(fields: Readonly<Record<string, CelType>>): { sort: "object"; field: CelScope } {
  return { sort: "object", field: (name) => (Object.hasOwn(fields, name) ? fields[name] : undefined) };
}
