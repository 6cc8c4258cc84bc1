// The server has a FlowSchema and a PriorityLevelConfiguration named "exempt", and one of each named "catch-all". An
// object with such a name must have the same spec as the server's own.
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type {
  IFlowSchemaSpec,
  ILimitedPriorityLevelConfiguration,
  IPolicyRulesWithSubjects,
} from "../../generated/types.js";

function only<T>(items: T[] | null | undefined): T | undefined {
  return items?.length === 1 ? items[0] : undefined;
}

function matchesEveryRequest({ resourceRules, nonResourceRules }: Wire<IPolicyRulesWithSubjects>): boolean {
  const { verbs, apiGroups, resources, namespaces, clusterScope } = only(resourceRules) ?? {};
  const paths = only(nonResourceRules);
  const lists = [verbs, apiGroups, resources, namespaces, paths?.verbs, paths?.nonResourceURLs];
  return !!clusterScope && lists.every((list) => only(list) === "*");
}

function refuseChange(name: string, context: RuleContext): void {
  context.error("invalid", "spec", `differs from the server's own "${name}", which is fixed; choose another name`);
}

export function verifyMandatorySchema(
  name: "exempt" | "catch-all",
  spec: Wire<IFlowSchemaSpec>,
  context: RuleContext,
): void {
  const [precedence, distinguisher, groups] =
    name === "exempt"
      ? [1, undefined, "system:masters"]
      : [10000, "ByUser", "system:unauthenticated,system:authenticated"];
  const rule = only(spec.rules);
  const isUnchanged =
    spec.priorityLevelConfiguration?.name === name &&
    spec.matchingPrecedence === precedence &&
    spec.distinguisherMethod?.type === distinguisher &&
    rule?.subjects?.map(({ group }) => group?.name).join() === groups &&
    matchesEveryRequest(rule);
  if (!isUnchanged) refuseChange(name, context);
}

export function verifyCatchAllLevel(limited: Wire<ILimitedPriorityLevelConfiguration>, context: RuleContext): void {
  const isUnchanged =
    limited.nominalConcurrencyShares === 5 &&
    !limited.lendablePercent &&
    limited.borrowingLimitPercent == null &&
    limited.limitResponse?.type === "Reject";
  if (!isUnchanged) refuseChange("catch-all", context);
}
