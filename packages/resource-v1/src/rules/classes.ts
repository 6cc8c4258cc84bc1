import { type CelType, celFields, celObject, verifyCel } from "@kubekinds/apimachinery/internal";
import { isExtendedResource } from "@kubekinds/core-v1/internal";
import { maxSize, type RuleContext } from "@kubekinds/runtime/internal";

const MAX_BYTES = 10 * 1024;
const FIRST_WITH_SIZE_LIMITS = 32;
const FIRST_WITH_SHARED_DEVICES = 36;

export function extendedResource(name: string, context: RuleContext): void {
  if (!isExtendedResource(name))
    context.invalid("", name, 'have a prefix outside kubernetes.io, such as "example.com/gpu"');
}

function deviceType(release: number): CelType {
  const sharing = release >= FIRST_WITH_SHARED_DEVICES && { allowMultipleAllocations: "bool" };
  return celObject({ driver: "string", attributes: "map<map<unknown>>", capacity: "map<map<quantity>>", ...sharing });
}

export function selectorExpression(expression: string, context: RuleContext): void {
  if (!expression.trim()) context.required("", "to have more than white space");
  if (context.release >= FIRST_WITH_SIZE_LIMITS) maxSize(expression, context, MAX_BYTES);
  const scope = celFields({ device: deviceType(context.release) });
  verifyCel(expression, context, "", { scope, extras: ["bind", "semver"] }, ["bool"]);
}

export function driverParameters(parameters: unknown, context: RuleContext): void {
  if (typeof parameters !== "object" || Array.isArray(parameters)) context.invalid("", parameters, "be an object");
  else if (context.release >= FIRST_WITH_SIZE_LIMITS) {
    const json = JSON.stringify(parameters, (_key, value) => (typeof value === "bigint" ? Number(value) : value));
    maxSize(json, context, MAX_BYTES);
  }
}
