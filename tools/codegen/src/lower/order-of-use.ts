import { splitRef } from "../model/library.js";
import type { LoweredTarget } from "./index.js";
import type { LoweredSchema } from "./schema.js";

function referencesIn({ $ref, properties = {}, items, additionalProperties, union = [] }: LoweredSchema): string[] {
  if ($ref) return [$ref];
  return [...Object.values(properties), items, additionalProperties, ...union].flatMap((part) =>
    part ? referencesIn(part) : [],
  );
}

/** A package's types, each after those that it refers to, as far as cycles allow. */
export function inOrderOfUse(targets: readonly LoweredTarget[]): LoweredTarget[] {
  const byName = new Map(targets.map((target) => [target.name, target]));
  const [entered, done] = [new Set<LoweredTarget>(), new Set<LoweredTarget>()];
  const pending = targets.toReversed();
  for (let target = pending.at(-1); target; target = pending.at(-1)) {
    if (entered.has(target)) {
      done.add(target);
      pending.pop();
      continue;
    }
    entered.add(target);
    for (const [packageName, name] of referencesIn(target.type).map(splitRef)) {
      const used = packageName === target.owner.name ? byName.get(name) : undefined;
      if (used && !entered.has(used)) pending.push(used);
    }
  }
  return [...done];
}
