// Version 1.0 of the groups that judge CEL imports these names, and may be installed beside this version. The checker is
// now in @kubekinds/cel, which this package must not import, or every kind would load it. So those groups keep running, and
// say what they no longer check.
import type { Path, RuleContext } from "@kubekinds/runtime/internal";

export interface CelType {
  sort: string;
}

export type CelScope = (name: string) => CelType | undefined;

export const CEL_UNKNOWN: CelType = { sort: "unknown" };

export function celType(): CelType {
  return CEL_UNKNOWN;
}

export function celFields(): CelScope {
  return celType;
}

export { celType as celObject, celType as withoutSizes };

export function isCelKeyword(): boolean {
  return false;
}

export function verifyCel(expression: unknown, context: RuleContext, path: Path): { type: CelType; cost: number } {
  if (expression)
    context.warn("unchecked", path, "is not checked as CEL until this kind's @kubekinds package is updated");
  return { type: CEL_UNKNOWN, cost: 0 };
}
