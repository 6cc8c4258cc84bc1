// A program with only some groups gets the verdicts of one that has them all, or else the import that it lacks.

import type { Kind } from "@kubekinds/runtime";
import { type KindRegistry, packageOf, type TypeMeta } from "./registry.js";

/** Completes a message about a shipped kind that a program has not imported, or has without its defaults. */
export function importAdvice(type: TypeMeta): string {
  const entry = `@kubekinds/${packageOf(type)}${type.kind.endsWith("List") ? "" : "/updates"}`;
  return `give ${type.kind} in kinds, from "${entry}"`;
}

/** The verdict depends on a shipped kind that the program has not imported. */
export class MissingImport extends Error {
  constructor(type: TypeMeta) {
    super(importAdvice(type));
  }
}

/** Whether the kind is shipped, and the program has not imported it. */
export function isMissing(type: TypeMeta, kinds: KindRegistry): boolean {
  return !!kinds.modules.isPartial && !!packageOf(type) && !kinds.givenKind(type) && !kinds.shippedKind(type);
}

/** The definition of a kind that a verdict depends on. @throws {MissingImport} */
export function neededKind(type: TypeMeta, kinds: KindRegistry): Kind | undefined {
  const definition = kinds.definitionOf(type);
  if (!definition && isMissing(type, kinds)) throw new MissingImport(type);
  return definition;
}
