import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { ICustomResourceDefinitionSpec } from "../../generated/types.js";

export function defaultCustomResourceDefinitionSpec(spec: Stored<ICustomResourceDefinitionSpec>): void {
  spec.conversion ??= { strategy: "None" };
  const { names } = spec;
  if (!names?.kind) return;
  names.singular ??= names.kind.toLowerCase();
  names.listKind ??= `${names.kind}List`;
}
