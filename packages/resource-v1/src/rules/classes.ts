import { type CelType, celFields, celObject, verifyCel } from "@kubekinds/apimachinery/internal";
import { isExtendedResource } from "@kubekinds/core-v1/internal";
import { maxSize, type Report } from "@kubekinds/runtime/internal";

const MAX_BYTES = 10 * 1024;
const FIRST_WITH_SIZE_LIMITS = 32;
const FIRST_WITH_SHARED_DEVICES = 36;

export function extendedResource(name: string, report: Report): void {
  if (!isExtendedResource(name))
    report.invalid("", name, 'have a prefix outside kubernetes.io, such as "example.com/gpu"');
}

function deviceType(release: number): CelType {
  const sharing = release >= FIRST_WITH_SHARED_DEVICES && { allowMultipleAllocations: "bool" };
  return celObject({ driver: "string", attributes: "map<map<unknown>>", capacity: "map<map<quantity>>", ...sharing });
}

export function selectorExpression(expression: string, report: Report): void {
  if (!expression.trim()) report.required("", "to have more than white space");
  if (report.release >= FIRST_WITH_SIZE_LIMITS) maxSize(expression, report, MAX_BYTES);
  const scope = celFields({ device: deviceType(report.release) });
  verifyCel(expression, report, "", { scope, extras: ["bind", "semver"] }, ["bool"]);
}

export function driverParameters(parameters: unknown, report: Report): void {
  if (typeof parameters !== "object" || Array.isArray(parameters)) report.invalid("", parameters, "be an object");
  else if (report.release >= FIRST_WITH_SIZE_LIMITS) {
    const json = JSON.stringify(parameters, (_key, value) => (typeof value === "bigint" ? Number(value) : value));
    maxSize(json, report, MAX_BYTES);
  }
}
