// Node selectors and tolerations, which volumes, devices and runtime classes have too.
import {
  checkLabelSelectorRequirement,
  dnsSubdomain,
  labelValue,
  qualifiedName,
} from "@kubekinds/apimachinery/internal";
import {
  allowOnly,
  isLabelValue,
  type Path,
  type RuleContext,
  TaintTolerationComparisonOperators,
  unlessEnabled,
  type Wire,
} from "@kubekinds/runtime/internal";
import type {
  INodeSelector,
  INodeSelectorRequirement,
  INodeSelectorTerm,
  IPreferredSchedulingTerm,
  IToleration,
} from "../../../generated/types.js";

type Requirement = Wire<INodeSelectorRequirement>;

/** The label that took the place of one of a node's beta labels. */
export function stableLabelOf(key: string): string | undefined {
  if (!key.includes("beta.")) return;
  if (key === "beta.kubernetes.io/instance-type") return "node.kubernetes.io/instance-type";
  if (key === "beta.kubernetes.io/arch" || key === "beta.kubernetes.io/os") return key.slice("beta.".length);
  if (/^failure-domain\.beta\.kubernetes\.io\/(region|zone)$/.test(key)) return key.replace(/.*beta/, "topology");
}

export function deprecatedNodeLabel(key: string, context: RuleContext, path: Path = ""): void {
  const successor =
    key === "node-role.kubernetes.io/master" ? "node-role.kubernetes.io/control-plane" : stableLabelOf(key);
  if (successor) context.warn("deprecated", path, `"${key}" is deprecated; use "${successor}"`);
}

function requireOneValue({ values }: Requirement, context: RuleContext, when: string): void {
  if (values?.length !== 1) context.required("values", `to have exactly one entry ${when}`);
}

export function nodeLabelRequirement(requirement: Requirement, context: RuleContext): void {
  const { key, operator } = requirement;
  if (key) {
    qualifiedName(key, context, "key");
    deprecatedNodeLabel(key, context, "key");
  }
  if (operator === "Gt" || operator === "Lt") requireOneValue(requirement, context, `when operator is ${operator}`);
  else checkLabelSelectorRequirement(requirement, context);
}

export function nodeFieldRequirement(requirement: Requirement, context: RuleContext): void {
  allowOnly(requirement.key, context, ["metadata.name"], "key");
  allowOnly(requirement.operator, context, ["In", "NotIn"], "operator");
  requireOneValue(requirement, context, "in matchFields");
  if (requirement.values?.length === 1) dnsSubdomain(requirement.values[0] as string, context, ["values", 0]);
}

/** Visits a term's values that are not valid label values. The server checks them from 1.33. */
function eachImpossibleValue(
  term: Wire<INodeSelectorTerm> | null | undefined,
  context: RuleContext,
  visit: (value: string, path: (string | number)[]) => void,
): void {
  if (context.release < 33) return;
  term?.matchExpressions?.forEach(({ values }, index) => {
    values?.forEach((value, position) => {
      if (!isLabelValue(value)) visit(value, ["matchExpressions", index, "values", position]);
    });
  });
}

export function checkNodeSelector({ nodeSelectorTerms }: Wire<INodeSelector>, context: RuleContext): void {
  nodeSelectorTerms?.forEach((term, index) => {
    eachImpossibleValue(term, context, (value, path) =>
      labelValue(value, context, ["nodeSelectorTerms", index, ...path]),
    );
  });
}

export function checkPreferredSchedulingTerm(
  { preference }: Wire<IPreferredSchedulingTerm>,
  context: RuleContext,
): void {
  eachImpossibleValue(preference, context, (value, path) =>
    context.warn("invalid", ["preference", ...path], `${context.found(value)}, which no label can have`),
  );
}

function verifyComparison({ key, operator, value }: Wire<IToleration>, context: RuleContext): void {
  if (!context.enabled(TaintTolerationComparisonOperators)) {
    const expected = `be "Equal" or "Exists" ${unlessEnabled(TaintTolerationComparisonOperators)}`;
    context.invalid("operator", operator, expected, "unavailable");
  } else if (!key) context.invalid("operator", operator, 'be "Exists" when there is no key');
  else if (!value || !/^(0|-?[1-9]\d{0,18})$/.test(value) || BigInt.asIntN(64, BigInt(value)) !== BigInt(value))
    context.invalid("value", value ?? "", `be a 64-bit integer with no "+" or leading zero for ${operator}`);
}

export function checkToleration(toleration: Wire<IToleration>, context: RuleContext): void {
  const { key, operator, value, effect, tolerationSeconds } = toleration;
  if (operator === "Exists") {
    if (value) context.invalid("operator", operator, 'be "Equal" when there is a value');
  } else if (operator === "Gt" || operator === "Lt") {
    // Older releases lack these values altogether, which has been reported.
    if (context.release >= 35) verifyComparison(toleration, context);
  } else if (!key) context.invalid("operator", operator || "Equal", 'be "Exists" when there is no key');
  // `ValidateTolerations` blames the operator for a malformed value. This reports at the toleration, which has both.
  else if (value) labelValue(value, context);
  if (tolerationSeconds != null && effect !== "NoExecute")
    context.invalid("effect", effect ?? "", 'be "NoExecute" when tolerationSeconds is set');
}
