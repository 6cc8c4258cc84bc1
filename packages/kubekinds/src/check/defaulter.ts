import { type Kind, ValidationError } from "@kubekinds/runtime";
import { type Fields, isObject, toPlain } from "@kubekinds/runtime/internal";
import { createdForm, type DefaultsOptions, type DefinedKind, type Plain } from "@kubekinds/runtime/internal/updates";
import { checker, type GroupLookup, indexEntry, isPlainList, kindOf, MAX_LIST_NESTING } from "./checker.js";
import { strategyOf } from "./strategies.js";

export interface WithDefaultsOptions extends DefaultsOptions {
  /** Further kinds, from `compileCrds` or from generated classes. They take precedence over the shipped ones. */
  kinds?: readonly Kind[] | undefined;
}

export type WithDefaults = <T>(value: T, options?: WithDefaultsOptions) => Plain<T>;

export function defaulter(groups: GroupLookup, updates: GroupLookup): WithDefaults {
  const refuse = (value: unknown, options?: WithDefaultsOptions): never => {
    throw new ValidationError(checker(groups)(value, options), "The object");
  };
  const withDefaults = (value: unknown, options?: WithDefaultsOptions, depth = 0): unknown => {
    if (!isObject(value)) return refuse(value, options);
    const listOf = indexEntry(value)?.[1];
    if (listOf || isPlainList(value)) {
      const { items, ...list } = value;
      if (!Array.isArray(items ?? []) || depth >= MAX_LIST_NESTING) return refuse(value, options);
      const typeMeta = listOf && { apiVersion: value.apiVersion, kind: listOf };
      const complete = (item: unknown): unknown => (typeMeta && isObject(item) ? { ...item, ...typeMeta } : item);
      return {
        ...(toPlain(list) as Fields),
        items: ((items ?? []) as unknown[]).map((item) => withDefaults(complete(item), options, depth + 1)),
      };
    }
    const kind = kindOf(value, groups, options) ?? refuse(value, options);
    const strategy = strategyOf(kind, updates);
    if (!strategy)
      throw new TypeError(
        `the defaults of ${kind.apiVersion} ${kind.kind} are not known: it is neither shipped nor made from a CRD`,
      );
    return createdForm(kind as DefinedKind, strategy, value, options);
  };
  return ((value, options) => withDefaults(value, options)) as WithDefaults;
}
