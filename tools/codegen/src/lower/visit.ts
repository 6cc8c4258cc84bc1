// The only code that knows which keywords of a lowered schema hold schemas.
import { splitRef } from "../model/library.js";
import { mapValues } from "../model/visit.js";
import type { LoweredTarget } from "./index.js";
import type { LoweredSchema } from "./schema.js";

/** A copy in which each schema that stands directly inside this one is changed. */
export function mapSubschemas<T extends LoweredSchema>(schema: T, change: (part: LoweredSchema) => LoweredSchema): T {
  const copy = { ...schema };
  const changeOne = (part: LoweredSchema): LoweredSchema => change(part);
  if (schema.properties) copy.properties = mapValues(schema.properties, changeOne);
  for (const keyword of ["items", "additionalProperties", "not", "narrower"] as const) {
    const part = schema[keyword];
    if (part) copy[keyword] = change(part);
  }
  for (const keyword of ["union", "allOf", "anyOf", "oneOf"] as const) {
    if (schema[keyword]) copy[keyword] = schema[keyword].map(changeOne);
  }
  return copy;
}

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
