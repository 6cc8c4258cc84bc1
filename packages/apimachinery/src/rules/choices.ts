// Lists and unions that several groups build in the same way.
import { ownValue, type RuleContext } from "@kubekinds/runtime/internal";

/** Refuses an empty list or map. An absent one passes, which suits a field that has a default. */
export function notEmpty(entries: object, context: RuleContext): void {
  for (const _key in entries) return;
  context.required("", "to have at least one entry");
}

export function wildcardAlone(items: readonly string[], context: RuleContext): void {
  if (items.length > 1 && items.includes("*"))
    context.error("invalid", "", 'has "*" beside other entries; keep either "*" or the others');
}

/**
 * Checks a union. `members` gives the field that each value of `discriminator` requires, and the others are refused.
 */
export function memberNamedBy<T extends object>(
  value: T,
  context: RuleContext,
  discriminator: keyof T & string,
  members: Readonly<Record<string, keyof T & string>>,
): void {
  const choice = String(value[discriminator]);
  const chosen = ownValue(members, choice);
  if (!chosen) return;
  for (const member of Object.values(members)) {
    if (member === chosen && value[member] == null) context.required(member, `when ${discriminator} is ${choice}`);
    if (member !== chosen && value[member] != null) context.forbidden(member, `when ${discriminator} is ${choice}`);
  }
}
