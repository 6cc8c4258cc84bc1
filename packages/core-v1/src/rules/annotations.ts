// For the annotations that mean something to the server.
import type { IObjectMeta } from "@kubekinds/apimachinery";
import { errorsOf, type Path, type RuleContext, type Step, type Wire } from "@kubekinds/runtime/internal";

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

function passes(json: string, validator: Step<unknown>, context: RuleContext): boolean {
  try {
    return errorsOf(JSON.parse(json), context, validator).length === 0;
  } catch {
    return false;
  }
}

/** For an annotation that holds, as JSON, what later became a field. `expected` completes "must be …". */
export function jsonAnnotation(
  resource: Resource,
  context: RuleContext,
  key: string,
  validator: Step<unknown>,
  expected: string,
): void {
  const json = annotationOf(resource, key);
  if (json && !passes(json, validator, context)) context.invalid(annotationPath(key), json, `be ${expected} in JSON`);
}
