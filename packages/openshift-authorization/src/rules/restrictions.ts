import { exactlyOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IRoleBindingRestrictionSpec } from "../../generated/types.js";

const LISTS = {
  userrestriction: "users, groups, labels",
  grouprestriction: "groups, labels",
  serviceaccountrestriction: "serviceaccounts, namespaces",
} as const;

export function checkRoleBindingRestrictionSpec(spec: Wire<IRoleBindingRestrictionSpec>, context: RuleContext): void {
  const fields = Object.keys(LISTS) as (keyof typeof LISTS)[];
  const chosen = exactlyOne(spec, context, fields) as keyof typeof LISTS | undefined;
  if (chosen && !Object.values(spec[chosen] ?? {}).some((list) => list?.length))
    context.error("required", chosen, `needs an entry in one of ${LISTS[chosen]}`);
}
