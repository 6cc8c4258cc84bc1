// The structure of a custom resource, from the outline that its class carries.
import { type Outline, ownValue } from "@kubekinds/runtime/internal";
import { type Structure, struct, UNTYPED } from "./structure.js";

function mapFields<Part>(
  fields: Record<string, Part>,
  map: (part: Part, name: string) => Structure,
): Record<string, Structure> {
  return Object.fromEntries(Object.entries(fields).map(([name, part]) => [name, map(part, name)]));
}

/**
 * A CRD's copy of a shipped type. `merge` treats it as that type, but the server knows only the CRD, where a list is
 * atomic unless it says otherwise. `copy` is what the CRD says.
 */
export function embedded(shared: Structure, copy: Outline = {}): Structure {
  const { fields, items, values } = shared;
  const { atomic = items ? !copy.keys : shared.atomic, keys = shared.keys, defaults = shared.defaults } = copy;
  return {
    ...shared,
    ...(fields && struct(() => mapFields(fields(), (part, name) => embedded(part, ownValue(copy.fields, name))))),
    ...(items && { items: embedded(items, copy.items) }),
    ...(values && { values: embedded(values, copy.values) }),
    ...(keys && { keys }),
    ...(defaults && { defaults }),
    atomic: !!atomic,
  };
}

/** `shipped` finds a type of a shipped package. */
export function structureOfOutlines(
  outlines: Record<string, Outline>,
  shipped: (packageName: string, typeName: string) => Structure | undefined,
): Structure {
  const named = (ref: string): Structure | undefined => {
    const [packageName = "", typeName] = ref.split("#");
    return typeName ? shipped(packageName, typeName) : expand(ownValue(outlines, ref) ?? {});
  };
  const expand = ({ ref, copy, fields, items, values, preserves, ...facts }: Outline): Structure => {
    const base = (ref && named(ref)) || struct(() => mapFields(fields ?? {}, expand));
    return {
      ...(copy ? embedded(base, copy) : base),
      ...(items && { items: expand(items) }),
      ...(values && { values: expand(values) }),
      ...(preserves && { values: UNTYPED }),
      ...facts,
    };
  };
  return expand(outlines[""] ?? {});
}
