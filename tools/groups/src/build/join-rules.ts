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
import { constraintFilesOf, modelsOf, sourcesOf, type TypeConstraints } from "./constraint-files.js";
import { assertShared, ruleFilesOf } from "./rule-files.js";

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

export function joinRules(apiPackage: ApiPackage): ApiPackage {
  const own = constraintFilesOf(apiPackage.name);
  for (const [typeName, constraints] of own.types) assertMatches(apiPackage, typeName, constraints);
  for (const typeName of [...own.rare, ...Object.keys(own.alone)]) assertMatches(apiPackage, typeName, {});
  for (const [name, file] of ruleFilesOf(apiPackage.name).exports) {
    const typeName = /^(?:check|exempt)([A-Z].*)/.exec(name)?.[1];
    if (typeName && !apiPackage.types[typeName])
      throw new InputError(`${apiPackage.name}/${file}: ${name} is the rule of no type`);
  }
  const join = (type: NamedType, typeName: string): NamedType => {
    const sources = sourcesOf(apiPackage.name, typeName).reverse();
    const constraints = new Map(
      sources.flatMap((name) => Object.entries(constraintFilesOf(name).types.get(typeName) ?? {})),
    );
    const ifExported = (name: string): string | undefined =>
      sources.some((source) => ruleFilesOf(source).exports.has(name)) ? name : undefined;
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
export function ruleSpecifier(apiPackage: ApiPackage, ruleName: string): string {
  const { name } = apiPackage;
  const { exports, imports } = ruleFilesOf(name);
  const file = exports.get(ruleName);
  if (file) return `../${file.replace(/ts$/, "js")}`;
  const used = [...referencedPackages(apiPackage), ...imports].sort().reverse();
  const owner = [...modelsOf(name), ...used].find((other) => ruleFilesOf(other).exports.has(ruleName));
  if (!owner) throw new InputError(`${name} names the rule ${ruleName}, which neither it nor a dependency exports`);
  assertShared(owner, "shared", ruleName);
  return `@kubekinds/${owner}/internal`;
}
