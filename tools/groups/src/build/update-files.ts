// Finds a package's hand-written defaults and update rules. Whatever matches no type or field is an error, so that a
// misspelt name cannot switch one off.
import { type ApiPackage, InputError, mapValues, splitRef } from "@kubekinds/codegen/internal";
import { isObject } from "@kubekinds/runtime/internal";
import { type ByTypeAndField, modelsOf, readTables, sourcesOf } from "./constraint-files.js";
import { updateFilesOf } from "./rule-files.js";

/** The functions that are found by name. `*` stands for a type. */
export const HOOKS = {
  decode: "decode*",
  setDefaults: "default*",
  prepareForCreate: "prepare*Create",
  allocate: "allocate*",
  prepareForUpdate: "prepare*Update",
  rule: "check*Update",
} as const;

export type Hook = keyof typeof HOOKS;

/** The hooks that a kind's strategy has under the same name. */
export const KIND_HOOKS: readonly Hook[] = ["prepareForCreate", "allocate", "prepareForUpdate"];

/** A package's own table, over those of the versions that it is like. A null cancels a default of theirs. */
export function defaultsOf({ name, types }: ApiPackage, files = "src/defaults/*.yaml"): ByTypeAndField<unknown> {
  const tables = new Map([name, ...modelsOf(name)].map((source) => [source, readTables(source, files)]));
  for (const [typeName, fields] of Object.entries(tables.get(name) ?? {})) {
    const unknown = Object.keys(fields).find((field) => !types[typeName]?.properties?.[field]);
    if (unknown) throw new InputError(`${name}'s defaults name ${typeName}.${unknown}, which does not exist`);
  }
  return mapValues(types, ({ properties }, typeName) => {
    const sources = sourcesOf(name, typeName).reverse();
    const entries = sources.flatMap((source) => Object.entries(tables.get(source)?.[typeName] ?? {}));
    const nearest = [...new Map(entries)];
    return Object.fromEntries(nearest.filter(([field, value]) => properties?.[field] && value !== null));
  });
}

function withExceptions(defaults: unknown, exceptions: unknown): unknown {
  if (exceptions === "computed") return true;
  if (exceptions === "conditional") return undefined;
  if (!isObject(exceptions))
    throw new InputError(`stored.yaml has ${exceptions} in place of "computed" or "conditional"`);
  const stated = isObject(defaults) ? defaults : {};
  return { ...stated, ...mapValues(exceptions, (exception, key) => withExceptions(stated[key], exception)) };
}

/** `src/stored.yaml` adds each field that a function always sets, and takes away each default that may not apply. */
export function sureDefaults(apiPackage: ApiPackage): ByTypeAndField<unknown> {
  return withExceptions(defaultsOf(apiPackage), defaultsOf(apiPackage, "src/stored.yaml")) as ByTypeAndField<unknown>;
}

export function assertHooksMatch({ name: packageName, types }: ApiPackage): void {
  for (const [name, file] of updateFilesOf(packageName).exports) {
    for (const [hook, pattern] of Object.entries(HOOKS)) {
      const typeName = new RegExp(`^${pattern.replace("*", "([A-Z]\\w*)")}$`).exec(name)?.[1];
      const type = typeName && types[typeName];
      if (typeName && !(type && (type.kind || !KIND_HOOKS.includes(hook as Hook))))
        throw new InputError(`${packageName}/${file}: ${name} belongs to no ${type ? "kind" : "type"}`);
    }
  }
}

/**
 * Puts each default on its field, for `explain` and hover docs. A default that a kind states for its spec, such as a
 * Job's `suspend`, is shown on the spec's type.
 */
export function joinDefaults(apiPackage: ApiPackage): ApiPackage {
  const defaults = defaultsOf(apiPackage);
  for (const [name, { kind, properties }] of Object.entries(apiPackage.types)) {
    const { spec, ...others } = defaults[name] ?? {};
    if (!kind || !spec) continue;
    const [, specName] = splitRef(properties?.spec?.$ref ?? "");
    Object.assign(defaults, { [name]: others, [specName]: { ...defaults[specName], ...spec } });
  }
  const types = mapValues(apiPackage.types, (type, typeName) => {
    const stated = Object.entries(defaults[typeName] ?? {});
    const fields = stated.map(([name, serverDefault]) => [name, { ...type.properties?.[name], serverDefault }]);
    return fields.length > 0 ? { ...type, properties: { ...type.properties, ...Object.fromEntries(fields) } } : type;
  });
  return { ...apiPackage, types };
}
