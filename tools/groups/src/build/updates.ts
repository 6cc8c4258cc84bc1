// Writes the two entries that judge changes. `/internal/updates` has the structures and each kind's strategy, and
// `/updates` the classes that use them. No other entry imports either, so a program that only validates pays nothing.

import {
  type ApiPackage,
  emitStructures,
  type Library,
  literal,
  mergeExports,
  namespaceOf,
  type OutputFile,
  objectCode,
  splitRef,
  structureName,
} from "@kubekinds/codegen/internal";
import { generatedModule } from "../workspace.js";
import { sourcesOf } from "./constraint-files.js";
import { assertShared, exportsOf, updateFilesOf } from "./rule-files.js";
import { assertUpdateFactsMatch, updateFactsOf } from "./update-facts.js";
import { assertHooksMatch, defaultsOf, HOOKS, type Hook, KIND_HOOKS } from "./update-files.js";

/** The code that names a type's hook, if it has one. */
type HookFinder = (packageName: string, typeName: string, hook: Hook) => string | undefined;

/** `imports` collects the statements that the code returned needs. */
function hookFinder(own: string, imports: Set<string>): HookFinder {
  return (packageName, typeName, hook) => {
    const name = HOOKS[hook].replace("*", typeName);
    const source = sourcesOf(packageName, typeName).find((other) => updateFilesOf(other).exports.has(name));
    if (!source) return undefined;
    if (source !== own) {
      assertShared(source, "shared-updates", name);
      return `${namespaceOf(source)}.${name}`;
    }
    imports.add(`import { ${name} } from "../${updateFilesOf(own).exports.get(name)?.replace(/ts$/, "js")}";`);
    return name;
  };
}

/** The update rules of a type and of the structs in it. A template's metadata is no object's, so it has none. */
function rulesBelow(ref: [string, string], path: string[], library: Library, find: HookFinder): string[] {
  const [packageName, typeName] = ref;
  // Only a CRD's schema contains itself, and it has no update rules.
  if (typeName === "JSONSchemaProps" || (typeName === "ObjectMeta" && path.length > 1)) return [];
  const rule = find(packageName, typeName, "rule");
  const fields = Object.entries(library.get(packageName)?.types[typeName]?.properties ?? {});
  const below = fields.flatMap(([name, { $ref, embedding }]) => {
    const [owner, target] = splitRef($ref ?? "");
    return $ref && !embedding ? rulesBelow([owner || packageName, target], [...path, name], library, find) : [];
  });
  return rule ? [`[${literal(path.join("."))}, ${rule}]`, ...below] : below;
}

function strategyCode(name: string, apiPackage: ApiPackage, library: Library, find: HookFinder): string {
  const rules = rulesBelow([apiPackage.name, name], [], library, find);
  const facts = updateFactsOf(apiPackage.name, name);
  const strategy = objectCode({
    structure: structureName(name),
    custom: apiPackage.decoding === "crd" ? "true" : undefined,
    statusSubresource: apiPackage.types[name]?.kind?.statusSubresource ? "true" : undefined,
    ...Object.fromEntries(KIND_HOOKS.map((hook) => [hook, find(apiPackage.name, name, hook)])),
    facts: facts && literal(facts),
    rules: rules.length > 0 ? `[${rules.join(", ")}]` : undefined,
  });
  // Bundlers keep a literal that reads another module's namespace, unless it is inside a pure call.
  return `export const strategyOf${name}: runtime.Strategy = /*#__PURE__*/ (() => (${strategy}))();`;
}

function kindsOf({ types }: ApiPackage): string[] {
  return Object.entries(types).flatMap(([name, { kind }]) => (kind && !kind.listOf ? name : []));
}

function internalModule(apiPackage: ApiPackage, library: Library): string[] {
  const { name } = apiPackage;
  const imports = new Set<string>();
  const find = hookFinder(name, imports);
  const defaults = defaultsOf(apiPackage);
  const body = [
    ...emitStructures({
      apiPackage,
      library,
      defaultsOf: (typeName) => ({
        defaults: defaults[typeName],
        decode: find(name, typeName, "decode"),
        setDefaults: find(name, typeName, "setDefaults"),
      }),
    }),
    ...kindsOf(apiPackage).map((kind) => strategyCode(kind, apiPackage, library, find)),
  ];
  // A custom resource that is not shipped has these rules and no others.
  if (name === "apimachinery") {
    const rules = rulesBelow([name, "ObjectMeta"], ["metadata"], library, find);
    body.push(`export const updateRulesOfObjectMeta: runtime.Strategy["rules"] = [${rules.join(", ")}];`);
  }
  const used = [...library.keys()].filter((other) =>
    body.some((line) => new RegExp(`\\b${namespaceOf(other)}\\.`).test(line)),
  );
  return [
    'import * as runtime from "@kubekinds/runtime/internal/updates";',
    ...used.map((other) => `import * as ${namespaceOf(other)} from "@kubekinds/${other}/internal/updates";`),
    ...imports,
    ...exportsOf(name, "shared-updates"),
    ...body,
  ];
}

/** It imports its own package by name, so that the build leaves the other entries as they are. */
function publicModule(apiPackage: ApiPackage): string[] {
  return [
    `import * as classes from "@kubekinds/${apiPackage.name}";`,
    `import * as internal from "@kubekinds/${apiPackage.name}/internal/updates";`,
    'import * as runtime from "@kubekinds/runtime/internal/updates";',
    ...kindsOf(apiPackage).flatMap((name) => [
      `/** The class ${name}, which here also judges \`previous\` and \`apply\`, and has \`withDefaults\`. */`,
      `export const ${name}: typeof classes.${name} & runtime.Defaulter<classes.I${name}> = /*#__PURE__*/ runtime.updatableClass(classes.${name}, internal.strategyOf${name});`,
      `export type ${name} = classes.${name};`,
    ]),
    ...mergeExports(apiPackage, "internal."),
  ];
}

/** Each scalar default as a constant, such as `ContainerPort_protocol`. Rules import them, and the bundler inlines them. */
function constants(defaults: object, prefix = ""): string[] {
  return Object.entries(defaults).flatMap(([name, value]) => {
    if (typeof value !== "object") return `export const ${prefix}${name} = ${literal(value)};`;
    return Array.isArray(value) ? [] : constants(value, `${prefix}${name}_`);
  });
}

export function emitUpdates(apiPackage: ApiPackage, library: Library): OutputFile[] {
  assertHooksMatch(apiPackage);
  assertUpdateFactsMatch(apiPackage, library);
  return [
    generatedModule("internal-updates", internalModule(apiPackage, library)),
    generatedModule("updates", publicModule(apiPackage)),
    generatedModule("defaults", [...constants(defaultsOf(apiPackage)), "export {};"]),
  ];
}
