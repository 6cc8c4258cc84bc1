// The names of resources, and the quantities that each can have.
import { integerQuantity, nonNegativeQuantity, qualifiedName } from "@kubekinds/apimachinery/internal";
import { isQualifiedName, type Path, type QuantityValue, type RuleContext } from "@kubekinds/runtime/internal";

const COUNTED =
  /^(pods|resourcequotas|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|secrets|configmaps|persistentvolumeclaims)$/;
const MEASURED = /^((limits\.|requests\.)?(cpu|memory|ephemeral-storage)$|requests\.storage$|(requests\.)?hugepages-)/;

export function isHugePages(name: string): boolean {
  return name.startsWith("hugepages-");
}

/** Whether the name has a prefix other than kubernetes.io: the reverse of `IsNativeResource`. */
export function isForeignResource(name: string): boolean {
  return name.includes("/") && !name.includes("kubernetes.io/");
}

/** A device or the like, such as `nvidia.com/gpu`. Its name must also work in a quota, after "requests.". */
export function isExtendedResource(name: string): boolean {
  return isForeignResource(name) && !name.startsWith("requests.") && isQualifiedName(`requests.${name}`);
}

/** One of the names without a prefix that a quota can limit. */
export function isQuotaResource(name: string): boolean {
  return COUNTED.test(name) || MEASURED.test(name);
}

export function resourceName(name: string, context: RuleContext, path: Path = ""): void {
  if (name.includes("/") || name === "storage" || isQuotaResource(name)) qualifiedName(name, context, path);
  else context.invalid(path, name, 'be a standard resource such as "cpu", or have a prefix, as "example.com/gpu" has');
}

export function isContainerResource(name: string): boolean {
  if (name === "cpu" || name === "memory" || name === "ephemeral-storage") return true;
  if (isForeignResource(name)) return isExtendedResource(name);
  return (isHugePages(name) || name.includes("/")) && isQualifiedName(name);
}

export function containerResourceName(name: string, context: RuleContext, path: Path = ""): void {
  if (!isContainerResource(name))
    context.invalid(path, name, 'be cpu, memory, ephemeral-storage, hugepages-SIZE or a name like "example.com/gpu"');
}

export function resourceQuantity(name: string, quantity: QuantityValue, context: RuleContext, path: Path = ""): void {
  nonNegativeQuantity(quantity, context, path);
  if (COUNTED.test(name) || isExtendedResource(name)) integerQuantity(quantity, context, path);
}
