// Every part that a `KindLoader` would load on demand, for callers that cannot wait.
import type { Fields, KindFacts, Outline } from "@kubekinds/runtime/internal";
import { type Structure, struct } from "@kubekinds/runtime/internal/updates";
import * as policies from "./admission/policies/index.js";
import * as admission from "./admission/sets.js";
import { compileVersion } from "./kinds/crd-compiler.js";
import { kindOf } from "./kinds/kind-script.js";
import { type Modules, packageOf } from "./kinds/registry.js";
import * as strategies from "./strategies.js";

export function allModules(groups: Modules["groups"], updates: Modules["updates"]): Modules {
  const compileKind: Modules["compileKind"] = (crd, type) => kindOf(compileVersion(crd, type), type);
  return { groups, updates, strategies, admission, policies, compileKind };
}

/** The structure by which an object merges: that of its class if a user generated it, or else that of its shipped kind. */
export function structureOf(object: Fields, updates: Modules["updates"]): Structure {
  const shipped = (packageName = "", typeName: unknown): Structure | undefined =>
    (updates[packageName] as Record<string, Structure> | undefined)?.[`structureOf${typeName}`];
  const { outlines }: KindFacts = Object.getPrototypeOf(object)?.constructor?.["~facts"] ?? {};
  if (!outlines) return shipped(packageOf(object), object.kind) ?? strategies.ANY_RESOURCE;
  const named = (ref: string): Structure | undefined => {
    const [packageName, typeName] = ref.split("#");
    return typeName ? shipped(packageName, typeName) : expand(outlines[ref] ?? {});
  };
  const expand = ({ ref, fields, items, values, ...facts }: Outline): Structure => ({
    ...(ref && named(ref)),
    ...(fields && struct(() => Object.fromEntries(Object.entries(fields).map(([name, part]) => [name, expand(part)])))),
    ...(items && { items: expand(items) }),
    ...(values && { values: expand(values) }),
    ...facts,
  });
  return expand(outlines[""] ?? {});
}
