// Joins a package's hand-written part to its snapshot: `check<Type>` becomes that type's rule, `exempt<Type>` its
// exemptions, and the constraint files land on their fields. Whatever matches nothing is an error, so that a misspelt
// name cannot switch a check off.

import {
  type ApiPackage,
  type Constraint,
  InputError,
  mapValues,
  type NamedType,
  referencedPackages,
  withoutUndefined,
} from "@kubekinds/codegen/internal";
import { featureGate } from "@kubekinds/runtime/internal";
import { type ConstraintFiles, constraintFilesOf, modelsOf, type TypeConstraints } from "./constraint-files.js";
import { ruleFilesOf, sharedNameCheck } from "./rule-files.js";

const CONSTRAINT_KEYS: (keyof Constraint)[] = [
  "required",
  "empty",
  "enum",
  "min",
  "max",
  "maxSize",
  "unique",
  "rule",
  "each",
  "keys",
  "level",
  "secret",
  "lenient",
  "gate",
  "deprecated",
];

function assertMatches(
  { name: packageName, types }: ApiPackage,
  typeName: string,
  { $name, ...fields }: TypeConstraints,
): void {
  const fail = (problem: string): never => {
    throw new InputError(`${packageName}'s constraints: ${typeName}${problem}`);
  };
  const type = types[typeName] ?? fail(" is no type of the package");
  if ($name !== undefined && !type.kind) fail(" is no kind, so it has no $name");
  for (const [fieldName, constraint] of Object.entries(fields)) {
    if (!type.properties?.[fieldName]) fail(` has no field ${fieldName}`);
    const unknown = Object.keys(constraint).find((key) => !CONSTRAINT_KEYS.includes(key as keyof Constraint));
    if (unknown) fail(`.${fieldName} has "${unknown}", which is none of ${CONSTRAINT_KEYS.join(", ")}`);
    if (constraint.gate && !featureGate(constraint.gate))
      fail(`.${fieldName} has the gate ${constraint.gate}, which the runtime's feature-gates.ts lacks`);
  }
}

async function writtenFor(packageName: string): Promise<ConstraintFiles & { rules: Map<string, string> }> {
  return { rules: (await ruleFilesOf(packageName)).exports, ...constraintFilesOf(packageName) };
}

export async function joinRules(apiPackage: ApiPackage): Promise<ApiPackage> {
  const own = await writtenFor(apiPackage.name);
  for (const [typeName, constraints] of own.types) assertMatches(apiPackage, typeName, constraints);
  for (const typeName of [...own.rare, ...Object.keys(own.alone)]) assertMatches(apiPackage, typeName, {});
  for (const [name, file] of own.rules) {
    const typeName = /^(?:check|exempt)([A-Z].*)/.exec(name)?.[1];
    if (typeName && !apiPackage.types[typeName])
      throw new InputError(`${apiPackage.name}/${file}: ${name} is the rule of no type`);
  }
  const models = await Promise.all(modelsOf(apiPackage.name).reverse().map(writtenFor));

  const join = (type: NamedType, typeName: string): NamedType => {
    const sources = own.except.includes(typeName) ? [own] : [...models, own];
    const constraints = new Map(sources.flatMap(({ types }) => Object.entries(types.get(typeName) ?? {})));
    const ifExported = (name: string): string | undefined =>
      sources.some(({ rules }) => rules.has(name)) ? name : undefined;
    return withoutUndefined({
      ...type,
      rule: ifExported(`check${typeName}`),
      exemptions: ifExported(`exempt${typeName}`),
      nameRule: constraints.get("$name") as string | false | undefined,
      properties:
        type.properties &&
        mapValues(type.properties, (field, name) =>
          withoutUndefined({ ...field, constraint: constraints.get(name) as Constraint | undefined }),
        ),
    });
  };
  return { ...apiPackage, types: mapValues(apiPackage.types, join) };
}

/** Finds a rule among the package's own, then those of the version that it is like, then those of the groups that its types or its rules use. */
export async function ruleLocator(apiPackage: ApiPackage): Promise<(ruleName: string) => string> {
  const locators = new Map<string, () => string>();
  const used = [...referencedPackages(apiPackage), ...(await ruleFilesOf(apiPackage.name)).imports].sort();
  for (const dependency of [...used, ...modelsOf(apiPackage.name).reverse()]) {
    const assertShared = await sharedNameCheck(dependency, "shared");
    for (const name of (await ruleFilesOf(dependency)).exports.keys()) {
      locators.set(name, () => {
        assertShared(name);
        return `@kubekinds/${dependency}/internal`;
      });
    }
  }
  for (const [name, file] of (await ruleFilesOf(apiPackage.name)).exports)
    locators.set(name, () => `../${file.replace(/ts$/, "js")}`);
  return (ruleName) => {
    const locate = locators.get(ruleName);
    if (!locate)
      throw new InputError(`${apiPackage.name} names the rule ${ruleName}, which neither it nor a dependency exports`);
    return locate();
  };
}
