import { checkLabelSelectorRequirement } from "@kubekinds/apimachinery/internal";
import {
  compareQuantities,
  type Path,
  RESOURCE_DECIMALS,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IResourceQuotaSpec, IScopedResourceSelectorRequirement } from "../../../generated/types.js";
import { isQuotaResource, resourceName, resourceQuantity } from "../pod/resource-names.js";

type Spec = Wire<IResourceQuotaSpec>;

/** The scopes that take no values, so that only the operator Exists fits them. */
const YES_OR_NO_SCOPE = /^((Not)?(BestEffort|Terminating)|CrossNamespacePodAffinity)$/;

/** Matches the built-in resources that a scope applies to (`IsResourceQuotaScopeValidForResource`). */
function quotasOf(scope: string): RegExp {
  if (scope === "BestEffort") return /^pods$/;
  if (scope === "VolumeAttributesClass") return /^(persistentvolumeclaims|requests\.storage)$/;
  return /^(pods|(requests\.|limits\.)?(cpu|memory))$/;
}

export function checkScopedResourceSelectorRequirement(
  requirement: Wire<IScopedResourceSelectorRequirement>,
  context: RuleContext,
): void {
  const { scopeName, operator } = requirement;
  if (operator !== "Exists" && YES_OR_NO_SCOPE.test(scopeName ?? ""))
    context.invalid("operator", operator, `be Exists for the scope ${scopeName}`);
  else checkLabelSelectorRequirement(requirement, context);
}

function verifyScopes(scopes: string[], { hard }: Spec, pathOf: (index: number) => Path, context: RuleContext): void {
  const quotas = Object.keys(hard ?? {}).filter(isQuotaResource);
  const present = new Set(scopes);
  const uncoveredByScope = new Map<string, string | undefined>();
  scopes.forEach((scope, index) => {
    if (!uncoveredByScope.has(scope))
      uncoveredByScope.set(
        scope,
        quotas.find((quota) => !quotasOf(scope).test(quota)),
      );
    const uncovered = uncoveredByScope.get(scope);
    if (uncovered)
      context.invalid(pathOf(index), scope, `apply to every quota in hard, and does not to ${context.show(uncovered)}`);
    if (scope.startsWith("Not") && present.has(scope.slice(3)))
      context.invalid(pathOf(index), scope, `not stand beside ${scope.slice(3)}`);
  });
}

function warnOfRequestsOverLimits({ hard }: Spec, context: RuleContext): void {
  for (const resource of ["cpu", "memory", "ephemeral-storage"]) {
    const isBare = hard?.[`requests.${resource}`] === undefined && resource !== "ephemeral-storage";
    const name = isBare ? resource : `requests.${resource}`;
    const [request, limit] = [hard?.[name], hard?.[`limits.${resource}`]];
    if (request !== undefined && limit !== undefined && compareQuantities(request, limit, RESOURCE_DECIMALS) > 0)
      context.warn("range", ["hard", name], `${context.found(request)}, which is more than limits.${resource}`);
  }
}

export function quotaAmounts(amounts: NonNullable<Spec["hard"]>, context: RuleContext): void {
  for (const [name, quantity] of Object.entries(amounts)) {
    if (name === "storage") context.invalid([name], name, 'be written as "requests.storage"');
    else resourceName(name, context, [name]);
    resourceQuantity(name, quantity, context, [name]);
  }
}

export function checkResourceQuotaSpec(spec: Spec, context: RuleContext): void {
  if (spec.hard) context.within("hard", spec.hard, quotaAmounts);
  verifyScopes(spec.scopes ?? [], spec, (index) => ["scopes", index], context);
  const selected = spec.scopeSelector?.matchExpressions?.map(({ scopeName }) => scopeName ?? "") ?? [];
  verifyScopes(selected, spec, (index) => ["scopeSelector", "matchExpressions", index, "scopeName"], context);
  if (context.release >= 35) warnOfRequestsOverLimits(spec, context);
}
