import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type { ICustomResourceDefinition, ICustomResourceDefinitionSpec } from "../../generated/types.js";

export function defaultCustomResourceDefinition(
  definition: Stored<ICustomResourceDefinition>,
  { beforeStrategy }: Context,
): void {
  const storage = definition.spec?.versions?.find(({ storage }) => storage)?.name;
  if (beforeStrategy && storage && !definition.status?.storedVersions?.length)
    definition.status = { ...definition.status, storedVersions: [storage] };
}

export function defaultCustomResourceDefinitionSpec(spec: Stored<ICustomResourceDefinitionSpec>): void {
  spec.conversion ??= { strategy: "None" };
  const { names } = spec;
  if (!names?.kind) return;
  names.singular ??= names.kind.toLowerCase();
  names.listKind ??= `${names.kind}List`;
}
