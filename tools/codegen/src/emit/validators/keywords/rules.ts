// The hand-written part of a shipped package: its constraints, and the rules that they and its types name.
import type { LoweredSchema } from "../../../lower/schema.js";
import { type Check, call, inSequence, REPORT } from "../code.js";
import type { Keyword, Site } from "../site.js";

function attributed(checks: Check[], { schema, scope, data, call: callHelper }: Site): Check | Check[] {
  if (!schema.ruleSource || !checks.some(Boolean)) return checks;
  return callHelper("asController", scope.asValidator(inSequence(checks), data));
}

function constraintChecks(site: Site): Check | Check[] {
  const { schema, scope } = site;
  const { min, max, maxSize, unique, rule, each, keys, deprecated, skipsEmpty } = schema.constraint ?? {};
  const checks = [
    (min !== undefined || max !== undefined) && site.call("inRange", min, max),
    maxSize !== undefined && site.call("maxSize", maxSize),
    unique && site.call("unique", unique === true ? undefined : unique),
    schema.items
      ? each && site.call("eachItem", scope.rule(each))
      : (each || keys) && site.call("eachEntry", keys && scope.rule(keys), each && scope.rule(each)),
    rule && site.call(skipsEmpty ? "applyIfSet" : "apply", scope.rule(rule)),
    deprecated && site.call("deprecatedField", deprecated),
  ];
  return attributed(checks, site);
}

function objectMetaCheck({ schema, scope, data }: Site): Check {
  const { nameRule, finalizerRule, namespaced, keepsGeneration } =
    schema.objectMeta as Required<LoweredSchema>["objectMeta"];
  const rules = [scope.metadataRule(nameRule), scope.metadataRule(finalizerRule)];
  return call(scope.metadataRule("verifyResourceMetadata"), data, REPORT, ...rules, namespaced, keepsGeneration);
}

/** A struct hands the server's rule to `leave`, which saves a call. */
function typeRuleCheck(site: Site): Check | Check[] {
  const { rule = "", decodeAs, ruleSource } = site.schema;
  return (decodeAs !== "struct" || !!ruleSource) && attributed([site.call("apply", site.scope.rule(rule))], site);
}

function exemptionsCheck(site: Site): Check | Check[] {
  return attributed([site.call("exempt", site.scope.rule(site.schema.exemptions ?? ""))], site);
}

export const RULE_KEYWORDS: readonly Keyword[] = [
  { keywords: ["constraint"], check: constraintChecks },
  { keywords: ["objectMeta"], check: objectMetaCheck },
  { keywords: ["rule"], check: typeRuleCheck },
  { keywords: ["exemptions"], check: exemptionsCheck },
];
