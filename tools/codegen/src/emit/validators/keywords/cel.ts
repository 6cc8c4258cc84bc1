import { compileCelRules, immutabilityMessage, usesOldSelf } from "../../../cel/index.js";
import type { LoweredSchema } from "../../../lower/schema.js";
import { literal } from "../../literal.js";
import { type Check, call, REPORT, verbatim } from "../code.js";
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
