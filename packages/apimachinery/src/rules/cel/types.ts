export interface CelType {
  /**
   * Such as "int", "list" or "quantity". The server itself has no type for what is "dyn". What is "unknown" has one
   * there, but it is not worked out here, so it fits anywhere.
   */
  sort: string;
  /** The item of a list, the value of a map, or the content of an optional. */
  element?: CelType;
  /** The fields of an object. */
  field?: CelScope;
  /** Objects from two places in a schema are of two types, even if their fields are the same. */
  origin?: object;
  /** The server takes a text or a collection of this type to be at least so large when it estimates cost. */
  size?: number;
}

/** The type of a variable or a field, or undefined if there is none of that name. */
export type CelScope = (name: string) => CelType | undefined;

export const CEL_UNKNOWN: CelType = { sort: "unknown" };

/** Reads a type such as `string` or `map<list<string>>`. */
export function celType(text: string): CelType {
  const open = text.indexOf("<");
  return open < 0 ? { sort: text } : { sort: text.slice(0, open), element: celType(text.slice(open + 1, -1)) };
}

export function celFields(fields: Readonly<Record<string, CelType | string>>): CelScope {
  return (name) => {
    const type = Object.hasOwn(fields, name) ? fields[name] : undefined;
    return typeof type === "string" ? celType(type) : type;
  };
}

export function celObject(fields: Readonly<Record<string, CelType | string>>): CelType {
  return { sort: "object", field: celFields(fields) };
}

export function describeCelType({ sort, element }: CelType): string {
  return element && element.sort !== "unknown" ? `${sort}<${describeCelType(element)}>` : sort;
}

/** Whether the server could hold the type against an operand. */
export function isFirmType({ sort }: CelType): boolean {
  return sort !== "dyn" && sort !== "unknown";
}

export function celElement(type: CelType): CelType {
  return type.sort === "dyn" ? type : (type.element ?? CEL_UNKNOWN);
}

/** Whether values of the two types can be compared, or stand in for each other. */
export function areAlikeTypes(left: CelType, right: CelType): boolean {
  if (!isFirmType(left) || !isFirmType(right)) return true;
  if (left.origin && right.origin) return left.origin === right.origin;
  if (left.sort === right.sort) return areAlikeTypes(celElement(left), celElement(right));
  const other = left.sort === "null" ? right : right.sort === "null" && left;
  return other && !/^(bool|u?int|double|string|bytes|list|map)$/.test(other.sort);
}

/** The server knows a size only while it can trace the value to its place in a schema. */
export function withoutSizes(sized: CelType): CelType {
  const { element, field } = sized;
  const type = { ...sized, size: 0 };
  if (element) type.element = withoutSizes(element);
  if (field) {
    type.field = (name) => {
      const found = field(name);
      return found && withoutSizes(found);
    };
  }
  return type;
}
