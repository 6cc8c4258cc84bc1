// The checks that only a CRD brings: its CEL rules, and those of a whole resource as the server is about to store it.
import { compileCelRules, immutabilityMessage, usesOldSelf } from "../../../cel/index.js";
import type { LoweredSchema } from "../../../lower/schema.js";
import { literal } from "../../literal.js";
import { type Check, call, inSequence, REPORT, verbatim } from "../code.js";
import type { Keyword, Site } from "../site.js";

function celChecks({ schema, scope, call: callHelper }: Site): Check[] {
  const { self, isResourceRoot } = schema.cel as NonNullable<LoweredSchema["cel"]>;
  const inlined = scope.inlined(self);
  const immutability = immutabilityMessage(inlined);
  if (immutability) return [callHelper("immutable", immutability)];
  const { code, failures } = compileCelRules(inlined, {
    isResourceRoot,
    use: (name) => String(scope.crdRuntime(name)),
    hoist: (expression) => String(scope.constant(expression)),
  });
  const warnings = failures.map(({ rule, reason }) => `the CEL rule ${literal(rule)} is not checked: ${reason}`);
  for (const warning of warnings) scope.warnings.add(warning);
  return [
    callHelper("celRules", verbatim(code), usesOldSelf(inlined) || undefined),
    ...warnings.map((warning) => call(scope.runtime("uncheckedRule"), REPORT, warning)),
  ];
}

export const celKeyword: Keyword = { keywords: ["cel"], check: celChecks };

export const embeddedResourceKeyword: Keyword = {
  keywords: ["embeddedResource"],
  check: (site) => [
    site.call("withoutEmptyNames"),
    site.call("apply", site.scope.metadataRule("verifyEmbeddedResource")),
  ],
};

/** Takes over the checks that came after the object's shape, and runs them on the object with its name and stored status. */
function customResourceChecks(site: Site): Check[] {
  const { schema, scope, data } = site;
  const { statusSubresource, replicaFields = [], selectorField } = schema.customResource ?? {};
  const checkOf = (path: string[]) => (statusSubresource && path[0] === "status" ? "scaleStatusField" : "scaleField");
  const scale = [
    ...replicaFields.map((path) => site.call(checkOf(path), scope.data(path))),
    selectorField && site.call(checkOf(selectorField), scope.data(selectorField), true),
  ];
  const checks = site.checks.splice(1);
  if (checks.length === 0) return scale;
  if (!statusSubresource) return [...scale, site.call("withName"), ...checks];
  const status = schema.properties?.status;
  const stored = site.call(
    "withStoredStatus",
    status && scope.asValidator(site.subschema(status)),
    status?.default === undefined ? undefined : scope.data(status.default),
  );
  return [...scale, site.call("withName"), call(scope.asValidator(inSequence(checks), data), stored, REPORT)];
}

export const customResourceKeyword: Keyword = { keywords: ["customResource"], check: customResourceChecks };
