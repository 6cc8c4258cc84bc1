import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { ICustomResourceDefinitionSpec } from "../../generated/types.js";

export function defaultCustomResourceDefinitionSpec({ names = {} }: Stored<ICustomResourceDefinitionSpec>): void {
  if (!names.kind) return;
  names.singular ??= names.kind.toLowerCase();
  names.listKind ??= `${names.kind}List`;
}
