import { loadDefaulter } from "../../check/load-checker.js";
import type { SetCheck } from "../finding.js";
import type { KindLoader } from "../kind-loader.js";
import { type ObjectSet, perSet } from "../object-set.js";
import { admissionChain } from "./chain.js";
import { POLICY } from "./governors.js";

const definitionsIn = /*#__PURE__*/ perSet((set) => new Set(set.members.map(({ definition }) => definition)));

/** The admission chain, with no more code than this set needs. */
export async function loadAdmission(set: ObjectSet, kinds: KindLoader): Promise<SetCheck> {
  const hasPolicies = set.list(POLICY, "").length > 0;
  // The built-in plugins read only core kinds. A policy may look at any, and take any for its parameters.
  const layers = hasPolicies ? [set, set.context] : [];
  const definitions = layers
    .flatMap((layer) => (layer ? [...definitionsIn(layer)] : []))
    .filter((definition) => definition !== undefined);
  const types = [{ apiVersion: "v1", kind: "Pod" }, ...definitions].map(({ apiVersion, kind }) => ({
    apiVersion,
    kind,
  }));
  return admissionChain(set, {
    withDefaults: await loadDefaulter(types),
    definitionOf: (apiVersion, kind) => kinds.get(apiVersion, kind),
    policies: hasPolicies
      ? await (await import("../policies/load.js")).loadPolicyAdmission(set, definitions, kinds)
      : undefined,
  });
}
