// Every part that a `KindLoader` would load on demand, for callers that cannot wait.
import type { Fields } from "@kubekinds/runtime/internal";
import type { Structure } from "@kubekinds/runtime/internal/updates";
import * as admission from "./admission/plugins.js";
import * as policies from "./admission/policies/admit-by-policies.js";
import { compileVersion } from "./kinds/crd-compiler.js";
import { kindOf } from "./kinds/kind-script.js";
import type { Modules } from "./kinds/registry.js";
import { packageOf } from "./kinds/registry.js";
import * as strategies from "./strategies.js";

export function allModules(groups: Modules["groups"], updates: Modules["updates"]): Modules {
  const compileKind: Modules["compileKind"] = (crd, type) => kindOf(compileVersion(crd, type), type);
  return { groups, updates, strategies, admission, policies, compileKind };
}

export function structureOf(object: Fields, updates: Modules["updates"]): Structure {
  const entry = updates[packageOf(object) ?? ""] as Record<string, Structure> | undefined;
  return entry?.[`structureOf${object.kind}`] ?? strategies.ANY_RESOURCE;
}
