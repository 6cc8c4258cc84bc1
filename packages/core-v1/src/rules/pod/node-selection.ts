// Node selectors and tolerations, which volumes, devices and runtime classes have too.
import {
  checkLabelSelectorRequirement,
  dnsSubdomain,
  isLabelValue,
  labelValue,
  qualifiedName,
} from "@kubekinds/apimachinery/internal";
import { allowOnly, type Path, type Report, type Wire } from "@kubekinds/runtime/internal";
import type {
  INodeSelector,
  INodeSelectorRequirement,
  INodeSelectorTerm,
  IPreferredSchedulingTerm,
  IToleration,
} from "../../../generated/types.js";

type Requirement = Wire<INodeSelectorRequirement>;

const WITHOUT_COMPARISONS = 'be "Equal" or "Exists" unless the gate TaintTolerationComparisonOperators is on';

function successorOf(key: string): string | undefined {
  if (key === "node-role.kubernetes.io/master") return "node-role.kubernetes.io/control-plane";
  if (!key.includes("beta.")) return;
  if (key === "beta.kubernetes.io/instance-type") return "node.kubernetes.io/instance-type";
  if (key === "beta.kubernetes.io/arch" || key === "beta.kubernetes.io/os") return key.slice("beta.".length);
  if (/^failure-domain\.beta\.kubernetes\.io\/(region|zone)$/.test(key)) return key.replace(/.*beta/, "topology");
}

export function deprecatedNodeLabel(key: string, report: Report, path: Path = ""): void {
  const successor = successorOf(key);
  if (successor) report.warn("deprecated", path, `"${key}" is deprecated; use "${successor}"`);
}

function requireOneValue({ values }: Requirement, report: Report, when: string): void {
  if (values?.length !== 1) report.required("values", `to have exactly one entry ${when}`);
}

export function nodeLabelRequirement(requirement: Requirement, report: Report): void {
  const { key, operator } = requirement;
  if (key) {
    qualifiedName(key, report, "key");
    deprecatedNodeLabel(key, report, "key");
  }
  if (operator === "Gt" || operator === "Lt") requireOneValue(requirement, report, `when operator is ${operator}`);
  else checkLabelSelectorRequirement(requirement, report);
}

export function nodeFieldRequirement(requirement: Requirement, report: Report): void {
  allowOnly(requirement.key, report, ["metadata.name"], "key");
  allowOnly(requirement.operator, report, ["In", "NotIn"], "operator");
  requireOneValue(requirement, report, "in matchFields");
  if (requirement.values?.length === 1) dnsSubdomain(requirement.values[0] as string, report, ["values", 0]);
}

/** Visits the values that no label can have. The server looks at them from 1.33. */
function eachImpossibleValue(
  term: Wire<INodeSelectorTerm> | null | undefined,
  report: Report,
  visit: (value: string, path: (string | number)[]) => void,
): void {
  if (report.release < 33) return;
  term?.matchExpressions?.forEach(({ values }, index) => {
    values?.forEach((value, position) => {
      if (!isLabelValue(value)) visit(value, ["matchExpressions", index, "values", position]);
    });
  });
}

export function checkNodeSelector({ nodeSelectorTerms }: Wire<INodeSelector>, report: Report): void {
  nodeSelectorTerms?.forEach((term, index) => {
    eachImpossibleValue(term, report, (value, path) =>
      labelValue(value, report, ["nodeSelectorTerms", index, ...path]),
    );
  });
}

export function checkPreferredSchedulingTerm({ preference }: Wire<IPreferredSchedulingTerm>, report: Report): void {
  eachImpossibleValue(preference, report, (value, path) =>
    report.warn("invalid", ["preference", ...path], `found ${report.show(value)}, which no label can have`),
  );
}

export function checkToleration(
  { key, operator, value, effect, tolerationSeconds }: Wire<IToleration>,
  report: Report,
): void {
  if (operator === "Exists") {
    if (value) report.invalid("operator", operator, 'be "Equal" when there is a value');
  } else if (operator === "Gt" || operator === "Lt") {
    // Older releases lack these values altogether, which has been reported.
    if (report.release >= 35) report.invalid("operator", operator, WITHOUT_COMPARISONS, "unavailable");
  } else if (!key) report.invalid("operator", operator || "Equal", 'be "Exists" when there is no key');
  // The server blames the operator for a malformed value, so this names the toleration that holds both.
  else if (value) labelValue(value, report);
  if (tolerationSeconds != null && effect !== "NoExecute")
    report.invalid("effect", effect ?? "", 'be "NoExecute" when tolerationSeconds is set');
}
