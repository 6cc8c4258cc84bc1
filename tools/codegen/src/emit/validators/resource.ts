// The checks of a whole custom resource, which see it as the server is about to store it.
import type { NamedType } from "../../model/schema.js";
import { keywordChecks } from "./keywords.js";
import { allOf, REPORT, type Scope } from "./scope.js";
import { valueCheck } from "./values.js";

function scaleChecks({ kind }: NamedType, scope: Scope): string[] {
  const { replicas, statusReplicas, selector } = kind?.scale ?? {};
  const check = (path?: string[], isSelector?: true): string[] =>
    path ? [scope.call("scaleField", scope.data(path), isSelector)] : [];
  return [...check(replicas), ...(kind?.statusSubresource ? [] : [...check(statusReplicas), ...check(selector, true)])];
}

export function resourceChecks(type: NamedType, scope: Scope): string[] {
  const check = allOf(keywordChecks(type, scope));
  if (check === "true") return scaleChecks(type, scope);
  const status = type.properties?.status;
  const stored =
    type.kind?.statusSubresource &&
    scope.call(
      "withStoredStatus",
      status && scope.asFunction(valueCheck(status, scope)),
      status?.default === undefined ? undefined : scope.data(status.default),
    );
  return [
    ...scaleChecks(type, scope),
    scope.call("withName"),
    stored ? `${scope.asFunction(check)}(${stored}, ${REPORT})` : check,
  ];
}
