import { type ApiPackage, mapValues, splitRef } from "@kubekinds/codegen/internal";
import { defaultsOf } from "./update-files.js";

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
