// What conversions are made of. None changes its argument, and a field that is undefined in a result is absent.
import { type Fields, isObject, ownValue } from "@kubekinds/runtime/internal";

export interface Conversion {
  toInternal(object: Fields, release: number): Fields;
  fromInternal(object: Fields, release: number): Fields;
  /** An object may come back from this version changed, so only the internal form can be trusted. */
  isLossy?: boolean;
}

/** Changes each object at a dotted path, in which `*` is any item of a list. */
export function changed(object: Fields, path: string, change: (part: Fields) => Fields): Fields {
  const visit = (value: unknown, [key, ...rest]: string[]): unknown => {
    if (Array.isArray(value)) return value.map((item) => visit(item, rest));
    if (!isObject(value)) return value;
    return key === undefined ? change(value) : { ...value, [key]: visit(value[key], rest) };
  };
  return visit(object, path.split(".")) as Fields;
}

/** Undefined removes an annotation. */
export function withAnnotations(object: Fields, changes: Record<string, string | undefined>): Fields {
  return changed(object, "metadata", (metadata) => {
    const annotations = { ...(metadata.annotations as Fields), ...changes };
    return {
      ...metadata,
      annotations: Object.values(annotations).some((text) => text !== undefined) ? annotations : undefined,
    };
  });
}

/** For a version that only has other names for top-level fields. `names` gives the internal one for each. */
export function renaming(names: Record<string, string>): Conversion {
  const inverse = Object.fromEntries(Object.entries(names).map(([own, internal]) => [internal, own]));
  const rename = (table: Record<string, string>) => (object: Fields) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [ownValue(table, key) ?? key, value]));
  return { toInternal: rename(names), fromInternal: rename(inverse) };
}
