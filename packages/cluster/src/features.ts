// Every part that a `KindLoader` would load on demand, for callers that cannot wait.
import type { Fields } from "@kubekinds/runtime/internal";
import type { Structure } from "@kubekinds/runtime/internal/updates";
import * as policies from "./admission/policies/index.js";
import * as admission from "./admission/sets.js";
import { compileVersion } from "./kinds/crd-compiler.js";
import { kindClassOf } from "./kinds/instances.js";
import { kindOf } from "./kinds/kind-script.js";
import { type Modules, packageOf } from "./kinds/registry.js";
import * as statuses from "./status/index.js";
import * as strategies from "./strategies.js";

export function allModules(groups: Modules["groups"], updates: Modules["updates"]): Modules {
  const compileKind: Modules["compileKind"] = (crd, type) => kindOf(compileVersion(crd, type), type);
  return { groups, updates, strategies, statuses, admission, policies, compileKind };
}

/** The structure by which an object merges: that of its class if a user generated it, or else that of its shipped kind. */
export function structureOf(object: Fields, updates: Modules["updates"]): Structure {
  const outlines = kindClassOf(object)?.["~facts"].outlines;
  if (outlines) return strategies.outlinedStructure(outlines, updates);
  return strategies.shippedStructure(updates, packageOf(object), object.kind) ?? strategies.ANY_RESOURCE;
}
