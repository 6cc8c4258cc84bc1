import { type ApiPackage, immutabilityMessage, referencedPackages, visitSchemas } from "@kubekinds/codegen/internal";
import { modelsOf } from "./constraint-files.js";
import { ruleFilesOf } from "./rule-files.js";

function needsCrdRuntime(apiPackage: ApiPackage): boolean {
  let found = false;
  for (const type of Object.values(apiPackage.types)) {
    visitSchemas(type, (schema) => {
      found ||= schema["x-kubernetes-validations"] !== undefined && !immutabilityMessage(schema);
    });
  }
  return found;
}

/** The workspace packages that a group's package imports, from its references, its rules and its constraints. */
export async function dependenciesOf(apiPackage: ApiPackage): Promise<string[]> {
  const { name } = apiPackage;
  const names = new Set([
    "runtime",
    ...referencedPackages(apiPackage),
    ...(await ruleFilesOf(name)).imports,
    ...modelsOf(name),
    needsCrdRuntime(apiPackage) ? "crd-runtime" : undefined,
  ]);
  return [...names].filter((other) => other !== undefined && other !== name).sort() as string[];
}
