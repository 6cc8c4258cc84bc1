import { selects, validateLabelSelector } from "@kubekinds/apimachinery/internal";
import type { Input } from "@kubekinds/runtime";
import { isLabelValue, isQualifiedName, run, setOwn, show, ValidationError } from "@kubekinds/runtime/internal";
import type { ILabelSelector, ILabelSelectorRequirement } from "../../generated/types.js";

export type Labels = Readonly<Record<string, string>>;

/** A Service's selector is a plain map of labels, and no value of a LabelSelector is a string. */
function asLabelSelector(selector: Input<ILabelSelector> | Labels): ILabelSelector {
  const isMap = Object.values(selector).some((value) => typeof value === "string");
  return isMap ? { matchLabels: selector as Labels } : (selector as ILabelSelector);
}

/**
 * Whether labels satisfy a LabelSelector, or a plain map of labels such as a Service's selector. An empty selector
 * matches everything and an absent one nothing, as in LabelSelectorAsSelector.
 */
export function matchesSelector(
  selector: Input<ILabelSelector> | Labels | null | undefined,
  labels: Labels | null | undefined,
): boolean {
  return !!selector && selects(asLabelSelector(selector), labels);
}

function requirementText({ key, operator, values = [] }: ILabelSelectorRequirement): string {
  if (operator === "Exists") return key;
  if (operator === "DoesNotExist") return `!${key}`;
  return `${key} ${operator.toLowerCase()} (${values.toSorted().join(",")})`;
}

/**
 * A LabelSelector or a map of labels as `kubectl get -l` takes it, sorted by key as kubectl prints it. Throws a
 * `ValidationError` if the selector is invalid, since a stray comma in a value would select something else.
 */
export function formatSelector(selector: Input<ILabelSelector> | Labels): string {
  const labelSelector = asLabelSelector(selector);
  const { issues } = run(labelSelector, validateLabelSelector, undefined, false);
  if (issues.some(({ severity }) => severity === "error")) throw new ValidationError(issues, "LabelSelector");
  const requirements = [
    ...Object.entries(labelSelector.matchLabels ?? {}).map(([key, value]) => ({ key, text: `${key}=${value}` })),
    ...(labelSelector.matchExpressions ?? []).map((each) => ({ key: each.key, text: requirementText(each) })),
  ];
  return requirements
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ text }) => text)
    .join(",");
}

/** The text up to each comma that is outside parentheses. */
const REQUIREMENTS = /((?:[^,()]|\([^()]*\))*)(,|$)/gy;
const REQUIREMENT = /^(?:!\s*([^\s=!()]+)|([^\s=!()]+)(?:\s*(==?|!=)(.*)|\s+(in|notin)\s*\((.*)\))?)$/s;

function readRequirement(text: string, selector: string): ILabelSelectorRequirement & { isEquality: boolean } {
  const refuse = (part: string, expected: string): never => {
    throw new SyntaxError(`${show(part)} in the selector ${show(selector)} is not ${expected}`);
  };
  const [, absent, present, sign, value, word, list] =
    REQUIREMENT.exec(text) ?? refuse(text, "a requirement, such as key=value, key in (a,b), key or !key");
  const key = absent ?? present ?? "";
  if (!isQualifiedName(key)) refuse(key, "the key of a label");
  const values = value === undefined ? list?.split(",") : [value];
  if (!values) return { key, operator: absent ? "DoesNotExist" : "Exists", isEquality: false };
  const trimmed = [...new Set(values.map((each) => each.trim()))];
  for (const each of trimmed) if (!isLabelValue(each)) refuse(each, "the value of a label");
  const isNegated = sign === "!=" || word === "notin";
  return { key, operator: isNegated ? "NotIn" : "In", values: trimmed, isEquality: !!sign && !isNegated };
}

/**
 * Reads a selector as `kubectl get -l` takes it, such as `app=web,tier in (a,b),!canary`. Throws a SyntaxError if it is
 * malformed, or compares with `<` or `>`, which a LabelSelector cannot express.
 */
export function parseSelector(text: string): ILabelSelector {
  if (text.trim() === "") return {};
  const matchLabels: Record<string, string> = {};
  const matchExpressions: ILabelSelectorRequirement[] = [];
  for (const [, part = "", comma] of text.matchAll(REQUIREMENTS)) {
    const { isEquality, ...requirement } = readRequirement(part.trim(), text);
    const { key, values = [] } = requirement;
    if (isEquality && !Object.hasOwn(matchLabels, key)) setOwn(matchLabels, key, values[0]);
    else matchExpressions.push(requirement);
    if (comma) continue;
    return {
      ...(Object.keys(matchLabels).length > 0 && { matchLabels }),
      ...(matchExpressions.length > 0 && { matchExpressions }),
    };
  }
  throw new SyntaxError(`the parentheses in the selector ${show(text)} do not match`);
}
