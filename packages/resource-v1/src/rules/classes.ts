import { type CelType, objectOf, scopeOf, verifyExpression } from "@kubekinds/cel/internal";
import { isExtendedResource } from "@kubekinds/core-v1/internal";
import { jsonText, maxSize, type RuleContext } from "@kubekinds/runtime/internal";

const MAX_BYTES = 10 * 1024;
const FIRST_WITH_SIZE_LIMITS = 32;
const FIRST_WITH_SHARED_DEVICES = 36;

export function extendedResource(name: string, context: RuleContext): void {
  if (!isExtendedResource(name))
    context.invalid("", name, 'have a prefix outside kubernetes.io, such as "example.com/gpu"');
}

function deviceType(release: number): CelType {
  const sharing = release >= FIRST_WITH_SHARED_DEVICES && { allowMultipleAllocations: "bool" };
  return objectOf({
    driver: "string",
    attributes: "map<string,map<string,unknown>>",
    capacity: "map<string,map<string,quantity>>",
    ...sharing,
  });
}

export function selectorExpression(expression: string, context: RuleContext): void {
  if (!expression.trim()) context.required("", "to have more than white space");
  if (context.release >= FIRST_WITH_SIZE_LIMITS) maxSize(expression, context, MAX_BYTES);
  const scope = scopeOf({ device: deviceType(context.release) });
  verifyExpression(expression, context, "", { scope, libraries: ["bindings", "semver"] }, ["bool"]);
}

export function driverParameters(parameters: unknown, context: RuleContext): void {
  if (typeof parameters !== "object" || Array.isArray(parameters)) context.invalid("", parameters, "be an object");
  else if (context.release >= FIRST_WITH_SIZE_LIMITS) maxSize(jsonText(parameters), context, MAX_BYTES);
}
