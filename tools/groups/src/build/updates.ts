// Writes the two entries that judge changes. `/internal/updates` has the structures and each kind's strategy, and
// `/updates` the classes that use them. No other entry imports either, so a program that only validates pays nothing.
import {
  type ApiPackage,
  emitStructures,
  GENERATED_NOTICE,
  type Library,
  literal,
  mergeExports,
  type NamedType,
  namespaceOf,
  type OutputFile,
  objectCode,
  referencedPackages,
  splitRef,
  structureName,
} from "@kubekinds/codegen/internal";
import { modelsOf } from "./constraint-files.js";
import { sharedExports, sharedNameCheck } from "./rule-files.js";
import { assertUpdateFactsMatch, updateFactsOf } from "./update-facts.js";
import {
  assertHooksMatch,
  defaultsOf,
  HOOKS,
  type Hook,
  KIND_HOOKS,
  pointersOf,
  sourcesOf,
  updateFilesOf,
} from "./update-files.js";

/** The code that names a type's hook, if it has one. */
type HookFinder = (packageName: string, typeName: string, hook: Hook) => string | undefined;

/** `imports` collects the statements that the code returned needs. */
async function hookFinder(own: string, packageNames: readonly string[], imports: Set<string>): Promise<HookFinder> {
  const all = packageNames.flatMap((name) => [name, ...modelsOf(name)]);
  const files = new Map(await Promise.all(all.map(async (name) => [name, await updateFilesOf(name)] as const)));
  const assertShared = new Map(
    await Promise.all(all.map(async (name) => [name, await sharedNameCheck(name, "shared-updates")] as const)),
  );
  const sources = new Map(packageNames.map((name) => [name, sourcesOf(name)]));
  return (packageName, typeName, hook) => {
    const name = HOOKS[hook].replace("*", typeName);
    const source = sources
      .get(packageName)?.(typeName)
      .find((other) => files.get(other)?.exports.has(name));
    if (!source) return undefined;
    if (source !== own) {
      assertShared.get(source)?.(name);
      return `${namespaceOf(source)}.${name}`;
    }
    imports.add(`import { ${name} } from "../${files.get(own)?.exports.get(name)?.replace(/ts$/, "js")}";`);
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

function strategyCode(
  name: string,
  type: NamedType,
  apiPackage: ApiPackage,
  library: Library,
  find: HookFinder,
): string {
  const rules = rulesBelow([apiPackage.name, name], [], library, find);
  const facts = updateFactsOf(apiPackage.name, name);
  const strategy = objectCode({
    structure: structureName(name),
    custom: apiPackage.decoding === "crd" ? "true" : undefined,
    statusSubresource: type.kind?.statusSubresource ? "true" : undefined,
    ...Object.fromEntries(KIND_HOOKS.map((hook) => [hook, find(apiPackage.name, name, hook)])),
    facts: facts && literal(facts),
    rules: rules.length > 0 ? `[${rules.join(", ")}]` : undefined,
  });
  // Bundlers keep a literal that reads another module's namespace, unless it is inside a pure call.
  return `export const strategyOf${name}: runtime.Strategy = /*#__PURE__*/ (() => (${strategy}))();`;
}

function kindsOf({ types }: ApiPackage): [string, NamedType][] {
  return Object.entries(types).filter(([, { kind }]) => kind && !kind.listOf);
}

async function internalModule(apiPackage: ApiPackage, library: Library): Promise<string[]> {
  const { name } = apiPackage;
  const imports = new Set<string>();
  const reachable = new Set([name]);
  for (const other of reachable)
    for (const next of referencedPackages(library.get(other) as ApiPackage)) reachable.add(next);
  const find = await hookFinder(name, [...reachable], imports);
  const [defaults, pointers] = [defaultsOf(apiPackage), pointersOf(apiPackage)];
  const body = [
    ...emitStructures({
      apiPackage,
      library,
      defaultsOf: (typeName) => ({
        defaults: defaults[typeName],
        pointers: pointers[typeName],
        decode: find(name, typeName, "decode"),
        setDefaults: find(name, typeName, "setDefaults"),
      }),
    }),
    ...kindsOf(apiPackage).map(([typeName, type]) => strategyCode(typeName, type, apiPackage, library, find)),
  ];
  // A custom resource that is not shipped has these rules and no others.
  if (name === "apimachinery") {
    const rules = rulesBelow([name, "ObjectMeta"], ["metadata"], library, find);
    body.push(`export const updateRulesOfObjectMeta: runtime.Strategy["rules"] = [${rules.join(", ")}];`);
  }
  const used = [...library.keys()].filter((other) =>
    body.some((line) => line.includes(` ${namespaceOf(other)}.`) || line.includes(`...${namespaceOf(other)}.`)),
  );
  return [
    'import * as runtime from "@kubekinds/runtime/internal/updates";',
    ...used.map((other) => `import * as ${namespaceOf(other)} from "@kubekinds/${other}/internal/updates";`),
    ...imports,
    ...sharedExports(name, "shared-updates"),
    ...body,
  ];
}

/** It imports its own package by name, so that the build leaves the other entries as they are. */
function publicModule(apiPackage: ApiPackage): string[] {
  return [
    `import * as classes from "@kubekinds/${apiPackage.name}";`,
    `import * as internal from "@kubekinds/${apiPackage.name}/internal/updates";`,
    'import * as runtime from "@kubekinds/runtime/internal/updates";',
    ...kindsOf(apiPackage).flatMap(([name]) => [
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

export async function emitUpdates(apiPackage: ApiPackage, library: Library): Promise<OutputFile[]> {
  await assertHooksMatch(apiPackage);
  assertUpdateFactsMatch(apiPackage, library);
  const modules = {
    "internal-updates.ts": await internalModule(apiPackage, library),
    "updates.ts": publicModule(apiPackage),
    "defaults.ts": [...constants(defaultsOf(apiPackage)), "export {};"],
  };
  return Object.entries(modules).map(([path, lines]) => ({
    path,
    contents: `// ${GENERATED_NOTICE}\n${lines.join("\n")}\n`,
  }));
}
