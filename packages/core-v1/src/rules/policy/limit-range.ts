import {
  dnsSubdomain,
  qualifiedFinalizer,
  qualifiedName,
  verifyResourceMetadata,
} from "@kubekinds/apimachinery/internal";
import {
  compareQuantities,
  ownValue,
  type QuantityValue,
  quantityUnits,
  RESOURCE_DECIMALS,
  type Report,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { ILimitRange, ILimitRangeItem } from "../../../generated/types.js";
import { containerResourceName, isForeignResource, isHugePages, resourceName } from "../pod/resource-names.js";

type Item = Wire<ILimitRangeItem>;
type Field = (typeof ASCENDING)[number] | "maxLimitRequestRatio";

/** For one resource, none of these may be less than one before it. */
const ASCENDING = ["min", "defaultRequest", "default", "max"] as const;

export function limitType(type: string, context: RuleContext): void {
  if (type.includes("/")) qualifiedName(type, context);
  else if (!/^(Container|Pod|PersistentVolumeClaim)$/.test(type))
    context.invalid("", type, 'be Container, Pod or PersistentVolumeClaim, or have a prefix such as "example.com/"');
}

function limitOf(item: Item, field: Field, resource: string): QuantityValue | undefined {
  return ownValue(item[field] ?? undefined, resource);
}

function verifyOrder(item: Item, resource: string, context: RuleContext): void {
  let lower: [Field, QuantityValue] | undefined;
  for (const field of ASCENDING) {
    const value = limitOf(item, field, resource);
    if (value === undefined) continue;
    if (lower && compareQuantities(lower[1], value, RESOURCE_DECIMALS) > 0) {
      const [lowerField, lowerValue] = lower;
      if (lowerField === "min" && field !== "max")
        context.invalid([field, resource], value, `be at least min, which is ${context.show(lowerValue)}`, "range");
      else
        context.invalid(
          [lowerField, resource],
          lowerValue,
          `be at most ${field}, which is ${context.show(value)}`,
          "range",
        );
    }
    lower = [field, value];
  }
}

function verifyRatio(item: Item, resource: string, context: RuleContext): void {
  const thousandths = (field: Field): number =>
    limitOf(item, field, resource) === undefined
      ? Number.NaN
      : Number(quantityUnits(limitOf(item, field, resource) ?? 0, RESOURCE_DECIMALS));
  const ratio = thousandths("maxLimitRequestRatio") / 1000;
  const largest = thousandths("max") / thousandths("min");
  if (ratio < 1 || ratio > largest) {
    const expected = ratio < 1 ? "be at least 1" : `be at most max divided by min, which is ${largest}`;
    context.invalid(
      ["maxLimitRequestRatio", resource],
      limitOf(item, "maxLimitRequestRatio", resource),
      expected,
      "range",
    );
  }
}

function verifyEqualDefaults(item: Item, resource: string, context: RuleContext): void {
  const request = limitOf(item, "defaultRequest", resource);
  const limit =
    limitOf(item, "default", resource) ?? (item.type === "Container" ? limitOf(item, "max", resource) : undefined);
  if (request !== undefined && limit !== undefined && compareQuantities(request, limit, RESOURCE_DECIMALS) < 0) {
    const expected = `equal the default limit, ${context.show(limit)}, since this resource cannot be overcommitted`;
    context.invalid(["defaultRequest", resource], request, expected);
  }
}

export function checkLimitRangeItem(item: Item, context: RuleContext): void {
  const { type } = item;
  const nameFormat = type === "Container" || type === "Pod" ? containerResourceName : resourceName;
  const resources = new Set<string>();
  for (const field of [...ASCENDING, "maxLimitRequestRatio"] as const) {
    for (const resource in item[field]) {
      if (type === "Pod" && field.startsWith("default")) context.forbidden(field, "when type is Pod");
      else nameFormat(resource, context, [field, resource]);
      resources.add(resource);
    }
  }
  if (type === "PersistentVolumeClaim" && (item.min?.storage ?? item.max?.storage) === undefined)
    context.error("required", "", "needs min.storage or max.storage when type is PersistentVolumeClaim");
  for (const resource of resources) {
    verifyOrder(item, resource, context);
    verifyRatio(item, resource, context);
    if (isForeignResource(resource) || isHugePages(resource)) verifyEqualDefaults(item, resource, context);
  }
}

/** The server makes up a missing name (`limitrangeStrategy.PrepareForCreate`). */
export function checkLimitRange({ metadata }: Wire<ILimitRange>, context: RuleContext): void {
  if (!metadata) return;
  const named = metadata.name || metadata.generateName ? metadata : { ...metadata, name: "made-up" };
  context.within("metadata", named, () =>
    verifyResourceMetadata(named, context as Report, dnsSubdomain, qualifiedFinalizer, true, true),
  );
}
