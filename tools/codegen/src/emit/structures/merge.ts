import { referencedPackages } from "../../model/library.js";
import type { ApiPackage } from "../../model/schema.js";
import { literal } from "../literal.js";
import { type EmitTarget, GENERATED_NOTICE, namespaceOf } from "../target.js";
import { emitStructures, structureName } from "./index.js";

/** A group's own `merge`. `prefix` leads to the group's structures from the module that it is written in. */
export function mergeExports({ types }: ApiPackage, prefix = ""): string[] {
  const kinds = Object.entries(types).flatMap(([name, { kind }]) => (kind && !kind.listOf ? { ...kind, name } : []));
  const apiVersion = literal(kinds[0]?.apiVersion ?? "");
  const structures = kinds.map(({ kind, name }) => `${literal(kind)}: ${prefix}${structureName(name)}`);
  return [
    'export type { Overlay } from "@kubekinds/runtime/internal/updates";',
    "/** A strategic merge of overlays into an object of this group. The result shares nothing with them. */",
    `export const merge: runtime.Merge<{ apiVersion: ${apiVersion}; kind: string }> = /*#__PURE__*/ runtime.groupMerger(${apiVersion}, () => ({ ${structures.join(", ")} }));`,
  ];
}

/** The `updates` module of a user's CRDs, which refer to no other package but the shipped ones. */
export function emitMerge(target: EmitTarget): string {
  const imports = referencedPackages(target.apiPackage).map(
    (name) => `import * as ${namespaceOf(name)} from "@kubekinds/${name}/internal/updates";`,
  );
  return [
    `// ${GENERATED_NOTICE}`,
    'import * as runtime from "@kubekinds/runtime/internal/updates";',
    ...imports,
    ...emitStructures(target),
    ...mergeExports(target.apiPackage),
    "",
  ].join("\n");
}
