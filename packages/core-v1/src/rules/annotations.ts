// For the annotations that mean something to the server.
import type { IObjectMeta } from "@kubekinds/apimachinery";
import type { Report } from "@kubekinds/runtime/internal";
import { type Path, type Rule, type RuleContext, run, type Wire } from "@kubekinds/runtime/internal";

interface Resource {
  metadata?: Wire<IObjectMeta> | null;
}

export function annotationOf({ metadata }: Resource, key: string): string | undefined {
  return metadata?.annotations?.[key];
}

export function annotationPath(key: string): Path {
  return ["metadata", "annotations", key];
}

/** `advice` completes "is deprecated; …". */
export function deprecatedAnnotation(resource: Resource, context: RuleContext, key: string, advice: string): void {
  if (annotationOf(resource, key) !== undefined)
    context.warn("deprecated", annotationPath(key), `is deprecated; ${advice}`);
}

function passes(json: string, rule: Rule<unknown>, context: RuleContext): boolean {
  const { options } = context as Report;
  try {
    return run(JSON.parse(json), rule, { ...options, unknownFields: "ignore" }, false).issues.length === 0;
  } catch {
    return false;
  }
}

/** For an annotation that holds, as JSON, what later became a field. `expected` completes "must be …". */
export function jsonAnnotation(
  resource: Resource,
  context: RuleContext,
  key: string,
  rule: Rule<unknown>,
  expected: string,
): void {
  const json = annotationOf(resource, key);
  if (json && !passes(json, rule, context)) context.invalid(annotationPath(key), json, `be ${expected} in JSON`);
}
