import { isLabelValue, isQualifiedName, setOwn, show } from "@kubekinds/runtime/internal";
import type { ILabelSelector, ILabelSelectorRequirement } from "../../generated/types.js";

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
